// Pairs the parts of two bodies by role.
import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { clamp, lerp, newQuat, newVec3, toRadians, type Quat, type Vec3 } from '../math/core.js';
import { productOf, shortestArc } from '../math/rotation.js';
import { mean, sum } from '../math/series.js';
import { angleAbout, between, centroidOf, cross, unit, UP } from '../math/vector.js';
import { isWithin } from '../rig/rig.js';
import { alignLimb, DOWN, limbOf, spanOf, type Limb } from './align.js';
import { bearingOf } from './bearing.js';
import type { Corrections } from './clip-map.js';
import { looseParts, rolesOf, type Arm, type Roles } from './roles.js';
import { Space } from './space.js';

/** How a node of the rig turns: in model space, as `source` has turned from its standing pose. */
export interface Link {
  role: string;
  source: number;
  /** Where chains differ in length: a second node of the source, and the share of the rotation that is its. */
  blend?: [node: number, share: number];
  /** Turns the node at rest to lie as the source's does. */
  align?: Quat;
  /** Holds an arm clear of a wider body: a further rotation, which goes round with the source's `chest`. */
  clear?: { rotation: Quat; chest: number };
}

export interface Pairing {
  source: Character;
  target: Character;
  space: Space;
  /** The rig's. Its link moves the whole trunk. */
  pelvis: number;
  /** By node of the rig. */
  links: Map<number, Link>;
  /** Nodes of the rig that must go with a part that they do not hang from, and that part. Carriers come first. */
  carried: Map<number, number>;
  /** For each leg of the rig, the source's. */
  legs: Leg[];
  /** Whether both stand on a person's legs, so that the rig's can take the very angles of the source's. */
  isAlike: boolean;
}

/** Leg lengths from the midline, within which a node is of the trunk. */
const MIDLINE = 0.03;
/** Rigs that stand alike differ by this much in where they put the head. Beyond the second, it is a bird or a dinosaur. */
const [SAME_LEAN, MOST_LEAN] = [3, 35].map(toRadians);
const FINGER = /Thumb|Index|Middle|Ring|Little/;

/** The two must have as many legs. */
export function pairByRole(source: Character, target: Character, corrections: Corrections): Pairing {
  const isAlike = [source, target].every(hasHumanLegs) && target.rig.joints.length === 0;
  const lengthOf = ({ legs, legLength }: Character): number =>
    isAlike ? sum(legs, ({ segments }) => sum(segments, ({ span }) => vec3.length(span))) : legLength;
  const space = new Space(source, target, lengthOf(target) / lengthOf(source));
  const [from, to] = [source, target].map(rolesOf);
  const legs = pairLegs(source, target, corrections);
  const carried = looseParts(target, to);
  const pairing: Pairing = {
    source,
    target,
    space,
    pelvis: to.pelvis,
    links: new Map(),
    carried,
    legs,
    isAlike,
  };

  const chest = from.back.at(-1) ?? from.pelvis;
  // A body of one piece stands for both the pelvis and the chest.
  const blend: Link['blend'] = to.back.length === 0 ? [chest, 0.5] : undefined;
  pairing.links.set(to.pelvis, { role: 'pelvis', source: from.pelvis, blend });
  linkChain(pairing, 'spine', from.pelvis, from.back, to.back);
  linkChain(pairing, 'neck', chest, from.neck, to.neck);
  const head = pairing.links.get(to.neck.at(-1) ?? NaN);
  if (head) head.role = 'head';
  linkChain(pairing, 'tail', from.pelvis, from.tail, to.tail);
  for (const side of to.arms.keys()) linkArm(pairing, from, to, side);
  if (legs.length === 2) lean(pairing, from, to);
  untwist(pairing, [to.pelvis, ...to.back, ...to.neck, ...to.tail]);
  target.legs.forEach((leg, index) => linkLeg(pairing, legs[index], leg));
  for (const [node, other] of corrections) correct(pairing, other, node);
  return pairing;
}

function hasHumanLegs({ legs, forward }: Character): boolean {
  return (
    legs.length === 2 &&
    legs.every(
      ({ bones, segments, ankle, isSprawled, poleVector }) =>
        bones.length === 2 &&
        segments.length === 2 &&
        ankle >= 0 &&
        !isSprawled &&
        vec3.dot(poleVector, AXIS_VECTORS[forward]) > 0,
    )
  );
}

/** Legs come front pair first, left before right. To correct any bone of a leg gives it that whole leg. */
function pairLegs(source: Character, target: Character, corrections: Corrections): Leg[] {
  const legAt = ({ rig, legs }: Character, node: number): number =>
    legs.findIndex(({ chain, ankle }) => [chain[0], ankle].some((top) => isWithin(rig.nodes, node, top)));
  const legs = [...source.legs];
  for (const [node, other] of corrections) {
    const [to, from] = [legAt(target, node), legs.indexOf(source.legs[legAt(source, other)])];
    if (to >= 0 && from >= 0) [legs[to], legs[from]] = [legs[from], legs[to]];
  }
  return legs;
}

/** The ends turn alike, and the bend between them is shared out. `base` is what the source's chain hangs from. */
function linkChain({ links }: Pairing, role: string, base: number, from: number[], to: number[]): void {
  if (from.length === 0) return;
  to.forEach((node, index) => {
    const along = ((index + 1) * from.length) / to.length;
    const next = Math.ceil(along);
    links.set(node, { role, source: from[next - 1], blend: [from[next - 2] ?? base, next - along] });
  });
}

function linkArm({ source, target, space, links }: Pairing, from: Roles, to: Roles, side: number): void {
  const [arm, own] = [from.arms.at(side), to.arms[side]];
  const [name, sign] = side === 0 ? ['left', 1] : ['right', -1];
  const outward = vec3.scale(newVec3(), space.left, sign);
  const usual = cross(DOWN, space.forward);
  const limb = armAtRest(target, own, usual, (vector) => vector);
  const chest = from.back.at(-1) ?? from.pelvis;
  if (!arm) {
    // With no arm to follow, one that rests in a T-pose still comes down.
    const { direction, hanging } = own.found ?? {};
    const align = direction && hanging && shortestArc(newQuat(), direction, hanging);
    if (align) links.set(own.bones[0], { role: `${name} arm`, source: chest, align });
    return;
  }
  const aligns = alignLimb(
    limb,
    armAtRest(source, arm, usual, (vector) => space.vector(vector)),
  );
  const spreadOf = ({ found }: Arm, out: (vector: Vec3) => Vec3): number =>
    found && !found.isCarrying
      ? Math.asin(clamp(vec3.dot(out(found.hanging ?? found.direction), outward), 0, 1))
      : 0;
  const wider = spreadOf(own, (vector) => vector) - spreadOf(arm, (vector) => space.vector(vector));
  const rotation = quat.setAxisAngle(newQuat(), unit(cross(DOWN, outward)), Math.max(0, wider));
  const link = (node: number, other: number | undefined, part: string, align?: Quat): void => {
    if (other !== undefined)
      links.set(node, { role: `${name} ${part}`, source: other, align, clear: align && { rotation, chest } });
  };
  if (own.collar !== undefined && !links.has(own.collar)) link(own.collar, arm.collar, 'shoulder');
  link(own.bones[0], arm.bones[0], 'arm', aligns[0]);
  if (own.bones.length === 1) return;
  link(own.bones[1], arm.bones.at(1) ?? arm.bones[0], 'forearm', aligns[1]);
  if (own.bones.length === 2) return;
  link(own.bones[2], arm.bones.at(2), 'hand', aligns[1]);
  for (const [bone, node] of Object.entries(target.rig.humanoid ?? {})) {
    if (bone.startsWith(name) && FINGER.test(bone))
      link(node, source.rig.humanoid?.[bone], 'finger', aligns[1]);
  }
}

/** A source may rest as it runs, or with its spine laid out any way, so its lean is not all among its rotations. */
function lean({ source, target, space, links }: Pairing, from: Roles, to: Roles): void {
  const leanOf = ({ rest, legs }: Character, { neck }: Roles, out: (vector: Vec3) => Vec3): number => {
    const hips = centroidOf(legs.map(({ hip }) => hip));
    return neck.length > 0 ? angleAbout(space.left, UP, out(between(hips, rest.origin(neck.at(-1)!)))) : 0;
  };
  const [theirs, own] = [
    leanOf(source, from, (vector) => space.vector(vector)),
    leanOf(target, to, (vector) => vector),
  ];
  if (Math.max(Math.abs(theirs), Math.abs(own)) > MOST_LEAN) return;
  const beyond = theirs - clamp(theirs, -SAME_LEAN, SAME_LEAN + Math.max(0, own));
  const align = quat.setAxisAngle(newQuat(), space.left, beyond);
  for (const link of [to.pelvis, ...to.back].flatMap((node) => links.get(node) ?? [])) link.align = align;
}

/** Either may rest with its trunk twisted. */
function untwist({ source, target, links }: Pairing, trunk: number[]): void {
  const [theirs, own] = [source, target].map(bearingOf);
  for (const node of trunk) {
    const link = links.get(node);
    if (!link) continue;
    const [other, share] = link.blend ?? [link.source, 0];
    const twist = lerp(theirs.twistOf(link.source), theirs.twistOf(other), share) - own.twistOf(node);
    link.align = productOf(link.align ?? newQuat(), quat.setAxisAngle(newQuat(), UP, twist));
  }
}

function armAtRest(
  character: Character,
  { bones, found }: Arm,
  usual: Vec3,
  out: (vector: Vec3) => Vec3,
): Limb {
  // A cannon or a claw is held as it was built, and only swings.
  if (found?.isCarrying && (bones.length === 1 || character.rig.joints.length > 0))
    return limbOf(DOWN, DOWN, usual);
  const [upper, lower] = bones
    .slice(0, 2)
    .map((node, bone) => out(spanOf(character, node, bones.at(bone + 1))));
  return limbOf(upper, lower && vec3.length(lower) > 0 ? lower : upper, usual);
}

/** IK has the last word on a leg. The links give it its start, and the foot its rotation. */
function linkLeg({ source, target, space, links, isAlike }: Pairing, from: Leg, to: Leg): void {
  const role = `leg ${to.name}`;
  const limb = ({ segments }: Leg, out: (vector: Vec3) => Vec3): Limb =>
    limbOf(out(segments[0].span), out(segments[1].span), space.left);
  const aligns = isAlike
    ? alignLimb(
        limb(to, (vector) => vector),
        limb(from, (vector) => space.vector(vector)),
      )
    : [];
  to.bones.forEach((node, bone) => {
    const along = Math.round((bone * (from.bones.length - 1)) / (to.bones.length - 1 || 1));
    links.set(node, { role, source: from.bones[along], align: aligns[bone] });
  });
  if (to.ankle < 0 || from.ankle < 0) return;
  // Feet that rest turned out would otherwise walk turned in, or the other way about.
  const toes = [toesOf(target, to), space.vector(toesOf(source, from))];
  const pointsAhead = toes.every((way) => vec3.dot(unit(way), space.forward) > 0.5);
  const align = isAlike && pointsAhead ? shortestArc(newQuat(), toes[0], toes[1]) : undefined;
  const foot = (source.rig.joints.length > 0 && from.ankleNodes.at(-1)) || from.ankle;
  links.set(to.ankle, { role: `foot ${to.name}`, source: foot, align });
  if (to.toe >= 0 && from.toe >= 0) links.set(to.toe, { role: `toe ${to.name}`, source: from.toe, align });
}

/** The level way from the ankle to the front of the foot; zero for a foot too short to show one. */
function toesOf({ rest, legLength }: Character, { ankle, toe, tread }: Leg): Vec3 {
  const [x, , z] = between(rest.origin(ankle), toe >= 0 ? rest.origin(toe) : tread);
  return Math.hypot(x, z) > MIDLINE * legLength ? [x, 0, z] : newVec3();
}

function correct({ source, target, space, links }: Pairing, other: number, node: number): void {
  const known = links.get(node);
  if (other < 0) return void links.delete(node);
  if (known?.source === other) return void links.set(node, { ...known, blend: undefined });
  const { rest, legs, legLength } = target;
  const aside = mean(legs, ({ hip }) => vec3.dot(between(hip, rest.origin(node)), space.left));
  const isLimb =
    Math.abs(aside) > MIDLINE * legLength && !legs.some(({ ankle, toe }) => [ankle, toe].includes(node));
  const align = isLimb
    ? shortestArc(newQuat(), spanOf(target, node), space.vector(spanOf(source, other)))
    : undefined;
  links.set(node, { role: known?.role ?? 'other', source: other, align });
}
