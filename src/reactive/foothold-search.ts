import { quat, vec3 } from 'gl-matrix';
import type { LegRig } from '../gait/limbs.js';
import { transformPoint, newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { shortestArc } from '../math/rotation.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import { Forecast } from './body.js';
import type { Proportions } from './proportions.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import { Foothold } from './foothold.js';
import { plumbOf } from './plumb.js';
import type { Sole } from './sole.js';
import { solveBelowHip } from './tuck.js';

/** Where rays are aimed, from home: ahead and outwards, in shares of the leg's length. Nearest first. */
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
/** What a fault costs, against the same distance from home. */
const COST = { miss: 12, touch: 8, gap: 6, tilt: 0.3, blocked: 1 };
/** A share of the leg's length: ground this near to where it is at rest needs no trial of the leg. */
const LEVEL = 0.05;

/** Nor does it while the body turns less than about 7° in the stance: the cosine of half of that. */
const STEADY = 0.998;
/** The share of its longest span that a leg is planned to use. */
const COMFORTABLE = 0.94;
/** A share of a sole's margin: ground that strays less from a plane is taken to be one. */
const FLAT = 0.02;

/** Looks for footholds: a ray down through home, and a fan of others when that one finds nothing good. */
export class FootholdSearch {
  /** The leg's frame when the foot will land, at mid-stance, and when it will lift. The caller fills them. */
  readonly frames = [new Forecast(), new Forecast(), new Forecast()];
  private readonly trial = new Foothold();
  /** Of the foothold on trial, in rig units. */
  private cost = 0.5;

  constructor(
    private readonly build: Proportions,
    private readonly bvh: Bvh,
  ) {}

  /** Where a frame carries the leg's home. It leaves the frame's up in `up`, and the line of the legs in `plumb`. */
  private homeIn(frame: RigidTransform, leg: number): void {
    const { build } = this;
    plumbOf(build, vec3.transformQuat(up, UP, frame.rotation), plumb);
    transformPoint(above, frame, vec3.scaleAndAdd(above, build.homes[leg], UP, build.legLength));
    vec3.scaleAndAdd(home, above, plumb, build.crouch - build.legLength);
  }

  /** Leaves `best` alone, and returns false, if there is no ground within reach. */
  find(leg: number, sole: Sole, best: Foothold): boolean {
    const { build, bvh, trial } = this;
    const limb = build.figure.limbs[leg];
    const { length } = limb.solver;
    const frame = this.frames[1];
    this.homeIn(frame, leg);
    // Rays start where the hip can see, so never inside a wall or on top of a ledge.
    transformPoint(hip, frame, limb.solver.hip);
    if (bvh.raycast(hip, above, hit)) vec3.lerp(above, hip, hit.point, 0.6);
    vec3.transformQuat(ahead, build.figure.forward, frame.rotation);
    vec3.scale(outward, vec3.cross(outward, up, ahead), limb.leg.side === 'left' ? length : -length);
    vec3.scale(ahead, ahead, length);
    let least = Infinity;
    for (let index = 0; index < AIMS.length; index++) {
      const aim = AIMS[index];
      if (least < 0.5 * aim[2] * length) break;
      vec3.scaleAndAdd(end, vec3.scaleAndAdd(end, home, ahead, aim[0]), outward, aim[1]);
      vec3.normalize(end, vec3.subtract(end, end, above));
      if (!bvh.raycast(above, vec3.scaleAndAdd(end, above, end, build.legLength + length), hit)) continue;
      if (vec3.distance(hip, hit.point) > length + build.legLength / 2) continue;
      const height = vec3.dot(vec3.subtract(offset, hit.point, home), plumb);
      const away = Math.sqrt(Math.max(0, vec3.squaredLength(offset) - height * height));
      const tilt = 1 - vec3.dot(hit.normal, plumb);
      // Height alone is no reason to look further, since the ground nearby is likely as high.
      this.cost = away + COST.tilt * tilt * tilt * length;
      if (this.cost >= least) continue;
      vec3.copy(trial.rayStart, above);
      vec3.copy(trial.rayEnd, vec3.copy(trial.position, hit.point));
      vec3.copy(trial.normal, hit.normal);
      this.seat(limb, sole);
      const isPlain = index === 0 && Math.abs(height) + tilt * length < LEVEL * length && this.isEasy(limb);
      if (this.cost < least && !isPlain) this.tryLeg(limb, sole);
      if (this.cost >= least) continue;
      least = this.cost;
      best.copy(trial);
    }
    return least < Infinity;
  }

  /** Whether the body keeps its line through the stance, and the leg has reach to spare at both ends of it. */
  private isEasy({ solver, leg }: LegRig): boolean {
    const { frames, trial } = this;
    vec3.scaleAndAdd(end, trial.position, trial.normal, solver.tip[1] - leg.tread[1]);
    for (let moment = 0; moment <= 2; moment += 2) {
      if (
        vec3.distance(transformPoint(start, frames[moment], solver.hip), end) >
        COMFORTABLE * solver.longest
      )
        return false;
    }
    return Math.abs(quat.dot(frames[0].rotation, frames[2].rotation)) > STEADY;
  }

  private orient({ squaring }: LegRig): void {
    const { rotation: turn, normal } = this.trial;
    quat.multiply(turn, shortestArc(turn, up, normal), this.frames[1].rotation);
    quat.multiply(turn, turn, squaring);
  }

  /** Lays the sole on the ground under its corners, and charges for any that overhang or meet a riser. */
  private seat(limb: LegRig, sole: Sole): void {
    const { corners, margin, radius } = sole;
    const { position, normal, rotation: turn } = this.trial;
    const depth = radius / 2 + margin;
    this.orient(limb);
    for (let axis = 0; axis < 3; axis++) start[axis] = position[axis] + normal[axis] * (depth / 3);
    for (let corner = 0; corner < 4; corner++) {
      const ground = grounds[corner];
      vec3.transformQuat(offset, corners[corner], turn);
      const reach = 1 + margin / Math.sqrt(offset[0] ** 2 + offset[1] ** 2 + offset[2] ** 2);
      for (let axis = 0; axis < 3; axis++) {
        end[axis] = start[axis] + offset[axis] * reach;
        ground[axis] = start[axis] + offset[axis];
        below[axis] = ground[axis] - normal[axis] * depth;
      }
      const isBlocked = this.bvh.raycast(start, end, hit);
      if (isBlocked || !this.bvh.raycast(ground, below, hit)) {
        this.cost += COST.blocked * limb.solver.length * (isBlocked ? 1 : 0.3);
        vec3.add(ground, position, offset);
      } else vec3.copy(ground, hit.point);
    }
    vec3.cross(
      normal,
      vec3.subtract(offset, grounds[2], grounds[0]),
      vec3.subtract(end, grounds[3], grounds[1]),
    );
    vec3.normalize(normal, normal);
    this.orient(limb);
    let highest = 0;
    let lowest = 0;
    for (let corner = 0; corner < 4; corner++) {
      let height = 0;
      for (let axis = 0; axis < 3; axis++) height += (grounds[corner][axis] - position[axis]) * normal[axis];
      highest = Math.max(highest, height);
      lowest = Math.min(lowest, height);
    }
    this.cost += COST.gap * (highest - lowest);
    if (highest - lowest >= FLAT * margin) return this.rest(sole);
    for (let axis = 0; axis < 3; axis++) position[axis] += normal[axis] * highest;
  }

  /** On curved ground, the sole rests on whichever of its points meets it first. */
  private rest({ contacts, margin, radius }: Sole): void {
    const { position, normal, rotation: turn } = this.trial;
    const depth = radius / 2 + margin;
    let highest = -Infinity;
    for (let index = 0; index < contacts.length; index++) {
      vec3.add(end, position, vec3.transformQuat(offset, contacts[index], turn));
      vec3.scaleAndAdd(start, end, normal, depth / 2);
      if (!this.bvh.raycast(start, vec3.scaleAndAdd(end, end, normal, -depth), hit)) continue;
      highest = Math.max(highest, depth / 2 - hit.distance);
    }
    if (highest > -Infinity) vec3.scaleAndAdd(position, position, normal, highest);
  }

  /** Charges for whatever the leg could not do, or would touch, from landing to lifting. */
  private tryLeg(limb: LegRig, sole: Sole): void {
    const { solver } = limb;
    const { result } = solver;
    quat.copy(goal.rotation, this.trial.rotation);
    pin(goal, sole.middle, this.trial.position);
    for (let moment = 0; moment < 3; moment++) {
      const frame = this.frames[moment];
      solveBelowHip(limb, frame, goal);
      // An upright body sinks to a low foot; a sprawled leg must have reach in hand.
      const stretch = vec3.distance(
        transformPoint(start, frame, solver.hip),
        transformPoint(end, goal, solver.tip),
      );
      const strain = this.build.isUpright
        ? -0.9 * result.overreach
        : Math.max(0, stretch - COMFORTABLE * solver.longest) / 4;
      this.cost += COST.miss * (result.miss - result.sideways + strain + result.ankleShortfall * sole.radius);
      for (let index = 0; index < sole.shin.length; index++) {
        const { point, girth } = sole.shin[index];
        transformPoint(end, result.shin, point);
        hit.distance = girth;
        if (this.bvh.closest(end, hit)) this.cost += COST.touch * (girth - hit.distance);
        if (index === 0 && this.bvh.raycast(start, end, hit)) this.cost += COST.touch * 2 * girth;
      }
    }
  }
}

const hit = new Hit();
const goal = newTransform();
const grounds = [newVec3(), newVec3(), newVec3(), newVec3()];
const up = newVec3();
const plumb = newVec3();
const ahead = newVec3();
const outward = newVec3();
const hip = newVec3();
const home = newVec3();
const above = newVec3();
const start = newVec3();
const end = newVec3();
const below = newVec3();
const offset = newVec3();
