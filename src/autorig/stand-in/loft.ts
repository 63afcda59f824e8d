// Meshes lofts: solids made by joining a series of octagonal cross-sections.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../../math/core.js';
import type { RigMesh } from '../../rig/rig.js';

/** An eight-sided section of a loft. Its colour runs on to the next ring. */
type Ring = [distance: number, halfWidth: number, halfDepth: number, rgb: number, depthOffset?: number];

/** Rings stacked from `start` along `direction`, closed at both ends. */
export interface Loft {
  start: Vec3;
  direction: Vec3;
  /** Widths are measured as near to this direction as the loft allows, and depths along across × direction. */
  across: Vec3;
  /** The corners cut from each ring, as a fraction of its smaller half-size. */
  chamfer: number;
  rings: Ring[];
}

/** The chamfer that makes a square ring a regular octagon. */
export const ROUND = 2 - Math.SQRT2;
const SIDES = 8;

/** One flat-shaded mesh. Whatever would dip below y = 0 is pressed onto the ground. */
export function meshLofts(lofts: readonly Loft[]): Pick<RigMesh, 'positions' | 'indices' | 'paint'> {
  const positions: number[] = [];
  const normals: number[] = [];
  const colors: number[] = [];
  const indices: number[] = [];
  const addFace = (corners: Vec3[], rgb: number): void => {
    // The diagonals give a normal even where one edge has shrunk to nothing.
    const first = vec3.subtract(newVec3(), corners[2], corners[0]);
    const second = vec3.subtract(newVec3(), corners[3], corners[1]);
    const normal = vec3.normalize(first, vec3.cross(first, first, second));
    if (!vec3.length(normal)) return;
    const base = positions.length / 3;
    corners.forEach((corner, index) => {
      positions.push(...corner);
      normals.push(normal[0], normal[1], normal[2]);
      colors.push(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255);
      if (index > 1) indices.push(base, base + index - 1, base + index);
    });
  };
  for (const loft of lofts) {
    const { rings } = loft;
    const loops = cornersOf(loft);
    addFace(loops[0].toReversed(), rings[0][3]);
    for (let ring = 1; ring < rings.length; ring++) {
      const [near, far] = [loops[ring - 1], loops[ring]];
      for (let side = 0; side < SIDES; side++) {
        const next = (side + 1) % SIDES;
        addFace([near[side], near[next], far[next], far[side]], rings[ring - 1][3]);
      }
    }
    addFace(loops[rings.length - 1], rings[rings.length - 1][3]);
  }
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    paint: { normals: Float32Array.from(normals), colors: Uint8Array.from(colors) },
  };
}

/** Per ring, its corners counter-clockwise about the loft's direction. */
function cornersOf({ start, direction, across, chamfer, rings }: Loft): Vec3[][] {
  const along = vec3.normalize(newVec3(), direction);
  const deep = vec3.cross(newVec3(), across, along);
  if (vec3.length(deep) < 0.1) vec3.cross(deep, Math.abs(along[1]) < 0.5 ? [0, 1, 0] : [1, 0, 0], along);
  vec3.normalize(deep, deep);
  const wide = vec3.cross(newVec3(), along, deep);
  return rings.map(([distance, halfWidth, halfDepth, , depthOffset = 0]) => {
    const cut = chamfer * Math.min(halfWidth, halfDepth);
    return Array.from({ length: SIDES }, (_, corner) => {
      const isOnFlank = (corner + 1) % 4 < 2;
      const width = (corner < 2 || corner > 5 ? -1 : 1) * (halfWidth - (isOnFlank ? 0 : cut));
      const depth = (corner < 4 ? 1 : -1) * (halfDepth - (isOnFlank ? cut : 0)) + depthOffset;
      const point = newVec3();
      vec3.scaleAndAdd(point, start, along, distance);
      vec3.scaleAndAdd(point, point, wide, width);
      vec3.scaleAndAdd(point, point, deep, depth);
      point[1] = Math.max(point[1], 0);
      return point;
    });
  });
}
