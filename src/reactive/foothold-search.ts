import { quat, vec3 } from 'gl-matrix';
import type { LegRig } from '../gait/limbs.js';
import { transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { shortestArc } from '../math/rotation.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import { Foothold } from './foothold.js';
import type { FootCollider } from './foot-collider.js';
import type { Foot } from './foot.js';
import { leanUpright, type LegFrame } from './upright.js';

/** Where rays are aimed, from home: ahead and outwards, in fractions of the leg's length. Nearest first. */
const AIMS = [0, 0.05, 0.1, 0.16, 0.23, 0.32, 0.45, 0.7, 1.2].flatMap((far, ring) =>
  [
    [1, 0],
    [-1, 0],
    [0, -1],
    [0.7, -0.7],
    [-0.7, -0.7],
    [0, 1],
  ]
    .slice(0, ring === 0 ? 1 : ring % 2 ? 2 : 6)
    .map(([ahead, out]): Vec3 => [far * ahead, far * out, far]),
);
/** The cost of each fault, as a multiple of the cost of the same distance from home. */
const COST = { miss: 40, touch: 8, gap: 6, tilt: 0.3, blocked: 1 };
/** A fraction of the leg's length: ground this near to where it is at rest needs no trial of the leg. */
const LEVEL = 0.05;
/** The trial is also needed if the body turns over about 7° in the stance. This is the cosine of half of that. */
const STEADY = 0.998;
/** The fraction of its longest span that a leg is planned to use. */
const COMFORTABLE = 0.94;
/** A fraction of a sole's margin: ground that strays less from a plane is taken to be one. */
const FLAT = 0.02;

/** A leg's frame when its foot will land, at mid-stance, and when it will lift. */
export type StanceFrames = [LegFrame, LegFrame, LegFrame];

/** Looks for footholds: a ray down through home, and a fan of others when that one finds nothing good. */
export class FootholdSearch {
  private readonly trial = new Foothold();

  constructor(
    private readonly proportions: Proportions,
    private readonly bvh: Bvh,
  ) {}

  /** Where a frame carries the leg's home. It leaves the frame's up in `up`, and the axis of the legs in `uprightAxis`. */
  private homeIn(frame: LegFrame, leg: number): void {
    const { proportions } = this;
    leanUpright(uprightAxis, vec3.transformQuat(up, UP, frame.rotation), frame.balance ?? 0);
    transformPoint(above, frame, vec3.scaleAndAdd(above, proportions.homes[leg], UP, proportions.legLength));
    vec3.scaleAndAdd(home, above, uprightAxis, proportions.crouch - proportions.legLength);
  }

  /** Leaves `best` alone, and returns false, if there is no ground within reach. */
  find(best: Foothold, foot: Foot, frames: StanceFrames): boolean {
    const { proportions, bvh, trial } = this;
    const limb = proportions.controlRig.limbs[foot.leg];
    const { length } = limb.solver;
    const frame = frames[1];
    this.homeIn(frame, foot.leg);
    // Rays start where the hip can see, so never inside a wall or on top of a ledge.
    transformPoint(hip, frame, limb.solver.hip);
    if (bvh.raycast(hip, above, hit)) vec3.lerp(above, hip, hit.point, 0.6);
    vec3.transformQuat(ahead, proportions.controlRig.forward, frame.rotation);
    vec3.scale(outward, vec3.cross(outward, up, ahead), limb.leg.side === 'left' ? length : -length);
    vec3.scale(ahead, ahead, length);
    let least = Infinity;
    for (let index = 0; index < AIMS.length; index++) {
      const aim = AIMS[index];
      if (least < 0.5 * aim[2] * length) break;
      vec3.scaleAndAdd(end, vec3.scaleAndAdd(end, home, ahead, aim[0]), outward, aim[1]);
      vec3.normalize(end, vec3.subtract(end, end, above));
      if (!bvh.raycast(above, vec3.scaleAndAdd(end, above, end, proportions.legLength + length), hit))
        continue;
      if (vec3.distance(hip, hit.point) > length + proportions.legLength / 2) continue;
      const height = vec3.dot(vec3.subtract(offset, hit.point, home), uprightAxis);
      const away = Math.sqrt(Math.max(0, vec3.squaredLength(offset) - height * height));
      const tilt = 1 - vec3.dot(hit.normal, uprightAxis);
      // Height alone is no reason to look further, since the ground nearby is likely as high.
      let cost = away + COST.tilt * tilt * tilt * length;
      if (cost >= least) continue;
      vec3.copy(trial.rayStart, above);
      vec3.copy(trial.rayEnd, vec3.copy(trial.position, hit.point));
      vec3.copy(trial.normal, hit.normal);
      cost += this.layFlat(limb, foot.collider, frame);
      const isPlain =
        index === 0 && Math.abs(height) + tilt * length < LEVEL * length && this.isEasy(limb, frames);
      if (cost < least && !isPlain) cost += this.legCost(limb, foot, frames);
      if (cost >= least) continue;
      least = cost;
      best.copy(trial);
    }
    return least < Infinity;
  }

  /** Whether the body keeps its line through the stance, and the leg has reach to spare at both ends of it. */
  private isEasy({ solver, leg }: LegRig, frames: StanceFrames): boolean {
    const { trial } = this;
    vec3.scaleAndAdd(end, trial.position, trial.normal, solver.effector[1] - leg.tread[1]);
    const reaches = (frame: RigidTransform): boolean =>
      vec3.distance(transformPoint(start, frame, solver.hip), end) <= COMFORTABLE * solver.maxReach;
    return (
      reaches(frames[0]) &&
      reaches(frames[2]) &&
      Math.abs(quat.dot(frames[0].rotation, frames[2].rotation)) > STEADY
    );
  }

  private orient({ squaring }: LegRig, frame: RigidTransform): void {
    const { rotation, normal } = this.trial;
    quat.multiply(rotation, shortestArc(rotation, up, normal), frame.rotation);
    quat.multiply(rotation, rotation, squaring);
  }

  /** Lays the sole on the ground under its corners. Returns the cost of any that overhang or meet a riser. */
  private layFlat(limb: LegRig, collider: FootCollider, frame: RigidTransform): number {
    const { corners, margin, radius } = collider;
    const { position, normal, rotation } = this.trial;
    const depth = radius / 2 + margin;
    this.orient(limb, frame);
    let cost = 0;
    vec3.scaleAndAdd(start, position, normal, depth / 3);
    for (let corner = 0; corner < 4; corner++) {
      const ground = grounds[corner];
      vec3.transformQuat(offset, corners[corner], rotation);
      vec3.scaleAndAdd(end, start, offset, 1 + margin / vec3.length(offset));
      vec3.scaleAndAdd(below, vec3.add(ground, start, offset), normal, -depth);
      const isBlocked = this.bvh.raycast(start, end, hit);
      if (isBlocked || !this.bvh.raycast(ground, below, hit)) {
        cost += COST.blocked * limb.solver.length * (isBlocked ? 1 : 0.3);
        vec3.add(ground, position, offset);
      } else vec3.copy(ground, hit.point);
    }
    vec3.cross(
      normal,
      vec3.subtract(offset, grounds[2], grounds[0]),
      vec3.subtract(end, grounds[3], grounds[1]),
    );
    vec3.normalize(normal, normal);
    this.orient(limb, frame);
    let highest = 0;
    let lowest = 0;
    for (const ground of grounds) {
      const height = vec3.dot(vec3.subtract(offset, ground, position), normal);
      highest = Math.max(highest, height);
      lowest = Math.min(lowest, height);
    }
    if (highest - lowest >= FLAT * margin) this.restOnContacts(collider);
    else vec3.scaleAndAdd(position, position, normal, highest);
    return cost + COST.gap * (highest - lowest);
  }

  /** On curved ground, the sole rests on whichever of its points meets it first. */
  private restOnContacts({ contacts, margin, radius }: FootCollider): void {
    const { position, normal, rotation } = this.trial;
    const depth = radius / 2 + margin;
    let highest = -Infinity;
    for (const contact of contacts) {
      vec3.add(end, position, vec3.transformQuat(offset, contact, rotation));
      vec3.scaleAndAdd(start, end, normal, depth / 2);
      if (!this.bvh.raycast(start, vec3.scaleAndAdd(end, end, normal, -depth), hit)) continue;
      highest = Math.max(highest, depth / 2 - hit.distance);
    }
    if (highest > -Infinity) vec3.scaleAndAdd(position, position, normal, highest);
  }

  /** The cost of whatever the leg could not do, or would touch, from landing to lifting. */
  private legCost({ solver, footprint }: LegRig, foot: Foot, frames: StanceFrames): number {
    const { collider, placer } = foot;
    const { result } = solver;
    let cost = 0;
    quat.copy(goal.rotation, this.trial.rotation);
    pin(goal, footprint.centre, this.trial.position);
    for (const frame of frames) {
      placer.solve(frame, goal);
      // An upright body sinks to a low foot; a sprawled leg must have reach in hand.
      const stretch = vec3.distance(
        transformPoint(start, frame, solver.hip),
        transformPoint(end, goal, solver.effector),
      );
      const strain = this.proportions.isUpright
        ? -0.9 * result.overreach
        : Math.max(0, stretch - COMFORTABLE * solver.maxReach) / 4;
      cost += COST.miss * (foot.missOf(goal) + strain);
      for (let index = 0; index < collider.shin.length; index++) {
        const { point, girth } = collider.shin[index];
        transformPoint(end, result.shin, point);
        if (this.bvh.closest(end, girth, hit)) cost += COST.touch * (girth - hit.distance);
        if (index === 0 && this.bvh.raycast(start, end, hit)) cost += COST.touch * 2 * girth;
      }
    }
    return cost;
  }
}

const hit = new Hit();
const goal = newTransform();
const grounds = [newVec3(), newVec3(), newVec3(), newVec3()];
const up = newVec3();
const uprightAxis = newVec3();
const ahead = newVec3();
const outward = newVec3();
const hip = newVec3();
const home = newVec3();
const above = newVec3();
const start = newVec3();
const end = newVec3();
const below = newVec3();
const offset = newVec3();
