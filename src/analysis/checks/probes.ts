// Points that the checks follow through a clip, and the body's net drift.
import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import type { Character } from '../../character/character.js';
import { transformDirection } from '../../math/affine.js';
import { headingOf, newVec3, type Vec3 } from '../../math/core.js';
import { isWithin } from '../../rig/rig.js';
import type { CheckContext } from './check.js';

/** A point that rides on a node, in its space. */
export interface Probe {
  node: number;
  point: Vec3;
}

/** What the body has done by the end of the clip. */
export interface Drift {
  start: Vec3;
  end: Vec3;
  /** Degrees clockwise. */
  yaw: number;
}

export function driftOf({ rig, character, poses, rest }: CheckContext): Drift {
  const node = character.body >= 0 ? character.body : rig.order[0];
  const { legs, forward } = character;
  const hips = newVec3();
  for (const leg of legs) vec3.scaleAndAdd(hips, hips, leg.hip, 1 / legs.length);
  const point = rest.pointIn(node, hips);
  const ahead = rest.vectorIn(node, AXIS_VECTORS[forward]);
  const [first, last] = [0, poses.frames].map((frame) =>
    transformDirection(poses.matrix(node, frame), ahead),
  );
  return {
    start: poses.place(point, node, 0),
    end: poses.place(point, node, poses.frames),
    yaw: headingOf(first, last),
  };
}

/** In leg lengths: the unit of what is seen on the body as a whole. Stubby legs would make it too fine. */
export function sizeUnitOf({ mass, legLength }: Character): number {
  return Math.max(1, mass.height / 2 / legLength);
}

export function legOf({ rig, character }: CheckContext, node: number): number | undefined {
  const leg = character.legs.findIndex(({ chain, ankle }) =>
    [chain[0], ankle].some((top) => top >= 0 && isWithin(rig.nodes, node, top)),
  );
  return leg < 0 ? undefined : leg;
}
