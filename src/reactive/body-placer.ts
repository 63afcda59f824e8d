import { quat, vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Proportions } from './proportions.js';
import { sizeAlong } from '../terrain/walker-size.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import { BodyCollider } from './body-collider.js';
import type { LocomotionState } from './steering.js';
import { balanceOn, leanUpright, UPRIGHTNESS } from './upright.js';
import { SurfaceSphere } from './surface-sphere.js';
import type { Transform } from './transform.js';

/** Points probed on each side of the centre, lengthwise. */
const PROBES = 3;
/** In leg lengths: the least that is probed each way, and how far a long body probes ahead and behind. */
const SHORTEST_PROBE = 0.7;
const LONG_BODY_PROBE = 1.5;
/** In leg lengths: too little to matter unless the probes cancel out. */
const BIAS = 0.05;
/** Rounding an edge, the hips keep this fraction of their height from it. */
const LEAST_HEIGHT = 0.95;

/**
 * Finds how a body lies over the steered sphere. Copies of the sphere roll out to the ends and sides of the
 * stance; the normal of the lines between them is the mean of the surface normals under the feet.
 */
export class BodyPlacer {
  private readonly probe: SurfaceSphere;
  private readonly collider?: BodyCollider;
  private readonly halfLength: number;
  private readonly halfWidth: number;

  constructor(
    private readonly proportions: Proportions,
    private readonly bvh: Bvh,
  ) {
    const { legLength, stance, isLong } = proportions;
    const shortest = SHORTEST_PROBE * legLength;
    this.probe = new SurfaceSphere(bvh, legLength);
    this.halfLength = isLong ? LONG_BODY_PROBE * legLength : Math.max(sizeAlong(stance, 2) / 2, shortest);
    this.halfWidth = Math.max(sizeAlong(stance, 0) / 2, shortest);
    if (!isLong) this.collider = new BodyCollider(proportions, bvh);
  }

  /** Returns how far the walker balances there, from 0 to 1. */
  place(out: Transform, state: LocomotionState): number {
    const { proportions } = this;
    const { sphere } = state;
    const { position } = out;
    const steepest = this.probeSurface(position, state);
    vec3.normalize(up, vec3.cross(up, forward, left));
    if (!(vec3.dot(up, sphere.normal) > 0)) vec3.copy(up, sphere.normal);
    this.keepHeight(sphere, position);
    const balance = proportions.isUpright ? balanceOn(steepest) : 0;
    leanUpright(
      up,
      up,
      balance,
      proportions.controlRig.limbs.length > 2 ? UPRIGHTNESS.body : UPRIGHTNESS.legs,
    );
    vec3.scaleAndAdd(position, position, up, -proportions.crouch);
    vec3.normalize(left, vec3.cross(left, up, forward));
    vec3.cross(forward, left, up);
    quat.multiply(
      out.rotation,
      quat.fromMat3(out.rotation, [...left, ...up, ...forward]),
      proportions.toOwnAxes,
    );
    quat.normalize(out.rotation, out.rotation);
    this.collider?.clear(out);
    return balance;
  }

  /**
   * Rolls the probe out both ways. Gives the mean of where it went, and its lines in `forward` and `left`.
   * Returns the cosine of the steepest slope that it met.
   */
  private probeSurface(mean: Vec3, { sphere, facing }: LocomotionState): number {
    const { probe } = this;
    const { centre } = sphere;
    // A little of the sphere's own axes decides where opposite faces cancel.
    const bias = BIAS * this.proportions.legLength;
    vec3.scale(forward, sphere.tangent(forward, facing), bias);
    vec3.scale(left, sphere.tangent(left, facing - Math.PI / 2), bias);
    vec3.copy(mean, centre);
    let steepest = sphere.normal[1];
    for (const sign of [-1, 1]) {
      probe.copy(sphere);
      for (let count = 1; count <= PROBES; count++) {
        probe.roll(facing, (sign * this.halfLength) / PROBES);
        vec3.subtract(offset, probe.centre, centre);
        vec3.scaleAndAdd(mean, mean, offset, 1 / (2 * PROBES + 1));
        vec3.scaleAndAdd(forward, forward, offset, sign * count);
        steepest = Math.min(steepest, probe.normal[1]);
      }
      probe.copy(sphere).roll(facing - Math.PI / 2, sign * this.halfWidth);
      vec3.scaleAndAdd(left, left, vec3.subtract(offset, probe.centre, centre), sign);
      steepest = Math.min(steepest, probe.normal[1]);
    }
    return steepest;
  }

  /** Averaging cuts the corner round a convex edge, so the body is put back out. */
  private keepHeight(sphere: SurfaceSphere, position: Vec3): void {
    if (this.bvh.raycast(sphere.centre, position, hit)) vec3.lerp(position, sphere.centre, hit.point, 0.9);
    const least = LEAST_HEIGHT * sphere.radius;
    if (this.bvh.closest(position, least, hit)) vec3.scaleAndAdd(position, hit.point, hit.normal, least);
  }
}

const hit = new Hit();
const offset = newVec3();
const left = newVec3();
const up = newVec3();
const forward = newVec3();
