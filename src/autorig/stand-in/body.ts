// Draws the stand-in's trunk, head, arms and other bones outside the legs.
import { vec3 } from 'gl-matrix';
import { clamp } from '../../math/core.js';
import { between, UP } from '../../math/vector.js';
import type { BodyBone } from './body-bones.js';
import type { Draw, StandInFrame } from './frame.js';
import type { Loft } from './loft.js';
import {
  AHEAD,
  arm,
  barrel,
  block,
  FRAME,
  head,
  hub,
  LEFT,
  limb,
  offset,
  SHELL,
  STEEL,
  turret,
} from './pieces.js';
import type { Person } from './person.js';
import { trunk } from './trunk.js';

/** Lengths here are leg lengths. Pivots closer than this are one joint, with no limb between them. */
const SAME_PLACE = 0.01;
/** How far from the middle a part may lie and still be a head or a chest rather than a hand. */
const MIDLINE = 0.08;
/** The least length of bone below a fork, for it to be a chest or pelvis rather than a face. */
const TRUNK_SUBTREE_LENGTH = 0.8;
/** A small fork is a head if its branches start to either side, like ears, and no further off than this. */
const EAR_DISTANCE = 0.25;
/** The cosine within which a direction counts as along an axis: about 25°. */
const ALIGNED = 0.9;

/** Draws every bone that is not part of a leg. `thighRadius`, the half-width of a thigh, sizes them all. */
export function drawBody(frame: StandInFrame, members: BodyBone[], thighRadius: number, draw: Draw): void {
  const face = foremost(members.filter((member) => couldBeHead(member, frame)));
  const chest = foremost(members.filter((member) => isTrunk(member, frame)));
  for (const member of members) {
    const { bone, children } = member;
    if (member === face)
      draw(bone, head(bone.pivot, clamp(lengthOf(member), 1.1 * thighRadius, 1.35 * thighRadius)));
    else if (isTrunk(member, frame)) draw(bone, trunk(member, thighRadius, member === chest));
    else draw(bone, children.length ? link(member, thighRadius) : extremity(member, frame, thighRadius));
  }
}

/** Draws what branches from a person's spine: the arms, and any tail or wings. The face has no bones that show. */
export function drawLimbs(
  { spine, neck }: Person,
  members: BodyBone[],
  frame: StandInFrame,
  radius: number,
  draw: Draw,
): void {
  const skipped = new Set<BodyBone | undefined>(neck);
  for (const member of members) {
    if (skipped.has(member.parent)) skipped.add(member);
    const isPelvis = member.children.some(({ isHip }) => isHip);
    if (skipped.has(member) || spine.includes(member) || isPelvis) continue;
    if (member.children.length > 0) draw(member.bone, link(member, radius));
    else if (member.parent && !spine.includes(member.parent))
      draw(member.bone, extremity(member, frame, radius));
  }
}

/** The one that is furthest up and ahead. */
function foremost(members: BodyBone[]): BodyBone | undefined {
  const lead = ({ bone }: BodyBone): number => bone.pivot[1] + bone.pivot[2];
  return members.sort((first, second) => lead(second) - lead(first))[0];
}

function isCentral({ bone }: BodyBone, { centre }: StandInFrame): boolean {
  return Math.abs(bone.pivot[0] - centre[0]) < MIDLINE;
}

function lengthOf({ bone, parent }: BodyBone): number {
  return parent ? vec3.distance(parent.bone.pivot, bone.pivot) : 1;
}

function isTrunk(member: BodyBone, frame: StandInFrame): boolean {
  const { children, subtreeLength } = member;
  const isFork = children.filter((child) => lengthOf(child) > SAME_PLACE).length > 1;
  return (
    children.some(({ isHip }) => isHip) ||
    (isFork && subtreeLength > TRUNK_SUBTREE_LENGTH && isCentral(member, frame))
  );
}

function couldBeHead(member: BodyBone, frame: StandInFrame): boolean {
  const { bone, parent, children } = member;
  if (!parent || !isCentral(member, frame)) return false;
  const isEar = (child: BodyBone): boolean =>
    Math.abs(child.bone.pivot[0] - bone.pivot[0]) > 2 * SAME_PLACE && lengthOf(child) < EAR_DISTANCE;
  if (children.length)
    return children.length > 1 && member.subtreeLength < TRUNK_SUBTREE_LENGTH && children.every(isEar);
  const [, rise, advance] = between(parent.bone.pivot, bone.pivot);
  return Math.max(rise, advance) > Math.max(SAME_PLACE, 0.3 * lengthOf(member));
}

/** As in a tree, a branch is as thick as what it carries; and a short last bone, like a finger's, is thin. */
function radiusOf(member: BodyBone, thighRadius: number): number {
  const subtreeLength = member.subtreeLength + Math.min(lengthOf(member), 0.3);
  return thighRadius * clamp(Math.min(0.9 * Math.sqrt(subtreeLength), 2.5 * subtreeLength), 0.1, 1.2);
}

/** A limb to each child; or a turret, for a part that swings its one child round an upright hinge. */
function link(member: BodyBone, thighRadius: number): Loft[] {
  const { pivot, hinge } = member.bone;
  const radius = radiusOf(member, thighRadius);
  const reached = member.children.filter((child) => lengthOf(child) > SAME_PLACE);
  if (hinge && Math.abs(hinge[1]) > ALIGNED && reached.length === 1) {
    const [x, rise, z] = between(pivot, reached[0].bone.pivot);
    const reach = Math.hypot(x, z);
    if (reach > Math.abs(rise)) return [turret(pivot, reach, 0.8 * reach)];
  }
  const limbs = reached.map((child) =>
    limb(
      pivot,
      child.bone.pivot,
      hinge ?? LEFT,
      reached.length > 1 ? radiusOf(child, thighRadius) : radius,
      SHELL,
    ),
  );
  // A node at the same position as its children leaves the joint for them to draw.
  return hinge || reached.length ? [hub(pivot, hinge ?? LEFT, 0.85 * radius, STEEL), ...limbs] : [];
}

/** A part with no children has no second point to draw to, so its place on the body decides what it is. */
function extremity(member: BodyBone, frame: StandInFrame, thighRadius: number): Loft[] {
  const { bone, parent } = member;
  const { pivot, hinge, slide } = bone;
  if (!parent) return head(pivot, 2 * thighRadius);
  if (slide) return barrel(pivot, slide[2] < 0 ? between(slide, [0, 0, 0]) : slide, 0.55 * thighRadius);
  if (lengthOf(member) < SAME_PLACE) return [];
  const direction = between(parent.bone.pivot, pivot);
  if (isTrunk(parent, frame) && !isCentral(member, frame)) {
    if (frame.legs.length <= 2) return shoulder(member, thighRadius);
    const prong = limb(pivot, offset(pivot, AHEAD, 5 * thighRadius), LEFT, 0.8 * thighRadius, SHELL, true);
    if (direction[2] > 0) return [hub(pivot, hinge ?? LEFT, 0.7 * thighRadius, STEEL), prong];
  }
  if (hinge && direction[2] > ALIGNED * lengthOf(member)) {
    return [hub(pivot, hinge, 0.45 * thighRadius, STEEL), ...barrel(pivot, AHEAD, 0.33 * thighRadius)];
  }
  const radius = radiusOf(member, thighRadius);
  return [block(pivot, direction, 3.2 * radius, 1.5 * radius, FRAME)];
}

/** A whole arm in one piece; or a shoulder plate, if another part hangs just below. */
function shoulder({ bone: { pivot, hinge }, parent }: BodyBone, thighRadius: number): Loft[] {
  const isPlate = parent!.children.some(
    ({ bone }) => bone.pivot[1] < pivot[1] && vec3.distance(bone.pivot, pivot) < thighRadius,
  );
  if (isPlate)
    return [block(offset(pivot, UP, -0.4 * thighRadius), UP, 1.5 * thighRadius, 1.35 * thighRadius, STEEL)];
  return [hub(pivot, hinge ?? LEFT, 0.7 * thighRadius, STEEL), ...arm(pivot, 0.75 * thighRadius)];
}
