import { vec3 } from 'gl-matrix';
import type { Leg, Sole } from '../anatomy/anatomy.js';
import { newVec3, type Mat4, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import { maxBy } from '../math/series.js';
import type { RestPose } from '../rig/rest-pose.js';

/** One sole through a clip, in in-place space. Step i leads from sample i to sample i + 1. */
export interface FootTrace {
  /** Per sample, and once more at phase 1: the middle of the sole, and the height of its lowest vertex. */
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  /** Per step: where the lowest part of the sole is, and how far those same vertices move. */
  touchX: Float64Array;
  touchZ: Float64Array;
  stepX: Float64Array;
  stepZ: Float64Array;
}

/** Fills in a `FootTrace`, one pose at a time and in order. */
export class SoleFollower {
  readonly trace: FootTrace;
  private readonly sole: Sole;
  private readonly matrices: Mat4[];
  /** The node that carries the middle of the sole, and that point in its space. */
  private readonly carrier: number;
  private readonly middle: Vec3;
  private readonly point = newVec3();
  /** x, y, z per vertex. */
  private current: Float64Array;
  private previous: Float64Array;

  constructor(
    { sole, tread }: Leg,
    rest: RestPose,
    samples: number,
    private readonly touchDepth: number,
  ) {
    const [x, y, z] = [0, 1, 2].map(() => new Float64Array(samples + 1));
    const [touchX, touchZ, stepX, stepZ] = [0, 1, 2, 3].map(() => new Float64Array(samples));
    this.trace = { x, y, z, touchX, touchZ, stepX, stepZ };
    this.sole = sole;
    this.matrices = bindingMatrices(sole.bindings, rest);
    this.current = new Float64Array(sole.positions.length);
    this.previous = new Float64Array(sole.positions.length);
    const totals = sole.bindings.map(() => 0);
    sole.binding.weights.forEach((weight, slot) => (totals[sole.binding.bindings[slot]] += weight));
    this.carrier = sole.bindings[maxBy(totals.keys(), (binding) => totals[binding]) ?? 0].node;
    this.middle = rest.pointIn(this.carrier, tread);
  }

  record(pose: Pose, sample: number): void {
    [this.previous, this.current] = [this.current, this.previous];
    const { trace, current, sole, matrices, point } = this;
    bindingMatrices(sole.bindings, pose, matrices);
    let bottom = Infinity;
    for (let at = 0; at < current.length; at += 3) {
      [current[at], current[at + 1], current[at + 2]] = placeVertex(sole, at / 3, matrices, point);
      bottom = Math.min(bottom, point[1]);
    }
    vec3.transformMat4(point, this.middle, pose.world[this.carrier]);
    [trace.x[sample], trace.y[sample], trace.z[sample]] = [point[0], bottom, point[2]];
    if (sample > 0) this.recordStep(sample - 1);
  }

  private recordStep(step: number): void {
    const { current: to, previous: from, trace } = this;
    let bottom = Infinity;
    for (let y = 1; y < to.length; y += 3) if (from[y] + to[y] < bottom) bottom = from[y] + to[y];
    const ceiling = bottom + 2 * this.touchDepth;
    let touching = 0;
    for (let at = 0; at < to.length; at += 3) {
      if (from[at + 1] + to[at + 1] > ceiling) continue;
      touching++;
      trace.touchX[step] += from[at] + to[at];
      trace.touchZ[step] += from[at + 2] + to[at + 2];
      trace.stepX[step] += to[at] - from[at];
      trace.stepZ[step] += to[at + 2] - from[at + 2];
    }
    trace.touchX[step] /= 2 * touching;
    trace.touchZ[step] /= 2 * touching;
    trace.stepX[step] /= touching;
    trace.stepZ[step] /= touching;
  }
}
