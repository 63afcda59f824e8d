import { findAnatomy } from '../../src/anatomy/find-anatomy.js';
import { RIG_JSON_CONVENTIONS } from '../../src/formats/rig-json/rig-from-document.js';
import { orderFromRoots } from '../../src/rig/rig.js';

/**
 * A walker and its walk, written from formulas and sharing no code with the gait generator, so that the
 * true speed and contacts are known. It faces +z with its hips 1 high; `scale` multiplies every length.
 */
export const SOUND = {
  legs: 2,
  scale: 1,
  /** Seconds a stride. */
  period: 1.25,
  stride: 0.8,
  duty: 0.62,
  clearance: 0.14,
  bob: 0.015,
  /** Degrees clockwise, and degrees a second. */
  heading: 0,
  turn: 0,
  strides: 1,
  keysPerStride: 60,
  name: 'walk',
  /** How far ahead of the line from hip to ankle the knee is modelled. */
  kneeAhead: 0.26,
  /** Thump into the ground instead of settling on it. */
  thump: false,
  /** Per leg, in the order left front, right front, and so on back. By default neighbours alternate. */
  touchDowns: undefined,
  /** Changes the foot's offset from rest, `[x, y, z]`, given `{ leg, progress, swing, phase }`. */
  moveFoot: undefined,
  /** Changes the solved radians `{ hip, knee, ankle }`, given the same. */
  bendLeg: undefined,
  /** Gives the body's `{ x, y, z, yaw }` at a phase, which the legs do not make up for. */
  moveBody: undefined,
  /** Gives a leg its own duty. */
  dutyOf: undefined,
  /** Gives the meshes that replace a part's mesh, given that and its node. */
  reshape: undefined,
};

const ANKLE_HEIGHT = 0.1;
const HALF_DROP = (1 - ANKLE_HEIGHT) / 2;
const HALF_WIDTH = 0.3;
const PAIR_SPACING = 1.1;
const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

export function formulaWalk(changes = {}) {
  const walk = { ...SOUND, ...changes };
  const pairs = walk.legs / 2;
  const homes = Array.from({ length: walk.legs }, (_, leg) => [
    leg % 2 ? -HALF_WIDTH : HALF_WIDTH,
    ((pairs - 1) / 2 - (leg >> 1)) * PAIR_SPACING,
  ]);
  const touchDowns = walk.touchDowns ?? homes.map((_, leg) => (((leg >> 1) + leg) % 2) / 2);
  const rig = buildRig(walk, homes);
  const clip = buildClip(walk, rig, homes, touchDowns);
  rig.clips.push(clip);
  const anatomy = findAnatomy(rig, { forward: '+z' });
  return { rig, anatomy, clip, touchDowns, speed: (walk.stride * walk.scale) / walk.period };
}

function buildRig({ scale, kneeAhead, reshape }, homes) {
  const rig = {
    format: 'rig-json',
    conventions: RIG_JSON_CONVENTIONS,
    nodes: [],
    order: [],
    joints: [],
    bindings: [],
    meshes: [],
    clips: [],
  };
  const addPart = (name, parent, offset, joints, from, to, halfSize) => {
    const node = rig.nodes.length;
    const translation = offset.map((value) => value * scale);
    rig.nodes.push({ name, parent, translation, rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
    for (const [suffix, kind, axis] of joints) {
      const range = kind === 'rotation' ? Math.PI : 100 * scale;
      const motion = { kind, axis: AXES[axis], pivot: [0, 0, 0], min: -range, max: range, rest: 0 };
      rig.joints.push({ name: `${name}.${suffix}`, node, drive: 'auto', ...motion });
    }
    rig.bindings.push({ node, inverseBind: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
    const mesh = { node, binding: node, ...prism(from, to, halfSize, scale) };
    rig.meshes.push(...(reshape?.(mesh, rig.nodes[node]) ?? [mesh]));
    return node;
  };
  const [pitch, roll, yaw] = [
    ['pitch', 'rotation', 'x'],
    ['roll', 'rotation', 'z'],
    ['yaw', 'rotation', 'y'],
  ];
  const slides = ['x', 'y', 'z'].map((axis) => [axis, 'translation', axis]);
  const halfBody = [HALF_WIDTH + 0.1, homes[0][1] + 0.3];
  const body = addPart('body', -1, [0, 1, 0], [...slides, yaw], [0, 0.6, 0], [0, 0, 0], halfBody);
  const [origin, toKnee, toAnkle] = [
    [0, 0, 0],
    [0, -HALF_DROP, kneeAhead],
    [0, -HALF_DROP, -kneeAhead],
  ];
  homes.forEach(([x, z], leg) => {
    const thigh = addPart(`thigh${leg}`, body, [x, 0, z], [roll, pitch], origin, toKnee, [0.06, 0.06]);
    const shin = addPart(`shin${leg}`, thigh, toKnee, [pitch], origin, toAnkle, [0.04, 0.04]);
    addPart(`foot${leg}`, shin, toAnkle, [pitch, roll, yaw], origin, [0, -ANKLE_HEIGHT, 0], [0.08, 0.12]);
  });
  rig.order = orderFromRoots(rig.nodes, [body]);
  return rig;
}

/** A box with level ends, centred on `top` and `bottom`. */
export function prism(top, bottom, [halfX, halfZ], scale = 1) {
  const corners = [bottom, top].flatMap(([x, y, z]) => [
    ...[x - halfX, y, z - halfZ],
    ...[x + halfX, y, z - halfZ],
    ...[x + halfX, y, z + halfZ],
    ...[x - halfX, y, z + halfZ],
  ]);
  const sides = [0, 1, 2, 3].map((side) => [side, side + 4, ((side + 1) % 4) + 4, (side + 1) % 4]);
  const quads = [[0, 1, 2, 3], [7, 6, 5, 4], ...sides];
  return {
    positions: Float32Array.from(corners, (value) => value * scale),
    indices: Uint32Array.from(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  };
}

function buildClip(walk, rig, homes, touchDowns) {
  const keys = walk.keysPerStride * walk.strides;
  const duration = walk.period * walk.strides;
  const times = Float64Array.from({ length: keys + 1 }, (_, key) => (key / keys) * duration);
  const poses = Array.from({ length: keys + 1 }, (_, key) => {
    const phase = key / walk.keysPerStride;
    const drop = walk.bob * (1 + Math.cos(4 * Math.PI * (phase - touchDowns[0] - 0.06)));
    const { x = 0, y = 0, z = 0, yaw = 0 } = walk.moveBody?.(key / keys) ?? {};
    const legs = homes.flatMap((home, leg) => poseLeg(walk, home, leg, phase, touchDowns[leg], drop));
    return [x * walk.scale, (y - drop) * walk.scale, z * walk.scale, yaw, ...legs];
  });
  const tracks = rig.joints.map((_, target) => {
    const values = Float64Array.from(poses, (pose) => pose[target]);
    return { kind: 'joint', target, interpolation: 'linear', times, values };
  });
  return { name: walk.name, duration, looping: true, autoPlay: false, tracks };
}

/** The leg's joint values, in the order in which `buildRig` lists them. */
function poseLeg(walk, home, leg, phase, touchDown, drop) {
  const duty = walk.dutyOf?.(leg) ?? walk.duty;
  const progress = (((phase - touchDown) % 1) + 1) % 1;
  const swing = Math.max(0, (progress - duty) / (1 - duty));
  const eased = swing ** 3 * (10 - 15 * swing + 6 * swing ** 2);
  const [x, z, yaw] = carriedByBelt(walk, home, progress - duty / 2 - eased);
  const height = walk.thump && swing > 0.5 ? 1 - (2 * swing - 1) ** 4 : Math.sin(Math.PI * swing) ** 2;
  const moment = { leg, progress, swing, phase };
  const offset = [x, walk.clearance * height, z];
  const [footX, footY, footZ] = walk.moveFoot?.(offset, moment) ?? offset;

  const below = 2 * HALF_DROP - drop - footY;
  const roll = Math.atan2(footX, below);
  const down = Math.hypot(footX, below);
  const bone = Math.hypot(HALF_DROP, walk.kneeAhead);
  const fold = Math.acos(Math.min(1, Math.hypot(down, footZ) / (2 * bone)));
  const extraFold = fold - Math.atan2(walk.kneeAhead, HALF_DROP);
  const hip = -Math.atan2(footZ, down) - extraFold;
  const solved = { hip, knee: 2 * extraFold, ankle: -hip - 2 * extraFold };
  const bent = { ...solved, ...walk.bendLeg?.(solved, moment) };
  return [roll, bent.hip, bent.knee, bent.ankle, -roll, yaw];
}

/** Where a print made at `home` lies from there after `strides` on the belt, and how far it has turned. */
function carriedByBelt({ stride, period, heading, turn }, [homeX, homeZ], strides) {
  const bearing = (heading * Math.PI) / 180;
  const [aheadX, aheadZ] = [-Math.sin(bearing) * stride, Math.cos(bearing) * stride];
  if (turn === 0) return [-aheadX * strides, -aheadZ * strides, 0];
  const perStride = (turn * period * Math.PI) / 180;
  const [armX, armZ] = [homeX + aheadZ / perStride, homeZ - aheadX / perStride];
  const [cos, sin] = [Math.cos(perStride * strides), Math.sin(perStride * strides)];
  return [armX * cos + armZ * sin - armX, armZ * cos - armX * sin - armZ, perStride * strides];
}

/** Stiff legs that swing from the hip, for `bendLeg`. */
export function pendulum(_, { progress }) {
  return { hip: 0.4 * Math.cos(2 * Math.PI * progress), knee: 0, ankle: 0 };
}

/** The same walk with every track changed by `change`. */
export function withTracks(walker, change, clipChanges = {}) {
  const tracks = walker.clip.tracks.map((track) => ({
    ...track,
    ...change(track, walker.rig.joints[track.target]),
  }));
  return { ...walker, clip: { ...walker.clip, tracks, ...clipChanges } };
}
