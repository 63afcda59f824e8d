// Finds the rotations that lay a limb at rest along another's, as from a T-pose to an A-pose.
import { quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { productOf, shortestArc } from '../math/rotation.js';
import { maxBy } from '../math/series.js';
import { angleAbout, between, cross, unit } from '../math/vector.js';

export const DOWN = newVec3(0, -1, 0);
/** The sines of the bends between which a joint comes to show its own hinge. */
const [STRAIGHT, BENT] = [0.2, 0.5];

/** The two long bones of a limb at rest, in the rig's model space. */
export interface Limb {
  spans: [upper: Vec3, lower: Vec3];
  hinge: Vec3;
}

/** `usual` is the axis that the limb would bend about if it hung straight down. */
export function limbOf(upper: Vec3, lower: Vec3, usual: Vec3): Limb {
  const assumed = vec3.transformQuat(newVec3(), usual, shortestArc(newQuat(), DOWN, upper));
  const shown = cross(unit(upper), unit(lower));
  const trust = Math.min(1, Math.max(0, (vec3.length(shown) - STRAIGHT) / (BENT - STRAIGHT)));
  const isFolded = vec3.dot(unit(shown), assumed) > -0.5;
  return {
    spans: [upper, lower],
    hinge: unit(vec3.lerp(assumed, assumed, unit(shown), isFolded ? trust : 0)),
  };
}

/** For each bone of `from`: the rotation that lays it along that of `to`, with their hinges together. */
export function alignLimb(from: Limb, to: Limb): Quat[] {
  return from.spans.map((span, bone) => {
    const swing = shortestArc(newQuat(), span, to.spans[bone]);
    const axis = unit(to.spans[bone]);
    const twist = angleAbout(axis, vec3.transformQuat(newVec3(), from.hinge, swing), to.hinge);
    return productOf(quat.setAxisAngle(newQuat(), axis, twist), swing);
  });
}

/** From a node to `next`; with none, to the middle of its own geometry, or else to its farthest child. */
export function spanOf({ rig, rest, nodePoints }: Character, node: number, next?: number): Vec3 {
  const origin = rest.origin(node);
  if (next !== undefined) return between(origin, rest.origin(next));
  const children = rig.order.filter((child) => rig.nodes[child].parent === node);
  const own = nodePoints[node].length > 0 ? nodePoints[node] : children.flatMap((child) => nodePoints[child]);
  const middle = newVec3();
  for (const point of own) vec3.scaleAndAdd(middle, middle, between(origin, point), 2 / own.length);
  const spans = children.map((child) => between(origin, rest.origin(child)));
  return own.length > 0 ? middle : (maxBy(spans, vec3.length) ?? middle);
}
