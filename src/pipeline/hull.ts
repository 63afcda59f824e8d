import { vec3 } from 'gl-matrix';
import type { Clip } from '../rig/clip.js';
import { LAST_PHASE, newVec3, type Vec3 } from '../rig/math.js';
import { Pose } from '../rig/pose.js';
import type { RigMesh } from '../rig/rig.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import type { StageModel } from '../stage/frame.js';
import { memoize } from './memo.js';

const PHASES = 16;

/** The lines through a cube's middle and its faces, edges and corners. */
// prettier-ignore
const CUBE_AXES: readonly Vec3[] = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
];
/** Steep lines too, which find the feet that reach farthest along the belt: those make the picture's lower edge. */
const HULL_AXES = [
  ...CUBE_AXES,
  ...CUBE_AXES.filter(([x, y, z]) => y && (x || z)).map(([x, y, z]): Vec3 => [x, 3 * y, z]),
];

/** Of all the points offered, keeps those that lie farthest each way along each axis. */
class Extremes<Kept> {
  readonly kept: Kept[] = [];
  private readonly reach: Float64Array;

  constructor(private readonly axes: readonly Vec3[]) {
    this.reach = new Float64Array(2 * axes.length).fill(-Infinity);
  }

  offer(point: Vec3, keep: () => Kept): void {
    const { axes, reach, kept } = this;
    for (let axis = 0; axis < axes.length; axis++) {
      const along = point[0] * axes[axis][0] + point[1] * axes[axis][1] + point[2] * axes[axis][2];
      for (let slot = 2 * axis, signed = along; slot < 2 * axis + 2; slot++, signed = -along) {
        if (!(signed > reach[slot])) continue;
        reach[slot] = signed;
        kept[slot] = keep();
      }
    }
  }
}

/** The few vertices of each bone that can stand out farthest, so that framing costs the same for any mesh. */
const outermostVertices = memoize((mesh: RigMesh): number[] => {
  const byBinding = new Map<number, Extremes<number>>();
  const { positions, binding } = mesh;
  const point = newVec3();
  let vertex = 0;
  const current = (): number => vertex;
  for (; vertex < positions.length / 3; vertex++) {
    let strongest = vertex * 4;
    for (let slot = strongest + 1; typeof binding !== 'number' && slot < vertex * 4 + 4; slot++) {
      if (binding.weights[slot] > binding.weights[strongest]) strongest = slot;
    }
    const key = typeof binding === 'number' ? binding : binding.bindings[strongest];
    const extremes = byBinding.get(key) ?? new Extremes<number>(CUBE_AXES);
    byBinding.set(key, extremes);
    vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
    extremes.offer(point, current);
  }
  return [...new Set([...byBinding.values()].flatMap(({ kept }) => kept))];
});

/** Points in station space that enclose the mesh over the whole clip, and `anchor` too. */
export function hullOf(model: StageModel, clip: Clip, travel: Vec3, anchor: Vec3): Vec3[] {
  const hull = new Extremes<Vec3>(HULL_AXES);
  const pose = new Pose(model.skeleton);
  const matrices = bindingMatrices(model.bindings, pose);
  const point = newVec3();
  const copy = (): Vec3 => [...point];
  for (let step = 0; step <= PHASES; step++) {
    const phase = Math.min(step / PHASES, LAST_PHASE);
    bindingMatrices(model.bindings, pose.sample(clip, phase).updateWorld(), matrices);
    for (const mesh of model.meshes) {
      for (const vertex of outermostVertices(mesh)) {
        vec3.scaleAndAdd(point, placeVertex(mesh, vertex, matrices, point), travel, -phase);
        hull.offer(point, copy);
      }
    }
  }
  return [...hull.kept, anchor];
}
