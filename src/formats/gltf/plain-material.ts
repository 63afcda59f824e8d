// Tells the materials that the stage can draw by itself from those that need Babylon's PBR, and reads the first.
import type { GLTF } from '@gltf-transform/core';
import { clamp, type Vec3 } from '../../math/core.js';
import type { PlainMaterial, PlainTexture } from '../../rig/surface.js';

/** The fields of the material extensions that are read. */
interface Extensions {
  KHR_materials_unlit?: object;
  KHR_materials_emissive_strength?: { emissiveStrength?: number };
  KHR_materials_specular?: {
    specularFactor?: number;
    specularColorFactor?: number[];
    specularTexture?: object;
    specularColorTexture?: object;
  };
  KHR_materials_pbrSpecularGlossiness?: {
    diffuseFactor?: number[];
    diffuseTexture?: GLTF.ITextureInfo;
    specularFactor?: number[];
    glossinessFactor?: number;
    specularGlossinessTexture?: object;
  };
}

/** What glTF's non-metals reflect head on. */
const REFLECTANCE = 0.04;
const WHITE = [1, 1, 1];

const extensionsOf = ({ extensions = {} }: GLTF.IMaterial): Extensions => extensions;

/** A file's numbers, with `defaults` for any that is absent or is no number. */
export function numbersOr(given: unknown, defaults: number[]): number[] {
  const list = Array.isArray(given) ? given : [given];
  return defaults.map((usual, index) => (Number.isFinite(list[index]) ? list[index] : usual));
}

const fractionOr = (given: unknown, usual: number): number => clamp(numbersOr(given, [usual])[0], 0, 1);

export function colorTextureOf(material: GLTF.IMaterial): GLTF.ITextureInfo | undefined {
  const glossy = extensionsOf(material).KHR_materials_pbrSpecularGlossiness;
  return glossy ? glossy.diffuseTexture : material.pbrMetallicRoughness?.baseColorTexture;
}

/** Whether its only map is that of its colour, which may glow too. */
export function isPlain(material: GLTF.IMaterial, { textures = [] }: GLTF.IGLTF): boolean {
  const { normalTexture, occlusionTexture, pbrMetallicRoughness, emissiveTexture, emissiveFactor } = material;
  const extensions = extensionsOf(material);
  if (extensions.KHR_materials_unlit) return true;
  // Exporters often list one image as several textures.
  const describe = (map?: GLTF.ITextureInfo): string =>
    JSON.stringify(map && [textures[map.index].source, map.texCoord ?? 0, map.extensions]);
  const glows = numbersOr(emissiveFactor, [0, 0, 0]).some((level) => level > 0);
  return !(
    normalTexture ||
    occlusionTexture ||
    pbrMetallicRoughness?.metallicRoughnessTexture ||
    extensions.KHR_materials_specular?.specularTexture ||
    extensions.KHR_materials_specular?.specularColorTexture ||
    extensions.KHR_materials_pbrSpecularGlossiness?.specularGlossinessTexture ||
    (glows && emissiveTexture && describe(emissiveTexture) !== describe(colorTextureOf(material)))
  );
}

export function plainMaterialOf(material: GLTF.IMaterial, texture: PlainTexture | undefined): PlainMaterial {
  const { KHR_materials_unlit: unlit, KHR_materials_emissive_strength: glow } = extensionsOf(material);
  const [strength] = numbersOr(glow?.emissiveStrength, [1]);
  return {
    ...finishOf(material),
    texture,
    emission: numbersOr(material.emissiveFactor, [0, 0, 0]).map((level) => level * strength) as Vec3,
    emitsTexture: !!material.emissiveTexture,
    isUnlit: !!unlit,
    isDoubleSided: !!material.doubleSided,
    isBlended: material.alphaMode === 'BLEND',
    alphaCutoff: material.alphaMode === 'MASK' ? numbersOr(material.alphaCutoff, [0.5])[0] : 0,
  };
}

function finishOf(
  material: GLTF.IMaterial,
): Pick<PlainMaterial, 'color' | 'metallic' | 'roughness' | 'reflectance'> {
  const { KHR_materials_pbrSpecularGlossiness: glossy, KHR_materials_specular: specular } =
    extensionsOf(material);
  if (glossy) {
    return {
      color: numbersOr(glossy.diffuseFactor, [...WHITE, 1]),
      metallic: 0,
      roughness: 1 - fractionOr(glossy.glossinessFactor, 1),
      reflectance: [...numbersOr(glossy.specularFactor, WHITE), 1],
    };
  }
  const { baseColorFactor, metallicFactor, roughnessFactor } = material.pbrMetallicRoughness ?? {};
  const weight = fractionOr(specular?.specularFactor, 1);
  const tint = numbersOr(specular?.specularColorFactor, WHITE);
  return {
    color: numbersOr(baseColorFactor, [...WHITE, 1]),
    metallic: fractionOr(metallicFactor, 1),
    roughness: fractionOr(roughnessFactor, 1),
    reflectance: [...tint.map((level) => weight * Math.min(REFLECTANCE * level, 1)), weight],
  };
}
