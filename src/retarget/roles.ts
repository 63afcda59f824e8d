// Says which node plays which part above the legs: by the file's humanoid map, or else by its anatomy.
import { vec3 } from 'gl-matrix';
import type { ArmChain } from '../anatomy/anatomy.js';
import { lowestAbove } from '../anatomy/body.js';
import { findUpperBody } from '../anatomy/upper-body.js';
import type { Character } from '../character/character.js';
import { legRootsOf } from '../character/trunk-nodes.js';
import { isMoving } from '../clip/keys.js';
import { newVec3 } from '../math/core.js';
import { highest, lowest, maxBy } from '../math/series.js';
import { ORIGIN } from '../math/vector.js';
import { isWithin, nodeOf, withAncestors, type Rig } from '../rig/rig.js';
import { spanOf } from './align.js';

/** Each chain runs outward from the pelvis, and may be empty. */
export interface Roles {
  /** What the last pair of legs hangs from; -1 for the model itself. */
  pelvis: number;
  /** Up to where the arms or the forelegs leave it. */
  back: number[];
  /** It ends with the head. */
  neck: number[];
  tail: number[];
  /** Left and right, or none. */
  arms: Arm[];
}

export interface Arm {
  collar?: number;
  /** The upper arm, the forearm and the hand, as far as it has them. */
  bones: number[];
  /** How it lies at rest, if anatomy found the same arm. */
  found?: ArmChain;
}

const HEAD = /head(?!.*(end|top|nub))/i;
/** Of the upper arm: a nearer node below the elbow is a twist bone, and no wrist. */
const SHORTEST_FOREARM = 0.53;
/** Leg lengths. */
const AT_WRIST = 0.08;

export function rolesOf(given: Character): Roles {
  const character = withTorso(given);
  const { rig, rest, legs, upperBody } = character;
  const hips = legs.map(({ chain }) => chain[0]);
  const pelvis = commonAncestor(rig, hips.slice(-2));
  const arms = armsOf(character);
  const fixed = withAncestors(rig, [pelvis]);
  const head = rig.humanoid?.head ?? headOf(character);
  const limbs = legs.length > 2 ? hips.slice(0, 2) : arms.map(({ bones }) => bones[0]);
  const chest = commonAncestor(rig, limbs);
  const above = (node: number): number[] => rest.path(-1, node).filter((each) => !fixed.has(each));
  const column = above(head);
  // Where the arms hang elsewhere, a biped's back is what lies below them.
  const height = lowest(limbs, (limb) => rest.origin(limb)[1]);
  const back =
    column.includes(chest) || legs.length > 2 || (column.length === 0 && limbs.length > 0)
      ? above(chest)
      : column.filter((node) => node !== head && rest.origin(node)[1] < height);
  const neck = column.filter((node) => !back.includes(node));
  const tail = upperBody.tail.filter((node) => !column.includes(node));
  return { pelvis, back, neck, tail, arms };
}

/** Arms that hang beside the chest, and what hangs from a hand's IK control: each with the part that it goes with. */
export function looseParts(character: Character, { arms, back }: Roles): Map<number, number> {
  const { rig, rest, legLength, foreign } = character;
  const { nodes, order } = rig;
  const loose = new Map<number, number>();
  if (rig.joints.length > 0) return loose;
  const chest = back.at(-1);
  const shown = shownOf(character);
  const tops = arms.map(({ collar, bones }) => collar ?? bones[0]);
  const holders = withAncestors(rig, [...tops, ...back, ...legRootsOf(character)]);
  const isFree = (node: number): boolean =>
    !holders.has(node) &&
    ![...tops, ...legRootsOf(character), ...loose.keys()].some((top) => isWithin(nodes, node, top));
  for (const top of tops) if (chest !== undefined && !isWithin(nodes, top, chest)) loose.set(top, chest);
  for (const { bones } of arms.filter((arm) => arm.bones.length > 1)) {
    const last = bones[bones.length - 1];
    const wrist = vec3.add(newVec3(), rest.origin(last), bones.length > 2 ? ORIGIN : spanOf(character, last));
    for (const node of order) {
      const isAtWrist = vec3.distance(rest.origin(node), wrist) < AT_WRIST * legLength;
      if (isAtWrist && shown.has(node) && !foreign.has(node) && isFree(node)) loose.set(node, last);
    }
  }
  return loose;
}

/** The nodes that move any geometry. */
function shownOf({ rig, nodePoints }: Character): Set<number> {
  return withAncestors(
    rig,
    rig.order.filter((node) => nodePoints[node].length > 0),
  );
}

/** Some rigs hang the spine beside the pelvis instead of from it, where anatomy does not look. */
function withTorso(character: Character): Character {
  const { rig, rest, body, legs, upperBody, nodePoints, hasGuessedSoles } = character;
  const isBare = [upperBody.back, upperBody.neck, upperBody.arms].every(({ length }) => length === 0);
  if (!isBare || legs.length !== 2 || body < 0) return character;
  const wider = { ...character, body: rest.parent(body) };
  const standing = { ...rig, meshes: hasGuessedSoles ? [] : rig.meshes };
  return withTorso({ ...wider, upperBody: findUpperBody(standing, rest, wider, nodePoints) });
}

function commonAncestor({ nodes }: Rig, limbs: number[]): number {
  return lowestAbove(nodes, nodes[limbs[0]]?.parent ?? -1, limbs);
}

/** Anatomy's neck runs on into a hat, an eye or a jaw, which must not turn against the head. */
function headOf(character: Character): number {
  const { rig, rest, legs, body, upperBody, nodePoints } = character;
  const { nodes, order, clips } = rig;
  const column = [...upperBody.back, ...upperBody.neck];
  const carriers = withAncestors(
    rig,
    legs.map(({ chain }) => chain[0]),
  );
  const shown = shownOf(character);
  const parts = [...column, ...order.filter((node) => shown.has(node) && isWithin(nodes, node, body))];
  const called = (name: RegExp): number | undefined =>
    parts.find((node) => name.test(nodes[node].name) && !carriers.has(node));
  // A head that is sunk between the shoulders may be skinned to the neck alone.
  const named = called(HEAD) ?? (upperBody.neck.length === 0 ? called(/neck/i) : undefined);
  if (named !== undefined) return named;
  const neck = upperBody.neck.length > 0 ? upperBody.neck : column;
  const turns = (node: number): boolean =>
    clips.some(({ tracks }) => tracks.some((track) => nodeOf(rig, track) === node && isMoving(track)));
  const sizeOf = (node: number): number =>
    highest(nodePoints[node], (point) => vec3.distance(point, rest.origin(node)));
  const largest = maxBy(neck, sizeOf) ?? neck.at(-1) ?? -1;
  return neck.slice(neck.indexOf(largest)).findLast(turns) ?? largest;
}

function armsOf(character: Character): Arm[] {
  const { rig, legs, upperBody } = character;
  const { humanoid = {} } = rig;
  const mapped = ['left', 'right'].map((side): Arm => {
    const bones = ['UpperArm', 'LowerArm', 'Hand'].flatMap((bone) => humanoid[side + bone] ?? []);
    const found = upperBody.arms.find(({ shoulder }) => shoulder === bones[0]);
    return { collar: humanoid[`${side}Shoulder`], bones, found };
  });
  if (legs.length === 2 && mapped.every(({ bones }) => bones.length === 3)) return mapped;
  const [left, right] = upperBody.arms;
  return upperBody.arms.map((found) => {
    const { parent } = rig.nodes[found.shoulder];
    const isShared = isWithin(rig.nodes, (found === left ? right : left).shoulder, parent);
    return { collar: isShared || parent < 0 ? undefined : parent, bones: bonesOf(character, found), found };
  });
}

function bonesOf({ rig, rest }: Character, { shoulder, elbow }: ArmChain): number[] {
  if (elbow < 0) return [shoulder];
  const { nodes, order } = rig;
  const fromElbow = (node: number): number => vec3.distance(rest.origin(elbow), rest.origin(node));
  const below = order.filter((node) => node !== elbow && isWithin(nodes, node, elbow));
  const far = below.filter((node) => fromElbow(node) > SHORTEST_FOREARM * fromElbow(shoulder));
  // The hand carries the fingers, where a twist bone or a prop beside it carries nothing.
  const hand = maxBy(far, (node) => below.filter((other) => isWithin(nodes, other, node)).length);
  return hand === undefined ? [shoulder, elbow] : [shoulder, elbow, hand];
}
