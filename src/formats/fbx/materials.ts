// Writes the colour, normal map and transparency of each material as glTF.
import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../math/core.js';
import type { GlbWriter } from '../write/glb/writer.js';
import { toLinear } from '../../math/color.js';
import type { Material, Texture } from './babylon.js';
import type { Image } from './images.js';

export interface Surface {
  /** An index among the glTF's materials. */
  material: number;
  /** The texture whose coordinates the mesh must have. */
  texture?: Texture;
}

const WRAP = { repeat: 10497, clamp: 33071 } as const;
/** Linear: what modelling programs show for a mesh without a material. */
const GREY = [0.6, 0.6, 0.6];
/** FBX's specular exponents mean something else in each program, so all surfaces are equally matt. */
const ROUGHNESS = 0.8;

export function texturesOf({
  model: { pbr, fbx },
}: Material): Record<'color' | 'normal', Texture | undefined> {
  return {
    color: pbr.baseColor?.texture ?? fbx.diffuseColor?.texture,
    normal: pbr.normalMap?.texture ?? fbx.normalMap?.texture,
  };
}

/** Gives the function that writes a material, once however often it is asked. Undefined stands for none. */
export function materialWriter(
  writer: GlbWriter,
  images: ReadonlyMap<Texture, Image>,
  creator: string,
): (material?: Material) => Surface {
  const { json } = writer;
  const sources = new Map<Image, number>();
  const surfaces = new Map<Material | undefined, Surface>();
  // Blender writes the linear colours that it works in, and other programs those of their colour pickers.
  const isLinear = /blender/i.test(creator);

  function writeTexture(texture: Texture | undefined): GLTF.ITextureInfo | undefined {
    const image = texture && images.get(texture);
    if (!image) return undefined;
    if (!sources.has(image)) {
      const stored = { name: image.name, mimeType: image.type, bufferView: writer.addView(image.bytes) };
      sources.set(image, (json.images ??= []).push(stored) - 1);
    }
    const [wrapS, wrapT] = [texture.wrapU, texture.wrapV].map((mode) => (mode ? WRAP.clamp : WRAP.repeat));
    const sampler = (json.samplers ??= []).push({ wrapS, wrapT }) - 1;
    return { index: (json.textures ??= []).push({ source: sources.get(image), sampler }) - 1 };
  }

  function colorOf(material: Material | undefined): number[] {
    const color = material?.model.pbr.baseColor?.value ?? material?.properties.diffuseColor;
    if (!color || color.length < 3) return GREY;
    return color.slice(0, 3).map((value) => clamp((isLinear ? value : toLinear(value)) || 0, 0, 1));
  }

  function write(material: Material | undefined): Surface {
    const { color, normal } = material ? texturesOf(material) : {};
    const [baseColorTexture, normalTexture] = [color, normal].map(writeTexture);
    // Exporters disagree on which end of the scale is clear, so a material at either end is opaque.
    const { opacity = 1 } = material?.properties ?? {};
    const alpha = opacity > 0 && opacity < 1 ? opacity : 1;
    const hasCutouts =
      baseColorTexture &&
      material?.textures.some(({ propertyName }) => /transparen|opacity/i.test(propertyName));
    const written: GLTF.IMaterial = {
      name: material?.name,
      pbrMetallicRoughness: {
        baseColorFactor: [...(baseColorTexture ? [1, 1, 1] : colorOf(material)), hasCutouts ? 1 : alpha],
        baseColorTexture,
        metallicFactor: 0,
        roughnessFactor: ROUGHNESS,
      },
      normalTexture,
      alphaMode: hasCutouts ? 'MASK' : alpha < 1 ? 'BLEND' : undefined,
      doubleSided: true,
    };
    const texture = (baseColorTexture && color) ?? (normalTexture && normal);
    return { material: (json.materials ??= []).push(written) - 1, texture };
  }

  return (material) => {
    if (!surfaces.has(material)) surfaces.set(material, write(material));
    return surfaces.get(material)!;
  };
}
