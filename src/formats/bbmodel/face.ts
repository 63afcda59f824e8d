import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../math/core.js';
import type { Texture } from './textures.js';

export type Uv = [u: number, v: number];

/** `bone` is the index of a group. */
export interface Influence {
  bone: number;
  weight: number;
}

/** A flat polygon of a cube or a mesh. */
export interface Face {
  /** Counter-clockwise from outside, in model space as if no group were rotated. */
  corners: Vec3[];
  /** Per corner, from 0 to 1 over the texture's image. */
  uvs: Uv[];
  texture: Texture | undefined;
  /** Per corner, for a mesh in an armature. */
  influences?: Influence[][];
  /** The same face without its clear margins, if it has any. */
  painted?: Face;
}

/** One element, ready to draw. */
export interface ElementShape {
  name: string;
  groupName: string;
  group: number;
  faces: Face[];
}

const edge = newVec3();
const nextEdge = newVec3();

/** Twice the polygon's area, as a vector out of its front. */
export function areaOf(corners: readonly Vec3[]): Vec3 {
  const area = newVec3();
  for (let corner = 2; corner < corners.length; corner++) {
    vec3.subtract(edge, corners[corner - 1], corners[0]);
    vec3.subtract(nextEdge, corners[corner], corners[0]);
    vec3.add(area, area, vec3.cross(edge, edge, nextEdge));
  }
  return area;
}
