import { quat, vec3, type mat3 } from 'gl-matrix';
import { newMat4, newVec3, type Vec3 } from '../math/core.js';
import { sizeAlong, type Proportions } from './proportions.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import { BodyCollider } from './body-collider.js';
import type { LocomotionState } from './steering.js';
import { lean, PLUMB } from './plumb.js';
import { SurfaceSphere } from './surface-sphere.js';
import type { Station } from './station.js';

/** Places felt on each side of the middle, lengthwise. */
const FEELS = 3;
/** In leg lengths: the least that is felt each way, and how far a long body feels ahead and behind. */
const SHORTEST_FEEL = 0.7;
const LONG_BODY_FEEL = 1.5;
/** In leg lengths, too little to matter unless nothing else is felt. */
const BIAS = 0.05;
/** Rounding an edge, the hips keep this share of their height from it. */
const LEAST_HEIGHT = 0.95;
/**
 * Finds how a body lies over the roller. Copies of the roller run out to the ends and sides of the stance;
 * the normal of the lines between them is the mean of the surface normals under the feet.
 */
export class BodyPlacer {
  private readonly feeler: SurfaceSphere;
  private readonly hull?: BodyCollider;
  private readonly halfLength: number;
  private readonly halfWidth: number;

  constructor(
    private readonly build: Proportions,
    private readonly bvh: Bvh,
  ) {
    const { legLength, stance, isLong } = build;
    const shortest = SHORTEST_FEEL * legLength;
    this.feeler = new SurfaceSphere(bvh, legLength);
    this.halfLength = isLong ? LONG_BODY_FEEL * legLength : Math.max(sizeAlong(stance, 2) / 2, shortest);
    this.halfWidth = Math.max(sizeAlong(stance, 0) / 2, shortest);
    if (!isLong) this.hull = new BodyCollider(build, bvh);
  }

  place(progress: LocomotionState, out: Station): void {
    const { build } = this;
    const { roller } = progress;
    const { position } = out;
    this.feel(progress, position);
    vec3.normalize(up, vec3.cross(up, forward, left));
    if (!(vec3.dot(up, roller.normal) > 0)) vec3.copy(up, roller.normal);
    this.keepHeight(roller, position);
    if (build.isUpright) lean(up, build.figure.limbs.length > 2 ? PLUMB.body : PLUMB.legs, up);
    for (let axis = 0; axis < 3; axis++) position[axis] -= up[axis] * build.crouch;
    vec3.normalize(left, vec3.cross(left, up, forward));
    vec3.cross(forward, left, up);
    for (let lane = 0; lane < 9; lane++) basis[lane] = AXES[Math.floor(lane / 3)][lane % 3];
    quat.multiply(out.rotation, quat.fromMat3(out.rotation, basis), build.toOwnAxes);
    quat.normalize(out.rotation, out.rotation);
    this.hull?.clear(out);
  }

  /** Rolls the feeler out both ways. Gives the mean of where it went, and its lines in `forward` and `left`. */
  private feel({ roller, facing }: LocomotionState, mean: Vec3): void {
    const { feeler } = this;
    const { centre, ahead } = roller;
    // A little of the roller's own axes decides where opposite faces cancel.
    const onward = BIAS * this.build.legLength * Math.cos(facing);
    const rightward = BIAS * this.build.legLength * Math.sin(facing);
    vec3.cross(right, ahead, roller.normal);
    for (let axis = 0; axis < 3; axis++) {
      mean[axis] = centre[axis];
      forward[axis] = ahead[axis] * onward + right[axis] * rightward;
      left[axis] = ahead[axis] * rightward - right[axis] * onward;
    }
    for (let way = -1; way <= 1; way += 2) {
      move.angle = facing;
      move.distance = (way * this.halfLength) / FEELS;
      feeler.copy(roller);
      for (let feel = 1; feel <= FEELS; feel++) {
        feeler.roll(move);
        for (let axis = 0; axis < 3; axis++) {
          mean[axis] += (feeler.centre[axis] - centre[axis]) / (2 * FEELS + 1);
          forward[axis] += (feeler.centre[axis] - centre[axis]) * way * feel;
        }
      }
      move.angle = facing - Math.PI / 2;
      move.distance = way * this.halfWidth;
      feeler.copy(roller).roll(move);
      for (let axis = 0; axis < 3; axis++) left[axis] += (feeler.centre[axis] - centre[axis]) * way;
    }
  }

  /** Averaging cuts the corner round a convex edge, so the body is put back out. */
  private keepHeight(roller: SurfaceSphere, position: Vec3): void {
    if (this.bvh.raycast(roller.centre, position, hit)) vec3.lerp(position, roller.centre, hit.point, 0.9);
    const least = (hit.distance = LEAST_HEIGHT * roller.radius);
    if (!this.bvh.closest(position, hit)) return;
    for (let axis = 0; axis < 3; axis++) position[axis] = hit.point[axis] + hit.normal[axis] * least;
  }
}

const hit = new Hit();
const move = { angle: 0.5, distance: 0.5 };
const right = newVec3();
const AXES = [newVec3(), newVec3(), newVec3()];
const [left, up, forward] = AXES;
const basis = newMat4().slice(0, 9) as mat3;
