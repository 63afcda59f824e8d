// Reads a clip on the source as goals for the rig: a rotation for each link, and a place for the hips and each foot.
import { quat, vec3 } from 'gl-matrix';
import type { Leg } from '../anatomy/anatomy.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { twistAbout } from '../ik/angles.js';
import { ease, newQuat, newVec3, originOf, toRadians, type Quat, type Vec3 } from '../math/core.js';
import { newTransform } from '../math/rigid-transform.js';
import { angleBetween, inverseRotation, productOf } from '../math/rotation.js';
import { highest, mean } from '../math/series.js';
import { angleAbout, between, centroidOf, UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import type { Pose } from '../rig/pose.js';
import { bearingOf, squareHipOf } from './bearing.js';
import { footOf, nodesOfLeg, soleHeight, type FootGoal } from './foot.js';
import type { Link, Pairing } from './pairing.js';

/** In the rig's model space. */
export interface Goals {
  /** The middle of the hips. */
  hips: Vec3;
  rotationOf(link: Link): Quat;
  feet: FootGoal[];
}

/** Phases at which a clip is looked over. */
export const SURVEY = Array.from({ length: 47 }, (_, sample) => sample / 47);
/** From its usual heading, a pelvis that turns less than the first only sways. By the second, the stance goes with it. */
const [SWAY, TURN] = [20, 45].map(toRadians);
/** Leg lengths: hips that go further are travelling. */
const TRAVEL = 0.5;
/** Leg lengths. */
const AIRBORNE = 0.3;
/** The share of a foot's roll that a machine keeps, since its feet are judged by how level they stay. */
const MACHINE_ROLL = 0.1;

export class Follower {
  private readonly poseAt: Poser;
  private readonly pelvis: Link;
  private readonly heading: Quat;
  /** Joints cannot follow a path, so on them a clip that travels is held in place. */
  private readonly isHeld: boolean;
  /** From the source's hips and treads, scaled, to the rig's: what their builds differ by. */
  private readonly hipOffset: Vec3;
  private readonly treadOffsets: Vec3[];
  private readonly ankleOffsets: Vec3[];
  /** Squares the source's pelvis, which may rest turned. */
  private readonly square: Quat;

  constructor(
    private readonly pairing: Pairing,
    clip: Clip,
  ) {
    const { source, target, space, links, legs, isAlike } = pairing;
    const linked = [...links.values()].flatMap((link) => [link.source, link.blend?.[0] ?? -1]);
    this.poseAt = createPoser(source.rig, clip, [...linked, ...legs.flatMap(nodesOfLeg)]);
    this.pelvis = links.get(pairing.pelvis) ?? { role: 'pelvis', source: -1 };

    this.square = quat.setAxisAngle(newQuat(), UP, bearingOf(source).twistOf(this.pelvis.source));

    const facing = newVec3();
    const places = SURVEY.map((phase) => {
      const pose = this.poseAt(phase);
      vec3.add(facing, facing, vec3.transformQuat(newVec3(), space.forward, this.pelvisIn(pose)));
      return this.hipsIn(pose);
    });
    this.heading = quat.setAxisAngle(newQuat(), UP, angleAbout(UP, space.forward, facing));
    const travel = highest(places, ([x, , z]) => Math.hypot(x - places[0][0], z - places[0][2]));
    this.isHeld = target.rig.joints.length > 0 && travel > TRAVEL * target.legLength;

    const theirHips = legs.map(({ hip }) => space.point(hip));
    this.hipOffset = between(centroidOf(theirHips), centroidOf(target.legs.map(({ hip }) => hip)));
    // The knees then bend as the source's do, however either rests.
    if (isAlike)
      this.hipOffset[1] =
        mean(target.legs, ({ ankle }) => target.rest.origin(ankle)[1]) -
        mean(legs, ({ ankle }) => space.point(source.rest.origin(ankle))[1]);
    this.ankleOffsets = target.legs.map((leg, index) => {
      // Each ankle keeps its place under its own hip.
      const [x, , z] = between(space.point(squareHipOf(source, legs[index])), squareHipOf(target, leg));
      return [x, this.hipOffset[1], z];
    });
    this.treadOffsets = target.legs.map((_, index) => this.treadOffsetOf(index));
  }

  at(phase: number): Goals {
    const { source, target, space, legs, links, isAlike } = this.pairing;
    const pose = this.poseAt(phase);
    const pelvis = this.pelvisIn(pose);
    const apart = angleBetween(pelvis, this.heading);
    const stance = quat.slerp(newQuat(), this.heading, pelvis, ease((apart - SWAY) / (TURN - SWAY)));
    const theirHips = this.hipsIn(pose);
    const unturn = this.isHeld ? quat.setAxisAngle(newQuat(), UP, -twistAbout(UP, stance)) : newQuat();
    const home = centroidOf(legs.map(({ hip }) => space.point(hip)));
    const moved = (point: Vec3, offset: Vec3): Vec3 => {
      const out = vec3.add(newVec3(), point, vec3.transformQuat(newVec3(), offset, stance));
      if (!this.isHeld) return out;
      vec3.transformQuat(out, between([theirHips[0], 0, theirHips[2]], out), unturn);
      return vec3.add(out, out, [home[0], 0, home[2]]);
    };
    const rotationOf = ({ source: node, blend, align = newQuat(), clear }: Link): Quat => {
      const turn = this.turnOf(pose, node);
      if (blend?.[1]) quat.slerp(turn, turn, this.turnOf(pose, blend[0]), blend[1]);
      if (!clear) return productOf(unturn, turn, align);
      const chest = this.turnOf(pose, clear.chest);
      return productOf(unturn, chest, clear.rotation, inverseRotation(chest), turn, align);
    };
    const feet = legs.map((leg, index): FootGoal => {
      const link = links.get(target.legs[index].ankle);
      const lift = soleHeight(source, leg, pose) - source.ground;
      // With no ankle to follow, a foot is level on the ground, and goes with its leg in the air.
      const raised = ease(lift / (AIRBORNE * source.legLength));
      const level = quat.slerp(newQuat(), stance, this.turnOf(pose, footOf(leg)), leg.ankle < 0 ? raised : 0);
      const flat = productOf(unturn, stance);
      const rotation = link && target.legs[index].ankle >= 0 ? rotationOf(link) : productOf(unturn, level);
      if (target.rig.conventions.profile === 'machine') quat.slerp(rotation, flat, rotation, MACHINE_ROLL);
      return {
        tread: moved(this.pointIn(pose, footOf(leg), leg.tread), this.treadOffsets[index]),
        rotation,
        height: target.ground + space.size * lift,
        air: isAlike
          ? {
              ankle: moved(space.point(originOf(pose.world[leg.ankle])), this.ankleOffsets[index]),
              share: raised,
            }
          : undefined,
      };
    });
    return { hips: moved(theirHips, this.hipOffset), rotationOf, feet };
  }

  private pelvisIn(pose: Pose): Quat {
    return productOf(this.turnOf(pose, this.pelvis.source), this.square);
  }

  private turnOf(pose: Pose, node: number): Quat {
    const { source, space } = this.pairing;
    return space.rotation(source.rest.motionOf(pose, node, newTransform()).rotation);
  }

  /** Where a node has taken a point of the source's standing pose. */
  private pointIn(pose: Pose, node: number, point: Vec3): Vec3 {
    const { source, space } = this.pairing;
    if (node < 0) return space.point(point);
    const local = source.rest.pointIn(node, point);
    return space.point(vec3.transformMat4(local, local, pose.world[node]));
  }

  private hipsIn(pose: Pose): Vec3 {
    const { source, legs } = this.pairing;
    return centroidOf(legs.map(({ bones, hip }) => this.pointIn(pose, source.rest.parent(bones[0]), hip)));
  }

  private treadOffsetOf(index: number): Vec3 {
    const { source, target, space, legs, links, isAlike } = this.pairing;
    const [from, to] = [legs[index], target.legs[index]];
    const theirs = (point: Vec3): Vec3 => space.point(point);
    if (isAlike) {
      const offset = between(target.rest.origin(to.ankle), to.tread);
      vec3.transformQuat(offset, offset, links.get(to.ankle)?.align ?? newQuat());
      vec3.add(offset, offset, this.ankleOffsets[index]);
      vec3.add(offset, offset, between(theirs(from.tread), theirs(source.rest.origin(from.ankle))));
      return [offset[0], 0, offset[2]];
    }
    const [start, end] = [
      this.homeOf(source.legs, from, theirs),
      this.homeOf(target.legs, to, (point) => point),
    ];
    return [end[0] - start[0], 0, end[2] - start[2]];
  }

  /** The middle of a foot's stance. A rest pose may have one foot ahead, and a biped's may stand wider than it walks. */
  private homeOf(legs: Leg[], leg: Leg, out: (point: Vec3) => Vec3): Vec3 {
    const { forward, left } = this.pairing.space;
    const tread = out(leg.tread);
    const pair = legs.filter((other) => other.pair === leg.pair).map((other) => out(other.tread));
    const home = vec3.scaleAndAdd(
      newVec3(),
      tread,
      forward,
      vec3.dot(between(tread, centroidOf(pair)), forward),
    );
    const beyond = vec3.dot(between(out(leg.hip), tread), left);
    const isWide =
      legs.length === 2 && leg.bones.length > 1 && !leg.isSprawled && beyond > 0 === (leg.side === 'left');
    return isWide ? vec3.scaleAndAdd(home, home, left, -beyond) : home;
  }
}
