import type { Skeleton } from '../../rig/pose.js';
import type { Binding, RigMesh } from '../../rig/rig.js';
import { bodyBonesOf } from './body-bones.js';
import { drawBody, drawLimbs } from './body.js';
import { frameOf, type StandInBone, type StandInAnatomy } from './frame.js';
import { drawLegs, thighRadiusOf } from './legs.js';
import { meshLofts, type Loft } from './loft.js';
import { drawPerson, findPerson } from './person.js';

/** Half-widths, in leg lengths. */
const PERSON_THIGH = 0.072;
const PERSON_ARM = 0.055;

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
  const members = bodyBonesOf(frame).filter(({ isHip }) => !isHip);
  const person = findPerson(frame, members);
  const thighRadius = person ? PERSON_THIGH : thighRadiusOf(frame);
  drawLegs(frame, thighRadius, !!person, draw);
  if (person) {
    drawPerson(person, draw);
    drawLimbs(person, members, frame, PERSON_ARM, draw);
  } else drawBody(frame, members, thighRadius, draw);
  return {
    bindings: Array.from(drawn.keys(), ({ node, inverseBind }) => ({ node, inverseBind })),
    meshes: Array.from(drawn, ([{ node }, lofts], binding) => ({ node, binding, ...meshLofts(lofts) })),
  };
}
