import { vec3 } from 'gl-matrix';
import { clamp, type Vec3 } from '../../rig/math.js';
import type { Bone, Draw, Frame } from './frame.js';
import { thighRadius } from './legs.js';
import type { Loft } from './loft.js';
import {
  AHEAD,
  between,
  block,
  FRAME,
  head,
  hub,
  hull,
  LEFT,
  limb,
  offset,
  SHELL,
  STEEL,
  strut,
  turret,
  UP,
} from './pieces.js';

/** Lengths here are leg lengths. Pivots closer than this are one joint, with no limb between them. */
const SAME_PLACE = 0.01;
/** A root lower than this is a handle on the floor, as exporters add, and not a part of the body. */
const FLOOR_HANDLE_HEIGHT = 0.2;
/** How far from the middle a part may lie and still be a head rather than an arm. */
const MIDLINE = 0.08;

interface Body {
  frame: Frame;
  /** The half-width of a thigh, by which everything else is sized. */
  girth: number;
  hips: Set<Bone>;
  /** Per bone, the length of all the bone that it carries. */
  loads: Map<Bone, number>;
  /** Bones whose pivot is a real place on the body, because their parent reaches it. */
  attached: Set<Bone>;
}

/** Draws every bone that is not part of a leg. */
export function drawBody(frame: Frame, draw: Draw): void {
  const { bones, legs } = frame;
  const hips = new Set(legs.map(({ chain }) => chain[0]));
  const inLegs = new Set(legs.flatMap(({ chain, ankle }) => (ankle ? [chain[0], ankle] : [chain[0]])));
  const girth = legs.length ? thighRadius(legs[0], legs) : 0.1;
  const body: Body = { frame, girth, hips, loads: loadsOf(bones), attached: new Set() };
  for (const bone of bones) {
    if (bone.parent && inLegs.has(bone.parent)) inLegs.add(bone);
    if (inLegs.has(bone) || isHelper(bone, body)) continue;
    const carried = bone.children.filter((child) => hips.has(child) || !inLegs.has(child));
    for (const child of carried) body.attached.add(child);
    draw(bone, ...piecesOf(bone, carried, body));
  }
}

function loadsOf(bones: Bone[]): Map<Bone, number> {
  const loads = new Map<Bone, number>();
  for (const bone of bones.toReversed()) {
    const load = (child: Bone): number => loads.get(child)! + vec3.distance(bone.pivot, child.pivot);
    loads.set(
      bone,
      bone.children.reduce((sum, child) => sum + load(child), 0),
    );
  }
  return loads;
}

/** Armature roots, IK targets, cameras and the like. A rig of nothing else shows its first node. */
function isHelper(bone: Bone, { frame, hips, attached }: Body): boolean {
  const { children, pivot } = bone;
  if (attached.has(bone) || children.some((child) => hips.has(child))) return false;
  if (children.length) return pivot[1] < FLOOR_HANDLE_HEIGHT && (children.length === 1 || hips.size > 0);
  return !bone.hinge && !bone.slide && (hips.size > 0 || attached.size > 0 || bone !== frame.bones.at(-1));
}

function piecesOf(bone: Bone, carried: Bone[], body: Body): Loft[] {
  const { pivot, hinge } = bone;
  const radius = radiusOf(bone, body);
  const reached = carried.filter((child) => vec3.distance(pivot, child.pivot) > SAME_PLACE);
  const isTrunk =
    carried.some((child) => body.hips.has(child)) || (reached.length > 1 && body.loads.get(bone)! > 1);
  if (isTrunk) return trunk(bone, carried, body);
  if (!carried.length) return extremity(bone, body);
  if (hinge && Math.abs(hinge[1]) > 0.9 && reached.length === 1) {
    const [x, y, z] = between(pivot, reached[0].pivot);
    const reach = Math.hypot(x, z);
    if (reach > Math.abs(y)) return [turret(pivot, 0.95 * reach, 0.75 * reach)];
  }
  const limbs = reached.map((child) =>
    limb(pivot, child.pivot, hinge ?? LEFT, reached.length > 1 ? radiusOf(child, body) : radius, SHELL),
  );
  return [hub(pivot, hinge ?? LEFT, 0.9 * radius, STEEL), ...limbs];
}

/** As in a tree, a branch is as thick as what it carries; and a short last bone, like a finger's, is thin. */
function radiusOf(bone: Bone, { girth, loads, attached }: Body): number {
  const own = attached.has(bone) ? vec3.distance(bone.pivot, bone.parent!.pivot) : 1;
  const load = loads.get(bone)! + Math.min(own, 0.3);
  return girth * clamp(Math.min(Math.sqrt(load), 2.5 * load), 0.1, 1.3);
}

/** A hull that spans the places where its children are attached, with a strut to any that stick out. */
function trunk(bone: Bone, carried: Bone[], { girth, attached, hips, frame }: Body): Loft[] {
  const points = [...carried, ...(attached.has(bone) ? [bone] : [])].map(({ pivot }) => pivot);
  const [right, left] = rangeOf(points, 0);
  const [back, front] = rangeOf(points, 2);
  const [lowest, highest] = rangeOf(points, 1);
  const middle = (left + right) / 2;
  const halfSpanOf = (some: Vec3[]): number =>
    some.reduce((most, [x]) => Math.max(most, Math.abs(x - middle)), 0);
  const isOnTop = ([x, y]: Vec3): boolean => Math.abs(x - frame.centre[0]) < MIDLINE && y > lowest + girth;
  // The roof stops at the first thing that stands on it; anything higher gets a mast.
  const roof = Math.min(
    rangeOf(points.filter(isOnTop), 1)[0],
    highest + girth + 0.15 * Math.min(left - right, front - back),
  );
  const belly = Math.max(lowest - (carried.some((child) => hips.has(child)) ? 1.2 * girth : 0), lowest / 2);
  const height = Math.max(roof - belly, 2 * girth);
  const low = halfSpanOf(points.filter(([, y]) => y <= belly + height / 2)) - 0.6 * girth;
  const high = halfSpanOf(points.filter(([, y]) => y > belly + height / 2)) - girth;
  const waist = Math.max(low, 0.5 * high, girth);
  const chest = clamp(high, waist, waist + 0.25 * height);
  const halfDepth = Math.max((front - back) / 2 + girth, 0.55 * chest, 1.3 * girth);
  const base: Vec3 = [middle, belly, (front + back) / 2];
  const struts = points.map((point) => {
    const inside: Vec3 = [
      clamp(point[0], middle - waist / 2, middle + waist / 2),
      clamp(point[1], belly + 0.15 * height, belly + 0.85 * height),
      point[2],
    ];
    return strut(inside, point, 0.5 * girth);
  });
  return [...hull(base, height, waist, chest, halfDepth), ...struts];
}

function rangeOf(points: Vec3[], axis: number): [low: number, high: number] {
  return [
    points.reduce((low, point) => Math.min(low, point[axis]), Infinity),
    points.reduce((high, point) => Math.max(high, point[axis]), -Infinity),
  ];
}

/** A part with no children has no second point to draw to, so its place on the body decides what it is. */
function extremity(bone: Bone, body: Body): Loft[] {
  const { frame, girth, attached, loads } = body;
  const { pivot, parent, hinge, slide } = bone;
  if (!parent || !attached.has(bone)) return head(pivot, 2 * girth);
  const radius = radiusOf(bone, body);
  const direction = between(parent.pivot, pivot);
  const length = vec3.length(direction);
  if (slide) return barrel(pivot, slide[2] < 0 ? between(slide, [0, 0, 0]) : slide, 0.7 * girth);
  if (length < SAME_PLACE) return [];
  const isCentral = Math.abs(pivot[0] - frame.centre[0]) < MIDLINE;
  const isAftOrBelow = Math.max(direction[1], direction[2]) < 0.3 * length;
  if (isCentral && !isAftOrBelow) return head(pivot, Math.min(1.5 * girth, 1.5 * length));
  const isOnTrunk = parent.children.length > 1 && loads.get(parent)! > 1;
  if (isOnTrunk && !isCentral && frame.legs.length <= 2) return arm(bone, girth);
  if (isOnTrunk && pivot[2] > frame.centre[2])
    return [
      hub(pivot, hinge ?? LEFT, 0.7 * girth, STEEL),
      limb(pivot, offset(pivot, AHEAD, 5 * girth), LEFT, 0.8 * girth, SHELL, true),
    ];
  if (hinge && direction[2] > 0.9 * length)
    return [hub(pivot, hinge, 0.6 * girth, STEEL), ...barrel(pivot, AHEAD, 0.45 * girth)];
  return [block(pivot, direction, 3 * radius, 1.5 * radius, FRAME)];
}

function barrel(breech: Vec3, direction: Vec3, radius: number): Loft[] {
  const muzzle = offset(breech, direction, 10 * radius);
  return [
    limb(breech, muzzle, LEFT, radius, STEEL),
    block(muzzle, direction, 1.5 * radius, 0.9 * radius, FRAME),
  ];
}

/** A whole arm in one piece, bent at the elbow; or a shoulder plate, if another part hangs just below. */
function arm({ pivot, parent, hinge }: Bone, girth: number): Loft[] {
  const isPlate = parent!.children.some(
    (other) => other.pivot[1] < pivot[1] && vec3.distance(other.pivot, pivot) < girth,
  );
  if (isPlate) return [block(offset(pivot, UP, -0.5 * girth), UP, 1.4 * girth, 1.25 * girth, SHELL)];
  const elbow = offset(pivot, [0, -1, -0.15], 3 * girth);
  const wrist = offset(elbow, [0, -0.4, 1], 2.4 * girth);
  return [
    hub(pivot, hinge ?? LEFT, 0.7 * girth, STEEL),
    limb(pivot, elbow, LEFT, 0.7 * girth, SHELL),
    hub(elbow, LEFT, 0.55 * girth, STEEL),
    limb(elbow, wrist, LEFT, 0.6 * girth, SHELL),
    block(wrist, between(elbow, wrist), 1.2 * girth, 0.6 * girth, FRAME),
  ];
}
