import type { GLTF } from '@gltf-transform/core';
import {
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { WalkerError } from '../../rig/errors.js';
import { quote, warnOf } from '../problems.js';
import { MESHOPT_EXTENSIONS } from './meshopt.js';

/** What a decoded document understands. All but Draco are written out again. */
export const DOCUMENT_EXTENSIONS = [
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

/** Read by our own code, or of no consequence to a shape or its motion: fine even when required. */
const TOLERATED = [
  ...MESHOPT_EXTENSIONS,
  'KHR_animation_pointer',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_diffuse_transmission',
  'KHR_materials_dispersion',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_sheen',
  'KHR_materials_transmission',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_xmp_json_ld',
  // An avatar's toon shading falls back to the plain material, and its springs and constraints stay at rest.
  'VRM',
  'VRMC_materials_hdr_emissiveMultiplier',
  'VRMC_materials_mtoon',
  'VRMC_node_constraint',
  'VRMC_springBone',
  'VRMC_springBone_extended_collider',
  'VRMC_vrm',
  'VRMC_vrm_animation',
];

/** Refuses a file that needs an unknown extension, and leaves listed only those a document understands. */
export function checkExtensions(json: GLTF.IGLTF, warnings: string[]): void {
  const kept: string[] = DOCUMENT_EXTENSIONS.map((extension) => extension.EXTENSION_NAME);
  const isUnknown = (name: string): boolean => !kept.includes(name) && !TOLERATED.includes(name);
  const required = json.extensionsRequired ?? [];
  const used = [...new Set([...(json.extensionsUsed ?? []), ...required])];
  const needed = required.find(isUnknown);
  if (needed !== undefined) {
    throw new WalkerError(
      'unsupported',
      `it requires the glTF extension ${quote(needed)}, which cannot be read`,
    );
  }
  warnOf(warnings, 'Optional glTF extensions are ignored', used.filter(isUnknown).map(quote));
  json.extensionsUsed = used.filter((name) => kept.includes(name));
  // A renderer that lacks a shading extension should still draw the model.
  json.extensionsRequired = required.filter(
    (name) => kept.includes(name) && !name.startsWith('KHR_materials_'),
  );
}
