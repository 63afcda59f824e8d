import { isSolid, pixelsOf, region } from './pixels.js';

/** A PNG of two by two texels, row by row. An absent colour is a hole. */
export function picture(...colors) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const context = canvas.getContext('2d');
  colors.forEach((color, texel) => {
    context.fillStyle = color ?? 'transparent';
    context.fillRect(texel % 2, texel >> 1, 1, 1);
  });
  return canvas.toDataURL();
}

/** One cube a texture, each with a single face, 8 units square and each further from the front. */
export function signs(sources, side = 'north') {
  const elements = sources.map((_, texture) => ({
    uuid: `sign${texture}`,
    from: [-4, 0, texture],
    to: [4, 8, texture],
    faces: { [side]: { uv: [0, 0, 2, 2], texture } },
  }));
  const project = {
    meta: { format_version: '4.10', model_format: 'free' },
    resolution: { width: 2, height: 2 },
    elements,
    outliner: [{ name: 'post', origin: [0, 0, 0], children: elements.map(({ uuid }) => uuid) }],
    animations: [{ name: 'stand', length: 1, animators: { post: { keyframes: [{ channel: 'rotation' }] } } }],
    textures: sources.map((source, index) => ({ name: `sign${index}.png`, source })),
  };
  return URL.createObjectURL(new Blob([JSON.stringify(project)]));
}
const isPure = (lane) => (pixel) =>
  isSolid(pixel) && [0, 1, 2].every((other) => (other === lane ? pixel[other] > 90 : pixel[other] < 12));
/** The red, the green and the blue parts of the picture. */
export const colorsOf = (element) => [0, 1, 2].map((lane) => region(pixelsOf(element), isPure(lane)));
