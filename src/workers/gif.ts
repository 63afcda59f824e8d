import { applyPalette, GIFEncoder, quantize } from 'gifenc';

/** Frames that the palette is drawn from. One palette serves all, or flat colours would flicker. */
const PALETTE_FRAMES = 4;

export interface GifRequest {
  pictures: ImageBitmap[];
  /** Hundredths of a second, per picture. */
  delays: number[];
  /** CSS colours, painted in turn. What they and a picture leave less than half opaque is clear. */
  backgrounds: string[];
}

export function writeGif(
  { pictures, delays, backgrounds }: GifRequest,
  onFrame: (done: number) => void,
): Uint8Array {
  const [{ width, height }] = pictures;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  const pixelsOf = (picture: ImageBitmap): Uint8ClampedArray => {
    context.clearRect(0, 0, width, height);
    for (const color of backgrounds) {
      context.fillStyle = color;
      context.fillRect(0, 0, width, height);
    }
    context.drawImage(picture, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  };
  const sample = new Uint8ClampedArray(PALETTE_FRAMES * width * height * 4);
  for (let frame = 0; frame < PALETTE_FRAMES; frame++) {
    sample.set(
      pixelsOf(pictures[Math.floor((frame * pictures.length) / PALETTE_FRAMES)]),
      frame * width * height * 4,
    );
  }
  const colors = quantize(sample, 255);
  const clear = colors.length;
  const palette = [...colors, [0, 0, 0]];
  const isClear = (pixels: Uint8ClampedArray, pixel: number): boolean => pixels[4 * pixel + 3] < 128;
  const gif = GIFEncoder();
  pictures.forEach((picture, frame) => {
    const pixels = pixelsOf(picture);
    const indices = applyPalette(pixels, colors).map((index, pixel) =>
      isClear(pixels, pixel) ? clear : index,
    );
    gif.writeFrame(indices, width, height, {
      delay: 10 * delays[frame],
      palette: frame === 0 ? palette : undefined,
      transparent: indices.includes(clear),
      transparentIndex: clear,
    });
    picture.close();
    onFrame(frame + 1);
  });
  gif.finish();
  return gif.bytes();
}
