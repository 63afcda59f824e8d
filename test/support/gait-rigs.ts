import { mat4, quat, vec3 } from 'gl-matrix';
import { GLTF_CONVENTIONS } from '../../src/formats/gltf/read.js';
import { RIG_JSON_CONVENTIONS } from '../../src/formats/rig-json/rig-from-document.js';
import { newMat4, toRadians } from '../../src/math/core.js';
import { Pose } from '../../src/rig/pose.js';

const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };
const ANKLE = { at: [0, 0.1, 0], joints: ['x'] };

/**
 * Left legs, as the origins of their parts relative to the ground under the hip; the last is the ankle unless
 * `tip` is given. A joint is an axis, `+` and an axis for a slide, or either with its limits in degrees or units.
 */
export const LEGS = {
  pitch: { parts: [{ at: [0, 1, 0], joints: ['x'] }, { at: [0, 0.55, 0.25], joints: ['x'] }, ANKLE] },
  reverse: { parts: [{ at: [0, 1, 0], joints: ['x'] }, { at: [0, 0.55, -0.25], joints: ['x'] }, ANKLE] },
  roll: upright(['z', 'x'], ['x', 'z']),
  rollLast: upright(['x', 'z'], ['z', 'x']),
  yawRoll: upright(['y', 'z', 'x'], ['x', 'z']),
  rollYaw: upright(['z', 'y', 'x'], ['x', 'z', 'y']),
  gimbal: {
    parts: [
      { at: [0, 1, 0], joints: ['z'] },
      { at: [0.08, 1, 0], joints: ['x'] },
      { at: [0.08, 0.55, 0.25], joints: ['x'] },
      { at: [0.08, 0.12, 0], joints: ['x'] },
      { at: [0.08, 0.08, 0], joints: ['z', 'y'] },
    ],
  },
  straight: { parts: [{ at: [0, 1, 0], joints: ['x'] }, { at: [0, 0.55, 0], joints: ['x'] }, ANKLE] },
  lift: {
    parts: [
      { at: [0, 1, 0], joints: [['+y', -0.2, 0.3], 'x'] },
      { at: [0, 0.55, 0], joints: [['x', -5, 70]] },
      ANKLE,
    ],
  },
  piston: {
    parts: [
      { at: [0, 1, 0], joints: ['z', 'x'] },
      { at: [0, 0.5, 0], joints: [['+y', -0.2, 0.45]] },
      { ...ANKLE, joints: ['x', 'z'] },
    ],
  },
  sprawled: {
    parts: [
      { at: [0, 1, 0], joints: ['y'] },
      { at: [0.25, 1, 0], joints: ['z'] },
      { at: [0.9, 1.4, 0], joints: ['z'] },
    ],
    tip: [1.5, 0, 0],
  },
  hock: zigzag([0, 0.7, 0.2], [0, 0.4, -0.2]),
  long: zigzag([0, 0.8, 0.2], [0, 0.55, -0.15], [0, 0.3, 0.12]),
  twisted: zigzag([0, 0.775, 0.1], [0, 0.55, 0.2], [0, 0.325, 0.1]),
  kneeless: { parts: [{ at: [0, 1, 0], joints: ['x'] }], tip: [0, 0, 0] },
};

function upright(hip, ankle) {
  return {
    parts: [
      { at: [0, 1, 0], joints: hip },
      { at: [0, 0.55, 0.25], joints: ['x'] },
      { ...ANKLE, joints: ankle },
    ],
  };
}

function zigzag(...points) {
  const middle = points.map((at) => ({ at, joints: ['x'] }));
  return { parts: [{ at: [0, 1, 0], joints: ['z', 'x'] }, ...middle, { ...ANKLE, joints: ['x', 'z'] }] };
}

/**
 * A walker of leg length 1 that faces +z, with its anatomy written out by hand. Options:
 * `free` nodes instead of joints; `skewed` bone axes (on joints: mounts and rest values); a `rootScale` that the
 * bones undo; `detached` feet; `stagger`, how far the left foot stands ahead; `stiff`, no body joints;
 * `arms`, the direction in which the left one points.
 */
export function buildWalker(design, options = {}) {
  const { pairs = 1, free = false, skewed = false, rootScale = [1, 1, 1], detached = false } = options;
  const { stagger = 0, stiff = false, arms, legCount = 2 * pairs } = options;
  const rig = {
    format: free ? 'glb' : 'rig-json',
    conventions: free ? GLTF_CONVENTIONS : RIG_JSON_CONVENTIONS,
    nodes: [],
    order: [],
    joints: [],
    bindings: [],
    meshes: [],
    clips: [],
  };
  const worlds = [];

  function add(name, parent, origin, joints = []) {
    const node = rig.nodes.length;
    const parentWorld = worlds[parent] ?? newMat4();
    const translation = vec3.transformMat4([], origin, mat4.invert([], parentWorld));
    const rotation =
      skewed && free ? quat.fromEuler([], 47 * node, 111 * node + 20, 73 * node) : [0, 0, 0, 1];
    const scale = parent < 0 ? rootScale : [1, 1, 1];
    rig.nodes.push({ name, parent, translation, rotation, scale });
    rig.order.push(node);
    worlds.push(
      mat4.multiply([], parentWorld, mat4.fromRotationTranslationScale([], rotation, translation, scale)),
    );
    for (const joint of free ? [] : joints) {
      const [code, low = -120, high = 120] = [joint].flat();
      const slides = code.length > 1;
      const axis = AXES[code.at(-1)];
      const rest = skewed && !slides ? 0.4 : 0;
      const [min, max] = [low, high].map((limit) => rest + (slides ? limit : toRadians(limit)));
      const mount = rest ? mat4.fromRotation([], -rest, axis) : undefined;
      const kind = slides ? 'translation' : 'rotation';
      rig.joints.push({
        name: `${name}_${code}`,
        node,
        kind,
        axis,
        pivot: [0, 0, 0],
        min,
        max,
        rest,
        mount,
        drive: 'auto',
      });
    }
    return node;
  }

  const root = add('root', -1, [0, 0, 0]);
  const body = add('body', root, [0, 1.05, 0], stiff ? [] : [['+y', -0.3, 0.1], 'y', 'x']);
  const torso = add('torso', body, [0, 1.2, 0], ['y']);
  add('top', torso, [0, 1.8, 0]);
  for (const side of arms ? [1, -1] : []) {
    [0, 0.3, 0.58, 0.7].reduce((parent, distance, index) => {
      const [x, y, z] = vec3.scaleAndAdd([], [0.22, 1.55, 0], arms, distance);
      return add(`limb${index}_${side}`, parent, [side * x, y, z], ['x']);
    }, torso);
  }

  const legs = Array.from({ length: legCount }, (_, index) => {
    const pair = index >> 1;
    const side = index % 2 ? -1 : 1;
    const place = ([x, y, z]) => [
      side * (0.25 + x),
      y,
      z + 1.1 * ((pairs - 1) / 2 - pair) + side * stagger * (1 - y),
    ];
    const nodes = [];
    design.parts.forEach(({ at, joints }, part) => {
      const isLoose = detached && part === design.parts.length - 1;
      nodes.push(add(`part${part}_${index}`, isLoose ? root : (nodes.at(-1) ?? body), place(at), joints));
    });
    const foot = nodes.at(-1);
    const [x, , z] = place(design.tip ?? design.parts.at(-1).at);
    const corners = design.tip
      ? [[0, 0]]
      : [
          [-0.05, -0.06],
          [0.05, -0.06],
          [-0.05, 0.14],
          [0.05, 0.14],
        ];
    const sole = {
      positions: Float32Array.from(corners.flatMap(([across, ahead]) => [x + across, 0, z + ahead])),
      binding: {
        bindings: new Uint16Array(4 * corners.length),
        weights: Float32Array.from(corners.flatMap(() => [1, 0, 0, 0])),
      },
      bindings: [{ node: foot, inverseBind: mat4.invert([], worlds[foot]) }],
    };
    const end = pairs === 1 ? '' : pairs === 2 ? 'FH'[pair] : pair + 1;
    return {
      name: (side > 0 ? 'L' : 'R') + end,
      side: side > 0 ? 'left' : 'right',
      pair,
      chain: design.tip ? nodes : nodes.slice(0, -1),
      ankle: design.tip ? -1 : foot,
      foot,
      hip: place(design.parts[0].at),
      tread: [x, 0, z + (design.tip ? 0 : 0.04)],
      sole,
    };
  });
  const found = {
    foreign: new Set(),
    scenery: [],
    copies: [],
    hasGuessedSoles: rig.meshes.length === 0,
    notes: [],
  };
  return { rig, anatomy: { legs, body, forward: '+z', ground: 0, legLength: 1, ...found } };
}

/** Where the node called `name` is, at each of `count` phases. */
export function pathOf(rig, clip, name, count = 120) {
  const node = rig.nodes.findIndex((candidate) => candidate.name === name);
  const pose = new Pose(rig);
  return Array.from({ length: count }, (_, step) =>
    pose
      .sample(clip, step / count)
      .updateWorld()
      .world[node].slice(12, 15),
  );
}
