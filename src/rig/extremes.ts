import type { Vec3 } from '../math/core.js';
import type { RigMesh } from './rig.js';
import { strongestBinding } from './skinning.js';

/** The lines through a cube's middle and its faces, edges and corners. */
// prettier-ignore
export const CUBE_AXES: readonly Vec3[] = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
];

/** Of all the points offered, keeps the numbers of those that lie farthest each way along each axis. */
export class Extremes {
  /** Two for each axis: along it, then against it. */
  readonly kept: number[] = [];
  private readonly axes: Float64Array;
  private readonly reach: Float64Array;

  constructor(axes: readonly Vec3[]) {
    this.axes = Float64Array.from(axes.flat());
    this.reach = new Float64Array(2 * axes.length).fill(-Infinity);
  }

  /** `points` holds x, y, z triples. */
  offer(points: ArrayLike<number>, index: number): void {
    const { axes, reach, kept } = this;
    const x = points[3 * index];
    const y = points[3 * index + 1];
    const z = points[3 * index + 2];
    for (let at = 0, slot = 0; at < axes.length; at += 3, slot += 2) {
      const along = x * axes[at] + y * axes[at + 1] + z * axes[at + 2];
      if (along > reach[slot]) {
        reach[slot] = along;
        kept[slot] = index;
      }
      if (-along > reach[slot + 1]) {
        reach[slot + 1] = -along;
        kept[slot + 1] = index;
      }
    }
  }
}

/** Per bone, the `Extremes` along `CUBE_AXES` of the vertices that follow it most. */
export function outermostByBone(mesh: RigMesh): number[][] {
  const byBinding: Extremes[] = [];
  for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++)
    (byBinding[strongestBinding(mesh, vertex)] ??= new Extremes(CUBE_AXES)).offer(mesh.positions, vertex);
  return Object.values(byBinding).map(({ kept }) => kept);
}
