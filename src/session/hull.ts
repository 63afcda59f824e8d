import { carryOnBelt, type BeltMotion } from '../math/belt.js';
import type { Clip } from '../rig/clip.js';
import { CUBE_AXES, Extremes, outermostByBone } from '../rig/extremes.js';
import { LAST_PHASE, newVec3, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { RigMesh } from '../rig/rig.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import type { StageModel } from '../scene/frame.js';
import { memoize } from '../rig/memo.js';

const PHASES = 16;

/** Steep lines too, which find the feet that reach farthest along the belt: those make the picture's lower edge. */
const HULL_AXES = [
  ...CUBE_AXES,
  ...CUBE_AXES.filter(([x, y, z]) => y && (x || z)).map(([x, y, z]): Vec3 => [x, 3 * y, z]),
];

/** The few vertices of each bone that can stand out farthest, so that framing costs the same for any mesh. */
const outermostVertices = memoize((mesh: RigMesh): number[] => [...new Set(outermostByBone(mesh).flat())]);

/** Points in in-place space that enclose the mesh over the whole clip, and the centre of `root` too, which is the belt against its root motion. */
export function hullOf(model: StageModel, clip: Clip, root: BeltMotion): Vec3[] {
  const hull = new Extremes(HULL_AXES);
  const pose = new Pose(model.skeleton);
  const matrices = bindingMatrices(model.bindings, pose);
  const point = newVec3();
  const placed: number[] = [];
  for (let step = 0; step <= PHASES; step++) {
    const phase = Math.min(step / PHASES, LAST_PHASE);
    bindingMatrices(model.bindings, pose.sample(clip, phase).updateWorld(), matrices);
    for (const mesh of model.meshes) {
      for (const vertex of outermostVertices(mesh)) {
        carryOnBelt(point, root, placeVertex(mesh, vertex, matrices, point), phase);
        hull.offer(placed, placed.push(...point) / 3 - 1);
      }
    }
  }
  return [...hull.kept.map((index) => placed.slice(3 * index, 3 * index + 3) as Vec3), root.centre];
}
