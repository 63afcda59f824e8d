import { applyPalette, GIFEncoder, quantize } from 'gifenc';

/** Frames that the palette is drawn from. One palette serves all, or flat colours would flicker. */
const PALETTE_FRAMES = 4;

export interface GifRequest {
  pictures: ImageBitmap[];
  /** Hundredths of a second, per picture. */
  delays: number[];
  /** CSS colours, painted in turn. The first is opaque. */
  backgrounds: string[];
}

export function writeGif(
  { pictures, delays, backgrounds }: GifRequest,
  onFrame: (done: number) => void,
): Uint8Array {
  const [{ width, height }] = pictures;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  const pixelsOf = (picture: ImageBitmap): Uint8ClampedArray => {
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
  const palette = quantize(sample, 256);
  const gif = GIFEncoder();
  pictures.forEach((picture, frame) => {
    const indices = applyPalette(pixelsOf(picture), palette);
    gif.writeFrame(indices, width, height, {
      delay: 10 * delays[frame],
      palette: frame === 0 ? palette : undefined,
    });
    picture.close();
    onFrame(frame + 1);
  });
  gif.finish();
  return gif.bytes();
}
