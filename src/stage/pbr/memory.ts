import type { Scene } from '@babylonjs/core/scene.pure.js';

/** RGBA bytes, and a third again for mipmaps. */
const IMAGE_TEXEL_BYTES = (4 * 4) / 3;
const FLOAT_TEXEL_BYTES = 16;
/** Babylon's number for a texture of floats, as holds bones and morph targets. */
const FLOAT = 1;

/** An estimate of what a scene's buffers and textures take on the GPU. What is shared counts once. */
export function gpuBytesOf({ geometries, textures }: Scene): number {
  let bytes = 0;
  const buffers = new Set<unknown>();
  for (const geometry of geometries) {
    bytes += geometry.getTotalIndices() * (geometry.getIndexBuffer()?.is32Bits ? 4 : 2);
    for (const attribute of Object.values(geometry.getVertexBuffers() ?? {})) {
      if (!buffers.has(attribute.getBuffer())) bytes += (attribute.getData() as Uint8Array).byteLength ?? 0;
      buffers.add(attribute.getBuffer());
    }
  }
  for (const texture of new Set(textures.map((wrapper) => wrapper.getInternalTexture()))) {
    if (!texture) continue;
    const texelBytes = texture.type === FLOAT ? FLOAT_TEXEL_BYTES : IMAGE_TEXEL_BYTES;
    bytes += texture.width * texture.height * (texture.depth || 1) * texelBytes;
  }
  return Math.round(bytes);
}
