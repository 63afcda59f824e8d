import { vec3 } from 'gl-matrix';
import { clamp } from '../../math/core.js';
import { figureOf, type Member } from './figure.js';
import type { Draw, StandInFrame } from './frame.js';
import type { Loft } from './loft.js';
import {
  AHEAD,
  arm,
  barrel,
  between,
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
  UP,
} from './pieces.js';
import { trunk } from './trunk.js';

/** Lengths here are leg lengths. Pivots closer than this are one joint, with no limb between them. */
const SAME_PLACE = 0.01;
/** How far from the middle a part may lie and still be a head or a chest rather than a hand. */
const MIDLINE = 0.08;
/** The least bone that a fork must carry to be a chest or pelvis rather than a face. */
const TRUNK_LOAD = 0.8;
/** A small fork is a head if its branches start to either side, like ears, and no further off than this. */
const EAR_DISTANCE = 0.25;
/** The cosine within which a direction counts as along an axis: about 25°. */
const ALIGNED = 0.9;

/** Draws every bone that is not part of a leg. `girth`, the half-width of a thigh, sizes them all. */
export function drawBody(frame: StandInFrame, girth: number, draw: Draw): void {
  const members = figureOf(frame).filter(({ isHip }) => !isHip);
  const face = foremost(members.filter((member) => couldBeHead(member, frame)));
  const chest = foremost(members.filter((member) => isTrunk(member, frame)));
  for (const member of members) {
    const { bone, children } = member;
    if (member === face) draw(bone, head(bone.pivot, clamp(lengthOf(member), 1.1 * girth, 1.35 * girth)));
    else if (isTrunk(member, frame)) draw(bone, trunk(member, girth, member === chest));
    else draw(bone, children.length ? link(member, girth) : extremity(member, frame, girth));
  }
}

/** The one that is furthest up and ahead. */
function foremost(members: Member[]): Member | undefined {
  const lead = ({ bone }: Member): number => bone.pivot[1] + bone.pivot[2];
  return members.sort((first, second) => lead(second) - lead(first))[0];
}

function isCentral({ bone }: Member, { centre }: StandInFrame): boolean {
  return Math.abs(bone.pivot[0] - centre[0]) < MIDLINE;
}

function lengthOf({ bone, parent }: Member): number {
  return parent ? vec3.distance(parent.bone.pivot, bone.pivot) : 1;
}

function isTrunk(member: Member, frame: StandInFrame): boolean {
  const { children, load } = member;
  const isFork = children.filter((child) => lengthOf(child) > SAME_PLACE).length > 1;
  return children.some(({ isHip }) => isHip) || (isFork && load > TRUNK_LOAD && isCentral(member, frame));
}

function couldBeHead(member: Member, frame: StandInFrame): boolean {
  const { bone, parent, children } = member;
  if (!parent || !isCentral(member, frame)) return false;
  const isEar = (child: Member): boolean =>
    Math.abs(child.bone.pivot[0] - bone.pivot[0]) > 2 * SAME_PLACE && lengthOf(child) < EAR_DISTANCE;
  if (children.length) return children.length > 1 && member.load < TRUNK_LOAD && children.every(isEar);
  const [, rise, advance] = between(parent.bone.pivot, bone.pivot);
  return Math.max(rise, advance) > Math.max(SAME_PLACE, 0.3 * lengthOf(member));
}

/** As in a tree, a branch is as thick as what it carries; and a short last bone, like a finger's, is thin. */
function radiusOf(member: Member, girth: number): number {
  const load = member.load + Math.min(lengthOf(member), 0.3);
  return girth * clamp(Math.min(0.9 * Math.sqrt(load), 2.5 * load), 0.1, 1.2);
}

/** A limb to each child; or a turret, for a part that swings its one child round an upright hinge. */
function link(member: Member, girth: number): Loft[] {
  const { pivot, hinge } = member.bone;
  const radius = radiusOf(member, girth);
  const reached = member.children.filter((child) => lengthOf(child) > SAME_PLACE);
  if (hinge && Math.abs(hinge[1]) > ALIGNED && reached.length === 1) {
    const [x, rise, z] = between(pivot, reached[0].bone.pivot);
    const reach = Math.hypot(x, z);
    if (reach > Math.abs(rise)) return [turret(pivot, reach, 0.8 * reach)];
  }
  const limbs = reached.map((child) =>
    limb(pivot, child.bone.pivot, hinge ?? LEFT, reached.length > 1 ? radiusOf(child, girth) : radius, SHELL),
  );
  // A node that only passes its place on to its children leaves the joint for them to draw.
  return hinge || reached.length ? [hub(pivot, hinge ?? LEFT, 0.85 * radius, STEEL), ...limbs] : [];
}

/** A part with no children has no second point to draw to, so its place on the body decides what it is. */
function extremity(member: Member, frame: StandInFrame, girth: number): Loft[] {
  const { bone, parent } = member;
  const { pivot, hinge, slide } = bone;
  if (!parent) return head(pivot, 2 * girth);
  if (slide) return barrel(pivot, slide[2] < 0 ? between(slide, [0, 0, 0]) : slide, 0.55 * girth);
  if (lengthOf(member) < SAME_PLACE) return [];
  const direction = between(parent.bone.pivot, pivot);
  if (isTrunk(parent, frame) && !isCentral(member, frame)) {
    if (frame.legs.length <= 2) return shoulder(member, girth);
    const prong = limb(pivot, offset(pivot, AHEAD, 5 * girth), LEFT, 0.8 * girth, SHELL, true);
    if (direction[2] > 0) return [hub(pivot, hinge ?? LEFT, 0.7 * girth, STEEL), prong];
  }
  if (hinge && direction[2] > ALIGNED * lengthOf(member)) {
    return [hub(pivot, hinge, 0.45 * girth, STEEL), ...barrel(pivot, AHEAD, 0.33 * girth)];
  }
  const radius = radiusOf(member, girth);
  return [block(pivot, direction, 3.2 * radius, 1.5 * radius, FRAME)];
}

/** A whole arm in one piece; or a shoulder plate, if another part hangs just below. */
function shoulder({ bone: { pivot, hinge }, parent }: Member, girth: number): Loft[] {
  const isPlate = parent!.children.some(
    ({ bone }) => bone.pivot[1] < pivot[1] && vec3.distance(bone.pivot, pivot) < girth,
  );
  if (isPlate) return [block(offset(pivot, UP, -0.4 * girth), UP, 1.5 * girth, 1.35 * girth, STEEL)];
  return [hub(pivot, hinge ?? LEFT, 0.7 * girth, STEEL), ...arm(pivot, 0.75 * girth)];
}
