import type { Skeleton } from '../../rig/pose.js';
import type { Binding, RigMesh } from '../../rig/rig.js';
import { drawBody } from './body.js';
import { frameOf, type StandInBone, type StandInAnatomy } from './frame.js';
import { drawLegs, thighRadiusOf } from './legs.js';
import { meshLofts, type Loft } from './loft.js';

/**
 * A mannequin robot for a rig that came without geometry, drawn from its pivots alone. The meshes are
 * rigid and painted, and index the bindings returned with them.
 */
export function buildStandIn(
  rig: Skeleton,
  anatomy: StandInAnatomy,
): { bindings: Binding[]; meshes: RigMesh[] } {
  const frame = frameOf(rig, anatomy);
  const drawn = new Map<StandInBone, Loft[]>();
  const draw = (bone: StandInBone, lofts: Loft[]): void => {
    if (lofts.length) drawn.set(bone, (drawn.get(bone) ?? []).concat(lofts));
  };
  const thighRadius = thighRadiusOf(frame);
  drawLegs(frame, thighRadius, draw);
  drawBody(frame, thighRadius, draw);
  return {
    bindings: Array.from(drawn.keys(), ({ node, inverseBind }) => ({ node, inverseBind })),
    meshes: Array.from(drawn, ([{ node }, lofts], binding) => ({ node, binding, ...meshLofts(lofts) })),
  };
}
