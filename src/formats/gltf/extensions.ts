import type { GLTF } from '@gltf-transform/core';
import { WalkerError } from '../../rig/errors.js';
import { quote, warnOf } from '../problems.js';
import { DRACO } from './draco.js';
import { MESHOPT_EXTENSIONS } from './meshopt.js';

/** What materials are drawn with. */
export const DRAWN_EXTENSIONS = [
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_specular',
  'KHR_materials_unlit',
  'KHR_texture_transform',
];

/** Read by our own code, or of no consequence to a shape or its motion: fine even when required. */
const TOLERATED = [
  ...MESHOPT_EXTENSIONS,
  DRACO,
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
  'KHR_mesh_quantization',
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

/** Refuses a file that needs an unknown extension, and warns of any other. */
export function checkExtensions(json: GLTF.IGLTF, warnings: string[]): void {
  const isUnknown = (name: string): boolean => !DRAWN_EXTENSIONS.includes(name) && !TOLERATED.includes(name);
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
}
