import type { GLTF } from '@gltf-transform/core';
import { ALPHA_CUTOFF, type PaintImage } from '../../../rig/rig.js';
import type { GlbWriter } from './writer.js';

const NEAREST = 9728;
const CLAMP_TO_EDGE = 33071;
const REPEAT = 10497;
const PLAIN: GLTF.IMaterial = { name: 'voxel', pbrMetallicRoughness: { metallicFactor: 0 } };

/** Adds a material for each image as it is first needed, and one for vertex colours alone. */
export class Materials {
  private readonly indices = new Map<PaintImage | undefined, number>();

  constructor(private readonly writer: GlbWriter) {}

  indexFor(image: PaintImage | undefined): number {
    if (!this.indices.has(image)) {
      const materials = (this.writer.json.materials ??= []);
      this.indices.set(image, materials.push(image ? this.textured(image) : PLAIN) - 1);
    }
    return this.indices.get(image)!;
  }

  private textured({ name, type, bytes, repeats }: PaintImage): GLTF.IMaterial {
    const { json } = this.writer;
    const wrap = repeats ? REPEAT : CLAMP_TO_EDGE;
    const sampler =
      (json.samplers ??= []).push({ magFilter: NEAREST, minFilter: NEAREST, wrapS: wrap, wrapT: wrap }) - 1;
    const source =
      (json.images ??= []).push({ name, mimeType: type, bufferView: this.writer.addView(bytes) }) - 1;
    const index = (json.textures ??= []).push({ source, sampler }) - 1;
    return {
      name,
      pbrMetallicRoughness: { baseColorTexture: { index }, metallicFactor: 0 },
      alphaMode: 'MASK',
      alphaCutoff: ALPHA_CUTOFF,
      doubleSided: true,
    };
  }
}
