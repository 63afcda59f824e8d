import type { Vec3 } from '../math/core.js';

export const TERRAIN_NAMES = ['flat', 'bumps', 'stairs', 'walls'] as const;
export type TerrainName = (typeof TERRAIN_NAMES)[number];

/** What there is to walk on. Plain data in terrain space: right-handed, y up, in the rig's units. */
export interface Terrain {
  /** Triangles, counter-clockwise seen from the side that is walked on. */
  positions: Float32Array;
  indices: Uint32Array;
  /** For shading only: smooth over a bump, split along an edge. */
  normals: Float32Array;
  /** A closed loop of points on the surface, which a walker left alone follows. It starts at the first. */
  course: Vec3[];
  /** The corners of a box, of any height, that a steered walker is turned back into. With none it wraps round edges. */
  bounds?: [least: Vec3, greatest: Vec3];
}
