import { vertexNormals } from '../math/triangles.js';
import { WalkerError } from '../rig/errors.js';
import type { Rig } from '../rig/rig.js';
import { Bvh } from './bvh.js';
import { findBounds } from './find-bounds.js';
import { findCourse } from './find-course.js';
import { findStart } from './find-start.js';
import { boundsOf, isOpen, mergeMeshes } from './mesh.js';
import type { Terrain } from './terrain.js';
import { courseScaleOf, sizeAlong, type WalkerSize } from './walker-size.js';

/** The meshes of `scene` as they lie at rest, with a course found on them. Throws `invalid-file`. */
export function terrainFromScene(scene: Rig, walker: WalkerSize): Terrain {
  const mesh = mergeMeshes(scene);
  if (mesh.indices.length === 0)
    throw new WalkerError('invalid-file', 'The terrain has no triangles to walk on.');
  const extent = boundsOf(mesh);
  const size = Math.max(sizeAlong(extent, 0), sizeAlong(extent, 2));
  if (size < walker.legLength) {
    const [across, leg] = [size, walker.legLength].map((length) => Number(length.toPrecision(3)));
    throw new WalkerError(
      'invalid-file',
      `The terrain is ${across} units across, less than the walker's leg of ${leg}; give both the same units.`,
    );
  }
  const bvh = new Bvh(mesh);
  const start = findStart(bvh, extent, sizeAlong(walker.body, 1));
  if (!start) throw new WalkerError('invalid-file', 'The terrain has no level ground to start on.');
  const course = findCourse(bvh, start.point, walker);
  const bounds = isOpen(mesh, extent)
    ? findBounds(bvh, extent, start.point, courseScaleOf(walker).margin)
    : undefined;
  // Queries take either side, but the side that is walked on is the one that must be lit.
  if (start.isBehind)
    for (let at = 0; at < mesh.indices.length; at += 3) mesh.indices.subarray(at, at + 3).reverse();
  return { ...mesh, normals: vertexNormals(mesh), course, bounds };
}
