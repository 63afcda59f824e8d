import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from './math.js';
import type { RigMesh } from './rig.js';
import { strongestBinding } from './skinning.js';

/** The lines through a cube's middle and its faces, edges and corners. */
// prettier-ignore
export const CUBE_AXES: readonly Vec3[] = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
];

/** Of all the points offered, keeps those that lie farthest each way along each axis. */
export class Extremes<Kept> {
  /** Two for each axis: along it, then against it. */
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

/** Per bone, the `Extremes` along `CUBE_AXES` of the vertices that follow it most. */
export function outermostByBone(mesh: RigMesh): number[][] {
  const byBinding = new Map<number, Extremes<number>>();
  const { positions } = mesh;
  const point = newVec3();
  let vertex = 0;
  const current = (): number => vertex;
  for (; vertex < positions.length / 3; vertex++) {
    const key = strongestBinding(mesh, vertex);
    const extremes = byBinding.get(key) ?? new Extremes<number>(CUBE_AXES);
    byBinding.set(key, extremes);
    vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
    extremes.offer(point, current);
  }
  return Array.from(byBinding.values(), ({ kept }) => kept);
}
