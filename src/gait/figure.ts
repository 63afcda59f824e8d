import { AXIS_VECTORS, centreOf, type Anatomy } from '../anatomy/anatomy.js';
import { RestPose } from '../ik/rest-pose.js';
import { copyOf, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { cross, UP } from '../math/vector.js';
import { hintFor, prepareLimbs, type LegRig } from './limbs.js';
import type { GaitSettings } from './settings.js';
import { findStances, type FootHome } from './stance.js';
import { Trunk } from './trunk.js';
import { UpperBody } from './upper-body.js';

/** All that can be worked out about a rig before any gait is chosen. */
export interface Figure {
  rig: Rig;
  anatomy: Anatomy;
  rest: RestPose;
  /** Scratch space for whoever is posing the figure. */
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

const figures = new WeakMap<Anatomy, { key: string; figure: Figure }>();

/** Kept for as long as the anatomy is, and made again only when the settings change how legs bend. */
export function figureOf(rig: Rig, anatomy: Anatomy, settings: Pick<GaitSettings, 'knee' | 'legs'>): Figure {
  const key = [settings.knee, ...anatomy.legs.map((leg) => hintFor(rig, leg, settings.legs)?.reach)].join();
  const known = figures.get(anatomy);
  if (known?.key === key && known.figure.rig === rig) return known.figure;

  const rest = new RestPose(rig);
  const forward = copyOf(AXIS_VECTORS[anatomy.forward]);
  const left = cross(UP, forward);
  const centre = centreOf(anatomy);
  const limbs = prepareLimbs(rig, rest, anatomy, settings);
  const trunk = new Trunk(rest, anatomy, limbs, forward);
  const stances = findStances(limbs, trunk, forward);
  const upperBody = new UpperBody(rig, rest, anatomy, forward);
  const figure = {
    rig,
    anatomy,
    rest,
    pose: new Pose(rig),
    forward,
    left,
    centre,
    limbs,
    stances,
    trunk,
    upperBody,
  };
  figures.set(anatomy, { key, figure });
  return figure;
}
