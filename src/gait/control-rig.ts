import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { copyOf, type Vec3 } from '../math/core.js';
import { cross, UP } from '../math/vector.js';
import { Pose } from '../rig/pose.js';
import type { RestPose } from '../rig/rest-pose.js';
import type { Carriage } from './carriage.js';
import { prepareLimbs, type LegRig, type LimbSettings } from './limbs.js';
import { findFootHomes, type FootHome } from './stance.js';
import { Trunk } from './trunk.js';
import { UpperBody } from './upper-body.js';

/** The pose, solvers and controls with which one job moves a character. They hold state, so jobs never share them. */
export interface ControlRig {
  character: Character;
  rest: RestPose;
  pose: Pose;
  forward: Vec3;
  left: Vec3;
  /** The mean of the treads, at the height of the ground: what the walker turns about. */
  centre: Vec3;
  limbs: LegRig[];
  stances: FootHome[];
  trunk: Trunk;
  upperBody: UpperBody;
}

export function createControlRig(
  character: Character,
  settings: LimbSettings,
  carriage?: Carriage,
): ControlRig {
  const { rest } = character;
  const forward = copyOf(AXIS_VECTORS[character.forward]);
  const limbs = prepareLimbs(character, settings);
  const trunk = new Trunk(character, limbs, forward);
  return {
    character,
    rest,
    pose: new Pose(rest.skeleton),
    forward,
    left: cross(UP, forward),
    centre: centreOf(character),
    limbs,
    stances: findFootHomes(limbs, trunk, forward),
    trunk,
    upperBody: new UpperBody(character, forward, carriage),
  };
}
