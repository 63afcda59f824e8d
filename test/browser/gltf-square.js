// A small glTF file with one material, for testing how it is drawn.
import { pixelsOf } from './pixels.js';
import { still, unmountAll } from './support.js';

export const RED = [1, 0, 0, 1];
export const MATT = { metallicFactor: 0 };
export const MATT_RED = { pbrMetallicRoughness: { ...MATT, baseColorFactor: RED } };
export const TEXTURE = { index: 0 };
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
export const CORNERS = [0, 1, 2, 0, 2, 3].map((corner) => [Number(corner % 3 > 0), corner >> 1]);

/** A picture whose left half is red and whose right half is clear. */
export function halfRed(type) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 8, 16);
  return canvas.toDataURL(type);
}

/** An upright square that faces +z. `edit` gets its JSON, its primitive, and a way to add vertex data. */
export function square(material, edit = () => undefined) {
  const primitive = { attributes: {}, material: 0 };
  const json = {
    ...{ asset: { version: '2.0' }, buffers: [], bufferViews: [], accessors: [] },
    ...{ nodes: [{ mesh: 0 }], meshes: [{ primitives: [primitive] }], materials: [material] },
    ...{ textures: [{ source: 0 }], images: [{ uri: halfRed('image/png') }] },
    extensionsUsed: JSON.stringify(material).match(/KHR_\w+/g) ?? [],
  };
  const add = (type, valuesAt) => {
    const bytes = new Uint8Array(new Float32Array(CORNERS.flatMap(valuesAt)).buffer);
    const uri = `data:;base64,${btoa(String.fromCharCode(...bytes))}`;
    const buffer = json.buffers.push({ uri, byteLength: bytes.length }) - 1;
    json.bufferViews.push({ buffer, byteLength: bytes.length });
    const count = bytes.length / 4 / WIDTHS[type];
    return json.accessors.push({ bufferView: buffer, type, componentType: 5126, count }) - 1;
  };
  primitive.attributes.POSITION = add('VEC3', ([x, y]) => [x, y, 0]);
  primitive.attributes.NORMAL = add('VEC3', () => [0, 0, 1]);
  primitive.attributes.TEXCOORD_0 = add('VEC2', (corner) => corner);
  edit({ json, primitive, add });
  return URL.createObjectURL(new Blob([JSON.stringify(json)]));
}

export const shown = (...description) =>
  still({ src: square(...description), forward: 'z', view: 'front', controls: 'none' });

export async function pictureOf(...description) {
  const pixels = pixelsOf(await shown(...description));
  unmountAll();
  return pixels;
}

export const textured = (fields, baseColorTexture = TEXTURE) => ({
  pbrMetallicRoughness: { ...MATT, baseColorTexture },
  ...fields,
});
export const extended = (name, fields) => ({
  ...MATT_RED,
  extensions: { [`KHR_materials_${name}`]: fields },
});

/** After `edit`, adds a morph target that moves nothing, and a clip that plays it, which only Babylon's PBR draws. */
export const byPbr =
  (edit = () => undefined) =>
  (file) => {
    edit(file);
    const { json, add } = file;
    const [key, zeros] = [add('SCALAR', (_, at) => (at > 0 ? [] : 1)), add('VEC3', () => [0, 0, 0])];
    const attributes = { POSITION: zeros };
    const mesh = json.meshes.push({ primitives: [{ attributes, targets: [attributes] }] }) - 1;
    const target = { node: json.nodes.push({ mesh }) - 1, path: 'weights' };
    // A file with no clip has a notice, which takes a row from the picture. So this one must have a notice too.
    json.extensionsUsed.push('EXT_unheard_of');
    json.animations = [{ samplers: [{ input: key, output: key }], channels: [{ sampler: 0, target }] }];
  };
