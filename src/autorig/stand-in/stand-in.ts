import type { Skeleton } from '../../rig/pose.js';
import type { Binding, RigMesh } from '../../rig/rig.js';
import { drawBody } from './body.js';
import { frameOf, type StandInBone, type StandInAnatomy } from './frame.js';
import { drawLegs, girthOf } from './legs.js';
import { meshLofts, type Loft } from './loft.js';

/**
 * A mannequin robot for a rig that came without geometry, drawn from its pivots alone. The meshes are
 * rigid and painted, and index the bindings returned with them.
 */
export function buildStandIn(
  rig: Skeleton,
  stance: StandInAnatomy,
): { bindings: Binding[]; meshes: RigMesh[] } {
  const frame = frameOf(rig, stance);
  const drawn = new Map<StandInBone, Loft[]>();
  const draw = (bone: StandInBone, lofts: Loft[]): void => {
    if (lofts.length) drawn.set(bone, (drawn.get(bone) ?? []).concat(lofts));
  };
  const girth = girthOf(frame);
  drawLegs(frame, girth, draw);
  drawBody(frame, girth, draw);
  return {
    bindings: Array.from(drawn.keys(), ({ node, inverseBind }) => ({ node, inverseBind })),
    meshes: Array.from(drawn, ([{ node }, lofts], binding) => ({ node, binding, ...meshLofts(lofts) })),
  };
}
