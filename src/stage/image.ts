import { createRawTexture, type GLTexture, type GLTextureOptions } from '@babylonjs/lite-gl';
import type { Gpu } from './gpu.js';

/** Stands in for an image where there is none, and for one that the browser cannot decode. */
const WHITE = [255, 255, 255, 255];
const GREY = [176, 180, 188, 255];
const AS_STORED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

export async function uploadImage(
  gpu: Gpu,
  image: { type: string; bytes: Uint8Array } | undefined,
  sampling?: GLTextureOptions,
): Promise<GLTexture> {
  const file = image && new Blob([image.bytes as BlobPart], { type: image.type });
  const bitmap = file && (await decode(file, gpu.caps.maxTextureSize).catch(() => undefined));
  // WebGL 2 takes a bitmap wherever it takes an array of texels.
  const texels = (bitmap ?? new Uint8Array(image ? GREY : WHITE)) as Uint8Array;
  const { width, height } = bitmap ?? { width: 1, height: 1 };
  const texture = createRawTexture(gpu, texels, width, height, gpu.gl.RGBA, gpu.gl.UNSIGNED_BYTE, sampling);
  bitmap?.close();
  return texture;
}

/** `largest` is the most texels that the GPU takes each way. */
async function decode(file: Blob, largest: number): Promise<ImageBitmap> {
  const whole = await createImageBitmap(file, AS_STORED);
  if (Math.max(whole.width, whole.height) <= largest) return whole;
  const size = { resizeWidth: Math.min(whole.width, largest), resizeHeight: Math.min(whole.height, largest) };
  return createImageBitmap(whole, { ...AS_STORED, ...size }).finally(() => whole.close());
}
