// How the meshes of a glTF file look. The stage draws plain materials by itself, and the others by Babylon's PBR.
import type { Vec3 } from '../math/core.js';

export interface Surface {
  /** Meshes that share a material hold the same object. */
  material: PlainMaterial;
  /** Without them, each triangle is flat. */
  normals?: Float32Array;
  /** Per vertex: the square roots of linear red, green and blue, which keeps dark shades apart, and then alpha. */
  colors?: Uint8Array;
  uvs?: Float32Array;
}

/** glTF's metal-roughness material, with no map but that of its colour. Colours are linear. */
export interface PlainMaterial {
  color: number[];
  texture?: PlainTexture;
  metallic: number;
  roughness: number;
  /** Where it is not metal: the light that it reflects head on, as red, green and blue, and then at a grazing angle. */
  reflectance: number[];
  emission: Vec3;
  /** Whether the texture multiplies the emission too. */
  emitsTexture: boolean;
  isUnlit: boolean;
  isDoubleSided: boolean;
  isBlended: boolean;
  /** Anything less opaque is a hole. */
  alphaCutoff: number;
}

export interface PlainTexture {
  type: string;
  bytes: Uint8Array;
  /** WebGL's numbers, which are glTF's. */
  sampling: Record<'minFilter' | 'magFilter' | 'wrapS' | 'wrapT', number>;
}

/** A surface for each mesh, or else a GLB for Babylon's loader, with a node for each that holds a `StillPart`. */
export type Appearance = { surfaces: Surface[] } | { glb: Uint8Array };

/** What poses one mesh of that GLB. */
export interface StillPart {
  node: number;
  /** For a skinned mesh: the joints of its skin are the rig's bindings from this one on. */
  firstBinding?: number;
}
