/** Decides whether the model hides a point. A joint lies inside its limb, which must not count. */
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../math/core.js';
import { isWithin } from '../../rig/rig.js';
import type { SurfaceHit } from '../../session/pick.js';
import type { HotspotPlace } from './read-hotspot.js';
import type { ShownFrame } from './shown-frame.js';

/** Leg lengths by which a point may lie behind any surface, and a joint behind that of its own limb. */
const SKIN = 0.06;
const LIMB = 0.35;

/** `point` is the hotspot in model space, and `hit` the nearest surface in line with it. */
export function isOccluded(
  shown: ShownFrame,
  { node, position }: HotspotPlace,
  point: Vec3,
  hit: SurfaceHit | undefined,
): boolean {
  if (!hit || shown.project(hit.position)[2] >= shown.project(point)[2]) return false;
  const { legLength, legNodes } = shown.walker;
  const depth = vec3.distance(hit.position, point) / legLength;
  if (node === undefined || position) return depth > SKIN;
  const { nodes } = shown.frame.model.skeleton;
  // A foot may hang off the root, and not off its shin.
  const isOwnLimb =
    isWithin(nodes, node, hit.node) ||
    isWithin(nodes, hit.node, node) ||
    legNodes.some((leg) => leg.includes(node) && leg.includes(hit.node));
  return hit.node !== node && depth > (isOwnLimb ? LIMB : SKIN);
}
