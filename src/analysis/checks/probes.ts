import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import { headingOf, newVec3, type Vec3 } from '../../math/core.js';
import { isWithin } from '../../rig/rig.js';
import { directionIn, intoNode, turned } from '../node-space.js';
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

export function driftOf({ rig, anatomy, film, rest }: CheckContext): Drift {
  const node = anatomy.body >= 0 ? anatomy.body : rig.order[0];
  const { legs, forward } = anatomy;
  const hips = newVec3();
  for (const leg of legs) vec3.scaleAndAdd(hips, hips, leg.hip, 1 / legs.length);
  const point = intoNode(hips, node, rest);
  const ahead = directionIn(AXIS_VECTORS[forward], node, rest);
  const [first, last] = [0, film.frames].map((frame) => turned(ahead, film.matrix(node, frame)));
  return {
    start: film.place(point, node, 0),
    end: film.place(point, node, film.frames),
    yaw: headingOf(first, last),
  };
}

export function legOf({ rig, anatomy }: CheckContext, node: number): number | undefined {
  const leg = anatomy.legs.findIndex(({ chain, ankle }) =>
    [chain[0], ankle].some((top) => top >= 0 && isWithin(rig.nodes, node, top)),
  );
  return leg < 0 ? undefined : leg;
}
