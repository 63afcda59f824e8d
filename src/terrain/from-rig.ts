import type { Character } from '../character/character.js';
import { WalkerError } from '../rig/errors.js';
import type { Rig } from '../rig/rig.js';
import { buildOf, sizeAlong } from '../reactive/proportions.js';
import { Bvh } from './bvh.js';
import { findFence } from '../reactive/fence.js';
import { findCourse } from './find-course.js';
import { findStart } from './find-start.js';
import { scaleOf } from '../reactive/scale.js';
import { boundsOf, isOpen, mergeMeshes, normalsOf } from './mesh.js';
import type { Terrain } from './terrain.js';

/** The meshes of `scene` as they lie at rest, with a course found on them. Throws `no-legs` or `invalid-file`. */
export function terrainFromRig(scene: Rig, character: Character): Terrain {
  const build = buildOf(character);
  const mesh = mergeMeshes(scene);
  if (mesh.indices.length === 0)
    throw new WalkerError('invalid-file', 'The terrain has no triangles to walk on.');
  const bounds = boundsOf(mesh);
  const size = Math.max(sizeAlong(bounds, 0), sizeAlong(bounds, 2));
  if (size < build.legLength) {
    const [across, leg] = [size, build.legLength].map((length) => Number(length.toPrecision(3)));
    throw new WalkerError(
      'invalid-file',
      `The terrain is ${across} units across, less than the walker's leg of ${leg}; give both the same units.`,
    );
  }
  const bvh = new Bvh(mesh);
  const start = findStart(bvh, bounds, sizeAlong(build.body, 1));
  if (!start) throw new WalkerError('invalid-file', 'The terrain has no level ground to start on.');
  const course = findCourse(bvh, start.point, build);
  const fence = isOpen(mesh, bounds) ? findFence(bvh, bounds, start.point, scaleOf(build).margin) : undefined;
  // Queries take either side, but the side that is walked on is the one that must be lit.
  if (start.isBehind)
    for (let at = 0; at < mesh.indices.length; at += 3) mesh.indices.subarray(at, at + 3).reverse();
  return { ...mesh, normals: normalsOf(mesh), course, fence };
}
