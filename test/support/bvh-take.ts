// Writes BVH takes of a person whose feet are planted by formula, so that speed, turn and stance are known exactly.
import { mat3, quat, vec3 } from 'gl-matrix';

/** Metres and seconds. */
export const PERSON = { thigh: 0.45, ankle: 0.08, hips: 0.92, speed: 1, stride: 1.1, duty: 0.6 };
const HALF_WIDTH = 0.09;
const LIFT = 0.1;
/** Seconds between the points of the path. */
const TICK = 0.005;

export interface TakeOptions {
  seconds?: number;
  fps?: number;
  /** File units to a metre. */
  unit?: number;
  order?: string;
  isZUp?: boolean;
  /** Every bone lies along +x until it is turned, and every joint has position channels. */
  isFolded?: boolean;
  /** The right collarbone lies as the left does until it is turned half round. */
  isMirrored?: boolean;
  hasTPose?: boolean;
  hasFingers?: boolean;
  /** Calls the joints `j0`, `j1` and so on. */
  isNameless?: boolean;
  /** Degrees clockwise from +z, and metres, at the start. */
  heading?: number;
  start?: [x: number, z: number];
  /** Metres, and degrees clockwise, a second. */
  speedAt?(time: number): number;
  turnAt?(time: number): number;
}

function jointsOf(hasFingers) {
  const joints = [];
  const chain = (parent, ...links) =>
    links.reduce((above, [name, ...offset]) => joints.push({ name, parent: above, offset }) - 1, parent);
  const hips = chain(-1, ['Hips', 0, 0, 0]);
  const { thigh, ankle } = PERSON;
  const sides = Object.entries({ Left: 1, Right: -1 });
  for (const [side, x] of sides)
    chain(
      hips,
      [`${side}Thigh`, x * HALF_WIDTH, 0, 0],
      [`${side}Shin`, 0, -thigh, 0],
      [`${side}Foot`, 0, -thigh, 0],
      [`${side}Toe`, 0, -ankle, 0.13],
      ['End', 0, 0, 0.06],
    );
  const chest = chain(hips, ['Spine', 0, 0.1, 0], ['Spine1', 0, 0.15, 0], ['Chest', 0, 0.15, 0]);
  chain(chest, ['Neck', 0, 0.14, 0], ['Head', 0, 0.09, 0], ['End', 0, 0.18, 0]);
  for (const [side, x] of sides) {
    const hand = chain(
      chest,
      [`${side}Collar`, x * 0.04, 0.09, 0],
      [`${side}Arm`, x * 0.14, 0, 0],
      [`${side}Elbow`, x * 0.28, 0, 0],
      [`${side}Hand`, x * 0.25, 0, 0],
    );
    for (let finger = 0; finger < (hasFingers ? 5 : 0); finger++) {
      const name = `${side}Finger${finger}`;
      const links = [1, 2, 3].map((link) => [`${name}_${link}`, x * 0.025, 0, 0]);
      chain(hand, [name, x * 0.06, 0, 0.02 * (finger - 2)], ...links, ['End', x * 0.02, 0, 0]);
    }
    if (!hasFingers) chain(hand, ['End', x * 0.15, 0, 0]);
  }
  return joints;
}

const about = (axis, radians) => quat.setAxisAngle([], axis, radians);
const product = (...turns) => turns.reduce((total, turn) => quat.multiply([], total, turn));
const inverse = (turn) => quat.conjugate([], turn);
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Gives the place of the hips over the floor, and their rotation, at any time. */
function pathOf({ seconds, heading = 0, start = [0, 0], speedAt = () => PERSON.speed, turnAt = () => 0 }) {
  const points = [[start[0], start[1], (-heading * Math.PI) / 180]];
  for (let time = 0; time < seconds + 2; time += TICK) {
    const [x, z, yaw] = points.at(-1);
    const step = speedAt(time) * TICK;
    points.push([
      x + step * Math.sin(yaw),
      z + step * Math.cos(yaw),
      yaw - (turnAt(time) * TICK * Math.PI) / 180,
    ]);
  }
  return (time) => {
    const tick = Math.max(0, Math.floor(time / TICK));
    const [x, z, yaw] = vec3.lerp([], points[tick], points[tick + 1], time / TICK - tick);
    return { place: [x, 0, z], turn: about(Y, yaw) };
  };
}

/** Rotations in model space, by name. A joint that has none goes with its parent. */
function poseAt(path, time) {
  const { thigh, ankle, hips, stride, duty } = PERSON;
  const { place, turn } = path(time);
  const turns = { Hips: turn };
  for (const [side, x, lag] of [
    ['Left', 1, 0],
    ['Right', -1, 0.5],
  ]) {
    const cycle = Math.floor(time / stride + lag);
    const swing = Math.max(0, (time / stride + lag - cycle - duty) / (1 - duty));
    const eased = (1 - Math.cos(Math.PI * swing)) / 2;
    const beside = (at) => vec3.add([], at.place, vec3.transformQuat([], [x * HALF_WIDTH, 0, 0], at.turn));
    const [from, to] = [cycle, cycle + 1].map((count) => path((count - lag + duty / 2) * stride));
    const foot = vec3.lerp([], beside(from), beside(to), eased);
    foot[1] = ankle - hips + Math.min(LIFT, vec3.distance(from.place, to.place)) * Math.sin(Math.PI * swing);
    const line = vec3.transformQuat([], vec3.subtract([], foot, beside({ place, turn })), inverse(turn));
    const bend = Math.acos(Math.min(1, vec3.length(line) / (2 * thigh)));
    const aim = product(
      turn,
      about(Z, Math.atan2(line[0], -line[1])),
      about(X, -Math.asin(line[2] / vec3.length(line))),
    );
    turns[`${side}Thigh`] = product(aim, about(X, -bend));
    turns[`${side}Shin`] = product(aim, about(X, bend));
    turns[`${side}Foot`] = quat.slerp([], from.turn, to.turn, eased);
    turns[`${side}Arm`] = product(turn, about(X, line[2]), about(Z, -x * 1.35));
    for (let finger = 0; finger < 5; finger++)
      turns[`${side}Finger${finger}`] = product(turns[`${side}Arm`], about(Z, 0.2 * Math.sin(time + finger)));
  }
  return { place: [place[0], hips, place[2]], turns };
}

/** Degrees about the axes of `order`, of which the first is outermost. */
function eulerOf(rotation, order) {
  const [i, j, k] = [...order].map((axis) => 'XYZ'.indexOf(axis));
  const matrix = mat3.fromQuat([], rotation);
  const at = (row, column) => matrix[3 * column + row];
  const sign = (j - i + 3) % 3 === 1 ? 1 : -1;
  const outer = Math.atan2(-sign * at(j, k), at(k, k));
  const [cos, sin] = [Math.cos(outer), sign * Math.sin(outer)];
  const middle = Math.atan2(sign * at(i, k), Math.hypot(at(i, i), at(i, j)));
  const inner = Math.atan2(sign * (cos * at(j, i) + sin * at(k, i)), cos * at(j, j) + sin * at(k, j));
  return [outer, middle, inner].map((radians) => (radians * 180) / Math.PI);
}

export function bvhTake(options: TakeOptions = {}): string {
  const {
    seconds = 6,
    fps = 30,
    unit = 100,
    order = 'ZXY',
    isZUp,
    isFolded,
    isMirrored,
    hasTPose,
    hasFingers,
    isNameless,
  } = options;
  const joints = jointsOf(hasFingers);
  const path = pathOf({ ...options, seconds });
  const laid = about(X, isZUp ? Math.PI / 2 : 0);
  // From each joint's axes in the file to those of the standing person.
  const axes = joints.map((_, index) => {
    const child = joints.findLast(({ parent }) => parent === index);
    if (isMirrored && joints[index].name === 'RightCollar') return about(Z, Math.PI);
    return isFolded && child ? quat.rotationTo([], X, vec3.normalize([], child.offset)) : inverse(laid);
  });
  const text = (values) => values.map((value) => value.toFixed(4)).join(' ');
  const scaled = (vector, turn) => text(vec3.transformQuat([], vector, turn).map((part) => part * unit));
  const offsets = joints.map(({ offset, parent }) => scaled(offset, inverse(axes[parent] ?? laid)));
  const label = (index) => (isNameless ? `j${index}` : joints[index].name);
  const describe = (index) => {
    const { name, parent } = joints[index];
    if (name === 'End') return `End Site\n{\nOFFSET ${offsets[index]}\n}\n`;
    const positions = parent < 0 || isFolded ? '6 Xposition Yposition Zposition' : '3';
    const channels = `CHANNELS ${positions} ${[...order].map((axis) => `${axis}rotation`).join(' ')}`;
    const children = joints.map((joint, child) => (joint.parent === index ? describe(child) : '')).join('');
    return `${parent < 0 ? 'ROOT' : 'JOINT'} ${label(index)}\n{\nOFFSET ${offsets[index]}\n${channels}\n${children}}\n`;
  };
  const row = ({ place, turns }) => {
    const posed = [];
    const words = joints.flatMap(({ name, parent }, index) => {
      if (name === 'End') return [];
      posed[index] = turns[name] ?? posed[parent] ?? [0, 0, 0, 1];
      const above = parent < 0 ? laid : inverse(product(posed[parent], axes[parent]));
      const angles = text(eulerOf(product(above, posed[index], axes[index]), order));
      return parent < 0 ? [scaled(place, laid), angles] : isFolded ? [offsets[index], angles] : [angles];
    });
    return words.join(' ');
  };
  const rows = Array.from({ length: Math.round(seconds * fps) + 1 }, (_, frame) =>
    row(poseAt(path, frame / fps)),
  );
  if (hasTPose) rows.unshift(row({ place: [0, 1, 0], turns: {} }));
  return `HIERARCHY\n${describe(0)}MOTION\nFrames: ${rows.length}\nFrame Time: ${(1 / fps).toFixed(7)}\n${rows.join('\n')}\n`;
}
