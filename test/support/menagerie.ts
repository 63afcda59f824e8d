import { buildFigure, frozen, hungFromRoot } from './figures.js';

/** Parts for `buildFigure`. Each body faces +z; what is written once is its left side. */

const ROOT = { name: 'root', at: [0, 0, 0] };

/** Rods through `joints`, given as `name: pivot`, the last of which ends at `end`. */
export function run(parent, joints, end, width = 0.1) {
  const entries = Object.entries(joints);
  return entries.map(([name, at], index) => ({
    name,
    parent: entries[index - 1]?.[0] ?? parent,
    at,
    to: entries[index + 1]?.[1] ?? end,
    width,
  }));
}

/** The parts as `name.L`, and their mirror images as `name.R` half a cycle later. A parent `arm.*` has a side too. */
export function both(parts) {
  const own = new Set(parts.map((part) => part.name));
  return [1, -1].flatMap((sign) => {
    const suffix = sign > 0 ? '.L' : '.R';
    const flip = (point) => point && [sign * point[0], point[1], point[2]];
    return parts.map(({ name, parent, at, to, boxes, points, swing, ...rest }) => ({
      ...rest,
      name: name + suffix,
      parent: own.has(parent) ? parent + suffix : parent?.replace('.*', suffix),
      at: flip(at),
      to: flip(to),
      boxes: boxes?.map((box) => box.map(flip)),
      points: points?.map(flip),
      swing: swing && [swing[0], swing[1] + (sign > 0 ? 0 : 0.5), ...swing.slice(2)],
    }));
  });
}

/** Swings the hip, and folds the knee while the leg comes forward. */
function stepping(parts, hip, knee, phase = 0) {
  const swings = { [hip]: [0.4, phase], [knee]: [0.35, phase - 0.25, 0.35] };
  return parts.map((part) => ({ ...part, swing: swings[part.name] }));
}

export function block(name, parent, at, ...boxes) {
  return { name, parent, at, boxes };
}

/** A box by its middle and its size. */
export function box(middle, size) {
  return [-0.5, 0.5].map((half) => middle.map((value, axis) => value + half * size[axis]));
}

export function head(parent, [x, y, z], size) {
  const eye = (side) =>
    box([x + side * size * 0.25, y + size * 0.6, z + size * 0.6], [size / 6, size / 6, size / 6]);
  return block('head', parent, [x, y, z], box([x, y + size / 2, z], [size, size, size]), eye(1), eye(-1));
}

export function humanLeg({ x = 0.1, parent = 'hips', twists = false, bend = 0.02 } = {}) {
  const joints = twists
    ? { thigh: [x, 0.95, 0], thigh2: [x, 0.73, bend / 2], shin: [x, 0.51, bend], shin2: [x, 0.3, bend / 2] }
    : { thigh: [x, 0.95, 0], shin: [x, 0.51, bend] };
  const rods = run(parent, joints, [x, 0.09, 0], 0.11);
  const foot = block('foot', rods.at(-1).name, [x, 0.09, 0], box([x, 0.05, 0.03], [0.1, 0.1, 0.16]));
  const toe = block('toe', 'foot', [x, 0.02, 0.11], box([x, 0.02, 0.15], [0.1, 0.04, 0.08]));
  return stepping(
    [...rods, foot, toe, { name: 'toeEnd', parent: 'toe', at: [x, 0.02, 0.19] }],
    'thigh',
    'shin',
  );
}

export function human({ leg = humanLeg(), hand = [0.8, 1.45, 0], extras = [] } = {}) {
  const toward = (share) => [0.2, 1.45, 0].map((value, axis) => value + share * (hand[axis] - value));
  const arm = run(
    'chest',
    { clavicle: [0.03, 1.45, 0], arm: toward(0), forearm: toward(0.45), hand: toward(0.87) },
    hand,
    0.08,
  );
  arm[1].swing = [0.2, 0.5];
  return [
    ROOT,
    ...run('root', { hips: [0, 0.92, 0], spine: [0, 1.1, 0], chest: [0, 1.3, 0] }, [0, 1.52, 0], 0.3),
    head('chest', [0, 1.55, 0], 0.22),
    ...both([...leg, ...arm]),
    ...extras,
  ];
}

export function beast({ foreLift = 0, legScale = 1, extras = [] } = {}) {
  const low = ([x, y, z]) => [x, y * legScale, z];
  const paw = (name, parent, z, lift) =>
    block(
      name,
      parent,
      low([0.15, 0.06 + lift, z]),
      box(low([0.15, 0.03 + lift, z + 0.04]), low([0.08, 0.06, 0.13])),
    );
  const fore = { scapula: [0.1, 0.95, 0.4], arm: [0.15, 0.72, 0.5], forearm: [0.15, 0.42, 0.42] };
  const hind = { thigh: [0.15, 0.75, -0.5], shin: [0.15, 0.48, -0.38], hock: [0.15, 0.26, -0.58] };
  const scaled = (joints) => Object.fromEntries(Object.entries(joints).map(([name, at]) => [name, low(at)]));
  const back = 0.75 * legScale + 0.1;
  return [
    ROOT,
    ...run(
      'root',
      { hips: [0, back, -0.55], spine: [0, back, -0.1], chest: [0, back, 0.3] },
      [0, back, 0.6],
      0.34,
    ),
    ...run('chest', { neck: [0, back, 0.6] }, [0, back + 0.3, 0.85], 0.16),
    head('neck', [0, back + 0.25, 0.9], 0.25),
    ...run(
      'hips',
      { tail: [0, back - 0.08, -0.6], tail2: low([0, 0.5, -0.75]), tail3: low([0, 0.25, -0.85]) },
      [0, 0.01, -0.95],
      0.05,
    ),
    ...both([
      ...stepping(
        run('chest', scaled(fore), low([0.15, 0.06 + foreLift, 0.45]), 0.07),
        'arm',
        'forearm',
        0.5,
      ),
      paw('hand', 'forearm', 0.45, foreLift),
      ...stepping(run('hips', scaled(hind), low([0.15, 0.06, -0.54]), 0.07), 'thigh', 'shin'),
      paw('foot', 'hock', -0.54, 0),
    ]),
    ...extras,
  ];
}

function bird() {
  const toe = (name, x, z) =>
    run(
      'foot',
      { [name]: [0.12, 0.02, 0], [`${name}Tip`]: [0.12 + x / 2, 0.02, z / 2] },
      [0.12 + x, 0.02, z],
      0.04,
    );
  const leg = run(
    'body',
    { thigh: [0.12, 0.7, 0], shin: [0.12, 0.55, 0.12], hock: [0.12, 0.3, -0.08], foot: [0.12, 0.05, 0] },
    [0.12, 0.02, 0.01],
    0.05,
  );
  return [
    ROOT,
    ...run('root', { body: [0, 0.75, -0.25] }, [0, 0.85, 0.3], 0.36),
    head('body', [0, 1.05, 0.35], 0.16),
    ...both([
      ...stepping(leg, 'thigh', 'shin'),
      ...[
        toe('inner', -0.1, 0.2),
        toe('middle', 0, 0.26),
        toe('outer', 0.1, 0.2),
        toe('spur', 0, -0.1),
      ].flat(),
      ...run('body', { wing: [0.15, 0.9, 0.1], wing2: [0.5, 0.95, 0.1] }, [1, 0.8, -0.1], 0.05),
    ]),
  ];
}

/** A spine of `pairs` segments with sprawled legs, a head with mandibles that nearly reach the ground. */
export function crawler(pairs, { hipHeight = 0.3, spacing = 0.3 } = {}) {
  const parts = [ROOT];
  for (let pair = 0; pair < pairs; pair++) {
    const z = -pair * spacing;
    const [segment, femur, tibia] = ['segment', 'femur', 'tibia'].map((name) => name + pair);
    parts.push(
      block(
        segment,
        pair ? `segment${pair - 1}` : 'root',
        [0, hipHeight, z],
        box([0, hipHeight, z], [0.3, 0.14, spacing]),
      ),
    );
    const leg = run(
      segment,
      { [femur]: [0.15, hipHeight, z], [tibia]: [0.55, hipHeight + 0.2, z] },
      [0.85, 0.01, z],
      0.04,
    );
    leg[0].swing = [0.3, pair / 6, 0, [0, 1, 0]];
    parts.push(...both(leg));
  }
  const mandible = run('head', { mandible: [0.06, hipHeight, 0.4] }, [0.04, 0.03, 0.55], 0.04);
  return [...parts, head('segment0', [0, hipHeight - 0.05, 0.3], 0.22), ...both(mandible)];
}

/** Legs evenly round a body, the first pointing backward. */
function radial(count) {
  const legs = Array.from({ length: count }, (_, leg) => {
    const angle = (2 * Math.PI * leg) / count;
    const out = (radius, y) => [radius * Math.sin(angle), y, -radius * Math.cos(angle)];
    return run(
      'body',
      { [`femur${leg}`]: out(0.25, 1), [`tibia${leg}`]: out(0.7, 1.1) },
      out(0.9, 0.01),
      0.06,
    );
  });
  return [
    ROOT,
    block('body', 'root', [0, 1, 0], box([0, 1.1, 0], [0.5, 0.4, 0.5])),
    head('body', [0, 1.2, 0.35], 0.25),
    ...legs.flat(),
  ];
}

export function blockMan(extras = []) {
  const leg = {
    ...block('leg', 'root', [2, 12, 0], box([2, 6, 0], [4, 12, 4]), box([2, 1, 2.5], [4, 2, 1])),
    swing: [0.6, 0],
  };
  const arm = { ...block('arm', 'root', [5, 22, 0], box([6, 18, 0], [4, 12, 4])), swing: [0.6, 0.5] };
  return [
    ROOT,
    block('body', 'root', [0, 24, 0], box([0, 18, 0], [8, 12, 4])),
    head('root', [0, 24, 0], 8),
    ...both([leg, arm]),
    ...extras,
  ];
}

export function blockPig() {
  const leg = (name, z, phase) => ({
    ...block(name, 'body', [3, 6, z], box([3, 3, z], [4, 6, 4])),
    swing: [0.6, phase],
  });
  return [
    ROOT,
    block('body', 'root', [0, 13, 0], box([0, 10, 0], [10, 8, 16])),
    head('body', [0, 8, 11], 8),
    ...both([leg('front', 6, 0), leg('hind', -6, 0.5)]),
  ];
}

function floatingFeet() {
  const foot = { ...block('foot', 'root', [4, 0, 0], box([4, 1.5, 1.5], [4, 3, 7])), swing: [0.3, 0] };
  const hand = block('hand', 'body', [9, 10, 0], box([9, 10, 0], [3, 3, 3]));
  return [
    ROOT,
    block('body', 'root', [0, 10, 0], box([0, 11, 0], [9, 10, 7])),
    head('body', [0, 17, 1], 7),
    ...both([foot, hand]),
  ];
}

function wheel(name, z) {
  const rim = Array.from({ length: 32 }, (_, index) => [
    0.7 + 0.2 * (index >> 4),
    0.3 + 0.3 * Math.cos((index * Math.PI) / 8),
    z + 0.3 * Math.sin((index * Math.PI) / 8),
  ]);
  return { name, parent: 'hull', at: [0.8, 0.3, z], points: rim, swing: [1, 0] };
}

/** The spine runs both ways from the hips, and the tail is as long as the rest. */
function crocodile() {
  const leg = (name, parent, z) =>
    run(
      parent,
      { [name]: [0.15, 0.25, z], [`${name}2`]: [0.35, 0.22, z - 0.05] },
      [0.4, 0.01, z + 0.03],
      0.06,
    );
  return [
    ROOT,
    block('hips', 'root', [0, 0.28, 0], box([0, 0.28, 0], [0.3, 0.2, 0.3])),
    ...run(
      'hips',
      { spine: [0, 0.28, 0.1], spine2: [0, 0.28, 0.6], chest: [0, 0.28, 1.1] },
      [0, 0.28, 1.5],
      0.3,
    ),
    head('chest', [0, 0.2, 1.6], 0.3),
    ...run(
      'hips',
      {
        tail: [0, 0.28, -0.1],
        tail2: [0, 0.2, -0.5],
        tail3: [0, 0.1, -0.9],
        tail4: [0, 0.05, -1.2],
        tail5: [0, 0.03, -1.4],
      },
      [0, 0.03, -1.6],
      0.06,
    ),
    ...both([...leg('fore', 'chest', 1.2), ...leg('hind', 'hips', 0)]),
  ];
}

function bat() {
  const wing = run('body', { a: [0.1, 1, 0], b: [0.5, 0.9, 0.1] }, [1, 0.5, 0], 0.04);
  return [ROOT, block('body', 'root', [0, 1, 0], box([0, 1, 0], [0.2, 0.2, 0.4])), ...both(wing)];
}

/** The parts again under the same root, as clothes that bring their own skeleton. */
function twice(parts) {
  const copies = parts.slice(1).map((part) => ({
    ...part,
    name: `${part.name}'`,
    parent: part.parent === 'root' ? 'root' : `${part.parent}'`,
    boxes: part.boxes?.map(([low, high]) => [[low[0], low[1] + 0.01, low[2]], high]),
  }));
  return [...parts, ...copies];
}

/** Moves a part's geometry into a still group below it, with a pivot of its own. */
function wrapped(parts, pattern) {
  return parts.flatMap((part) => {
    if (!pattern.test(part.name)) return [part];
    const at = [part.at[0], 0.8 * part.at[1], part.at[2]];
    return [{ ...part, boxes: [] }, block(`${part.name} group`, part.name, at, ...part.boxes)];
  });
}

const PIGTAILS = both(
  run(
    'head',
    { a: [0.15, 1.7, -0.1], b: [0.3, 1.2, -0.2], c: [0.35, 0.6, -0.2], d: [0.35, 0.15, -0.2] },
    [0.35, 0.01, -0.2],
  ),
);
const prop = (name, parent, at, shape) => ({ ...block(name, parent, at, shape), isProp: true });
const CAPE = run(
  'chest',
  { cape: [0, 1.45, -0.17], cape2: [0, 0.95, -0.25], cape3: [0, 0.5, -0.3] },
  [0, 0, -0.35],
  0.04,
);
const STAFF = prop('staff', 'hand.R', [-0.4, 0.9, 0], box([-0.4, 0.85, 0], [0.04, 1.8, 0.04]));
const SHIELD = prop('shield', 'hand.L', [0.4, 0.9, 0], box([0.45, 0.62, 0], [0.05, 1.24, 0.5]));
const panel = (name, z) =>
  run(
    'hips',
    { [name]: [0.12, 0.97, z], [`${name}2`]: [0.17, 0.65, 1.5 * z], [`${name}3`]: [0.2, 0.33, 1.9 * z] },
    [0.22, 0.02, 2.2 * z],
    0.03,
  );
const SKIRT = both([...panel('skirtFront', 0.13), ...panel('skirtBack', -0.13)]);
const SCENERY = [
  prop('plate', 'root', [0, 0, 0], box([0, -0.05, 0], [2, 0.1, 2])),
  prop('shadow', 'root', [0, 0, 0], box([0, 0.001, 0], [1, 0, 1])),
  prop('hitbox', 'root', [0, 0, 0], box([0, 0.9, 0], [0.7, 1.8, 0.7])),
];
const UNREAL_EXTRAS = [
  { name: 'ikRoot', parent: 'root', at: [0, 0, 0] },
  ...both([
    { name: 'ikFoot', parent: 'ikRoot', at: [0.1, 0.09, 0] },
    { name: 'pole', parent: 'root', at: [0.1, 0.5, 0.6] },
  ]),
];
const UNREAL_LEG = [
  ...humanLeg(),
  ...run('thigh', { thighTwist: [0.1, 0.73, 0.01] }, [0.1, 0.53, 0.02], 0.12),
  ...run('shin', { shinTwist: [0.1, 0.3, 0.01] }, [0.1, 0.08, 0], 0.12),
];
const PELVIS_STUB = run('hips', { pelvis: [0.01, 0.97, 0.03] }, [0.14, 0.95, 0]);
const BELLY = block('belly', 'spine', [0, 0.4, 0], box([0, 0.2, 0], [0.25, 0.4, 0.5]));

const HUMAN = { legs: ['thigh shin | foot | toe'], legLength: 0.95 };
const BEAST = { legs: ['arm forearm | hand | hand', 'thigh shin hock | foot | foot'] };
const crawlerLegs = (pairs) =>
  Array.from({ length: pairs }, (_, pair) => `femur${pair} tibia${pair} | | tibia${pair}`);

/**
 * Rigs and what is true of them. `legs` lists the left legs from the front as `chain | ankle | foot`;
 * `count` stands in where legs are not in pairs. `needsClips` marks chains that only motion settles.
 */
export const MENAGERIE = {
  'a humanoid in a T-pose': { rig: buildFigure(human()), ...HUMAN },
  'a rigid humanoid': { rig: buildFigure(human(), 'rigid'), ...HUMAN },
  'a humanoid of groups and cubes': { rig: buildFigure(human(), 'grouped'), ...HUMAN },
  'a bare skeleton': { rig: buildFigure(human(), 'bare'), legs: ['thigh shin | foot | toeEnd'] },
  'a bare skeleton with IK bones': {
    rig: buildFigure(human({ extras: UNREAL_EXTRAS }), 'bare'),
    legs: ['thigh shin | foot | toeEnd'],
  },
  'feet that touch each other': { rig: buildFigure(human({ leg: humanLeg({ x: 0.05 }) })), ...HUMAN },
  'twist segments in the chain': { rig: buildFigure(human({ leg: humanLeg({ twists: true }) })), ...HUMAN },
  'twist bones beside the chain, and IK bones': {
    rig: buildFigure(human({ leg: UNREAL_LEG, extras: UNREAL_EXTRAS })),
    ...HUMAN,
  },
  'a pelvis stub above each leg': {
    rig: buildFigure(human({ leg: [...PELVIS_STUB, ...humanLeg({ x: 0.14, parent: 'pelvis' })] })),
    ...HUMAN,
  },
  'a straight leg below a pelvis stub': {
    rig: buildFigure(human({ leg: [...PELVIS_STUB, ...humanLeg({ x: 0.14, parent: 'pelvis', bend: 0 })] })),
    ...HUMAN,
  },
  'straight legs with twist segments': {
    rig: buildFigure(human({ leg: humanLeg({ twists: true, bend: 0 }) })),
    ...HUMAN,
  },
  'feet that hang off the root': { rig: hungFromRoot(buildFigure(human()), /^foot/), ...HUMAN },
  'legs that hang off the root': { rig: hungFromRoot(buildFigure(human()), /^(thigh|clavicle)/), ...HUMAN },
  'a flat hierarchy': {
    rig: hungFromRoot(buildFigure(human({ hand: [0.3, 0.8, 0] })), /\.[LR]|spine|chest|head/),
    legs: ['thigh | foot | toe'],
  },
  'a rest pose in mid-stride': { rig: frozen(buildFigure(human()), 0.2), legs: HUMAN.legs },
  'a rest pose with one knee up': { rig: frozen(buildFigure(human()), 0.55), legs: HUMAN.legs },
  'arms that hang to the floor': { rig: buildFigure(human({ hand: [0.4, 0.02, 0.05] })), ...HUMAN },
  'a cape, a staff and a shield': {
    rig: buildFigure(human({ hand: [0.42, 0.85, 0], extras: [...CAPE, STAFF, SHIELD] })),
    ...HUMAN,
  },
  'hair to the floor': { rig: buildFigure(human({ extras: PIGTAILS })), ...HUMAN },
  'two copies of one skeleton': { rig: buildFigure(twice(human())), ...HUMAN },
  'a crocodile': { rig: buildFigure(crocodile()), legs: ['fore fore2 | | fore2', 'hind hind2 | | hind2'] },
  'a bat with its wings down': { rig: buildFigure(bat()), count: 0 },
  'a long skirt': { rig: buildFigure(human({ extras: SKIRT })), ...HUMAN },
  'a base plate, a shadow and a hitbox': { rig: buildFigure(human({ extras: SCENERY })), ...HUMAN },
  'a beast with its tail on the floor': { rig: buildFigure(beast()), ...BEAST, needsClips: true },
  'a beast whose forefeet rest higher': {
    rig: buildFigure(beast({ foreLift: 0.08 })),
    ...BEAST,
    needsClips: true,
  },
  'a low beast with its belly on the floor': {
    rig: buildFigure(beast({ legScale: 0.45, extras: [BELLY] }), 'rigid'),
    ...BEAST,
    needsClips: true,
  },
  'a beast whose feet hang off the root': {
    rig: hungFromRoot(buildFigure(beast()), /^(foot|hand)/),
    ...BEAST,
    needsClips: true,
  },
  'a bird with four toes': {
    rig: buildFigure(bird()),
    legs: ['thigh shin hock | foot | middleTip'],
    legLength: 0.7,
  },
  'an insect with mandibles': { rig: buildFigure(crawler(3)), legs: crawlerLegs(3) },
  'a lizard with its hips near the floor': {
    rig: buildFigure(crawler(2, { hipHeight: 0.08, spacing: 0.8 }), 'rigid'),
    legs: crawlerLegs(2),
  },
  'a millipede': { rig: buildFigure(crawler(100, { spacing: 0.12 })), legs: crawlerLegs(100) },
  'a tripod': { rig: buildFigure(radial(3)), count: 3 },
  'a five-legged machine': { rig: buildFigure(radial(5), 'rigid'), count: 5 },
  'one-piece legs': { rig: buildFigure(blockMan(), 'rigid'), legs: ['leg | | leg'], legLength: 12 },
  'one-piece legs of cubes, with a hitbox': {
    rig: buildFigure(
      blockMan([block('hitbox', 'root', [0, 0, 0], box([0, 16, 0], [12, 32, 12]))]),
      'grouped',
    ),
    legs: ['leg | | leg'],
    legLength: 12,
  },
  'legs dressed through a still group': {
    rig: buildFigure(wrapped(blockMan(), /^leg/), 'grouped'),
    legs: ['leg | | leg'],
    needsClips: true,
  },
  'a pig of cubes': {
    rig: buildFigure(blockPig(), 'grouped'),
    legs: ['front | | front', 'hind | | hind'],
    legLength: 6,
  },
  'floating feet': { rig: buildFigure(floatingFeet(), 'grouped'), legs: ['foot | | foot'] },
  'a flyer': { rig: buildFigure(bird().filter(({ name }) => /root|body|head|wing/.test(name))), count: 0 },
  'a snake': {
    rig: buildFigure([
      ROOT,
      ...run('root', { a: [0, 0.05, 1], b: [0.1, 0.05, 0.5], c: [-0.1, 0.05, 0] }, [0, 0.05, -1]),
    ]),
    count: 0,
  },
  'a cart': {
    rig: buildFigure(
      [
        ROOT,
        block('hull', 'root', [0, 0.5, 0], box([0, 0.7, 0], [1.4, 0.6, 3])),
        ...both([wheel('front', 1), wheel('rear', -1)]),
      ],
      'rigid',
    ),
    count: 0,
  },
  'a table': {
    rig: buildFigure(
      [
        ROOT,
        block('top', 'root', [0, 1, 0], box([0, 1, 0], [1, 0.1, 2])),
        ...both(
          [0.9, -0.9].map((z) => block(`post${z}`, 'top', [0.4, 0.5, z], box([0.4, 0.5, z], [0.1, 1, 0.1]))),
        ),
      ],
      'rigid',
    ),
    count: 0,
  },
  'a lone root': { rig: buildFigure([ROOT]), count: 0 },
};
