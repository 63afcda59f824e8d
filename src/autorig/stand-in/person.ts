// Draws the stand-in of a person's skeleton in a person's proportions, however many bones its spine and face have.
import { vec3 } from 'gl-matrix';
import { clamp, lerp, type Vec3 } from '../../math/core.js';
import { highest, maxBy, minBy } from '../../math/series.js';
import { between, UP } from '../../math/vector.js';
import type { BodyBone } from './body-bones.js';
import type { Draw, StandInBone, StandInFrame } from './frame.js';
import type { Loft } from './loft.js';
import { foot, FRAME, head, LEFT, offset, SHELL, strut } from './pieces.js';

export interface Person {
  /** From the pelvis up to the bone that holds the arms. */
  spine: BodyBone[];
  /** From there up to the head. */
  neck: BodyBone[];
  /** Where the arms turn. */
  shoulder: Vec3;
}

/** Lengths here are leg lengths. */
const SHORTEST_ARM = 0.45;
const LOWEST_SHOULDER = 1.25;
/** The head turns about this far above the shoulders. */
const NECK = 0.12;
const HEAD_RADIUS = 0.115;
/** The torso's half-width and half-depth at the hips, the waist, the chest and the shoulders. */
const TORSO = [
  [0.165, 0.11],
  [0.125, 0.09],
  [0.165, 0.12],
  [0.165, 0.095],
];

/** Undefined unless it stands upright on two legs, with two arms and a neck, and turns freely at every joint. */
export function findPerson({ bones, legs, centre }: StandInFrame, members: BodyBone[]): Person | undefined {
  if (legs.length !== 2 || bones.some(({ hinge, slide }) => hinge ?? slide)) return undefined;
  for (const chest of members) {
    const paths = chest.children.filter(({ isHip }) => !isHip).map(longestPath);
    const asideOf = (path: BodyBone[]): number => path[path.length - 1].bone.pivot[0] - centre[0];
    const arms = [1, -1].flatMap(
      (side) => paths.find((path) => side * asideOf(path) > 0.08 && lengthOf(path) > SHORTEST_ARM) ?? [],
    );
    const [left, right] = [1, -1].map((side) =>
      arms.find(({ bone }) => side * (bone.pivot[0] - centre[0]) > 0.1),
    );
    const above = maxBy(
      paths.filter(([first]) => !arms.includes(first)),
      (path) => highest(path, ({ bone }) => bone.pivot[1]),
    );
    if (!left || !right || !above) continue;
    const shoulder = left.bone.pivot;
    if (shoulder[1] < LOWEST_SHOULDER || Math.abs(shoulder[2] - centre[2]) > shoulder[1] - 1)
      return undefined;
    const spine = [chest];
    while (spine[0].parent) spine.unshift(spine[0].parent);
    const joints = above.length > 2 ? above.slice(0, -1) : above;
    const skull = minBy(joints, ({ bone }) => Math.abs(bone.pivot[1] - shoulder[1] - NECK));
    return { spine, neck: above.slice(0, above.indexOf(skull) + 1), shoulder };
  }
  return undefined;
}

function longestPath(first: BodyBone): BodyBone[] {
  const path = [first];
  for (
    let next: BodyBone | undefined;
    (next = maxBy(path[path.length - 1].children, ({ subtreeLength }) => subtreeLength));
  )
    path.push(next);
  return path;
}

function lengthOf(path: BodyBone[]): number {
  return vec3.distance(path[0].bone.pivot, path[path.length - 1].bone.pivot);
}

export function drawPerson({ spine, neck, shoulder }: Person, draw: Draw): void {
  const [bottom, top] = [0.92, shoulder[1] + 0.05];
  const sectionAt = (height: number): number[] => {
    const place = clamp((height - bottom) / (top - bottom), 0, 1) * (TORSO.length - 1);
    const row = Math.min(Math.floor(place), TORSO.length - 2);
    return TORSO[row].map((size, at) => lerp(size, TORSO[row + 1][at], place - row));
  };
  let from = bottom;
  spine.forEach(({ bone }, index) => {
    const next = spine[index + 1]?.bone.pivot ?? neck[0].bone.pivot;
    const to = index + 1 < spine.length ? Math.min(next[1], top) : top;
    if (to < from + 0.01) return;
    const middle = vec3.lerp([0, 0, 0], bone.pivot, next, 0.5);
    // Each section reaches a little into the one below, so that no gap opens as the back bends.
    const heights = [from - 0.03, from, lerp(from, to, 1 / 3), lerp(from, to, 2 / 3), to];
    const rings = heights.map((height, ring): Loft['rings'][number] => {
      const [halfWidth, halfDepth] = sectionAt(height).map((size) => (ring === 0 ? 0.8 * size : size));
      return [height, halfWidth, halfDepth, ring === 0 ? FRAME : SHELL];
    });
    draw(bone, [{ start: [middle[0], 0, middle[2]], direction: UP, across: LEFT, chamfer: 0.5, rings }]);
    from = to;
  });
  neck.forEach(({ bone, parent }) => {
    if (vec3.distance(parent!.bone.pivot, bone.pivot) > 0.01)
      draw(parent!.bone, [strut(parent!.bone.pivot, bone.pivot, 0.045)]);
  });
  const skull = neck[neck.length - 1].bone;
  draw(skull, head(offset(skull.pivot, UP, -0.4 * HEAD_RADIUS), HEAD_RADIUS));
}

/** A foot that bends at the ball, where the skeleton does. False if it has no such joint. */
export function drawShoe(ankle: StandInBone, halfWidth: number, tint: number, draw: Draw): boolean {
  const ball = maxBy(ankle.children, ({ pivot }) => pivot[2]);
  const reach = ball ? between(ankle.pivot, ball.pivot)[2] : 0;
  if (!ball || reach < 0.05 || ball.pivot[1] > 0.1) return false;
  const piece = (x: number, back: number, front: number, height: number): Loft =>
    foot([x, 0, (back + front) / 2], halfWidth, (front - back) / 2, height, tint);
  const [x, , z] = ankle.pivot;
  const tip = Math.max(
    ball.pivot[2] + 0.04,
    highest(ball.children, ({ pivot }) => pivot[2]),
  );
  const sole = piece((x + ball.pivot[0]) / 2, z - 0.35 * reach, ball.pivot[2] + 0.01, 0.07);
  draw(ankle, [sole, strut([x, 0.03, z], [x, Math.max(ankle.pivot[1], 0.08), z], 0.7 * halfWidth)]);
  draw(ball, [piece(ball.pivot[0], ball.pivot[2] - 0.01, tip, 0.045)]);
  return true;
}
