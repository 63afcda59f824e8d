/**
 * Characters as voxel artists build them: z up, facing -y, their left at +x. Each object states the
 * parent that it should be given, which the file itself never holds. Boxes are [x0, x1, y0, y1, z0, z1].
 */

const one = (name, parent, ...boxes) => ({ name, parent, boxes });

/** The left one as given, and the right as a mirrored instance. A `*` in a name stands for the side. */
const pair = (name, parent, ...boxes) =>
  ['l', 'r'].map((side) => ({
    name: name.replace('*', side),
    parent: parent.replace('*', side),
    boxes,
    isMirrored: side === 'r',
  }));

const head = (parent, base) =>
  one('head', parent, [-4, 4, -4, 4, base, base + 8], [-1, 1, -5, -4, base + 2, base + 4]);

/** Every limb touches its neighbours: the legs each other, and the arms the torso. */
const blocky = [
  one('torso', undefined, [-4, 4, -2, 2, 12, 24]),
  head('torso', 24),
  ...pair('arm_*', 'torso', [4, 8, -2, 2, 12, 24]),
  ...pair('leg_*', 'torso', [0, 4, -2, 2, 0, 12]),
];

const knight = [
  one('pelvis', undefined, [-4, 4, -2, 2, 16, 19]),
  one('chest', 'pelvis', [-4, 4, -3, 3, 19, 29]),
  head('chest', 29),
  ...pair('thigh_*', 'pelvis', [0, 4, -2, 2, 9, 16]),
  ...pair('shin_*', 'thigh_*', [0, 4, -2, 2, 2, 9]),
  ...pair('foot_*', 'shin_*', [0, 4, -5, 2, 0, 2]),
  ...pair('arm_*', 'chest', [4, 7, -2, 1, 22, 29]),
  ...pair('forearm_*', 'arm_*', [4, 7, -2, 1, 16, 22]),
  ...pair('hand_*', 'forearm_*', [4, 7, -2, 1, 13, 16]),
];

const dogTop = [
  one('body', undefined, [-4, 4, -10, 10, 10, 17]),
  one('head', 'body', [-3, 3, -16, -10, 14, 21], [-2, 2, -19, -16, 14, 17]),
  ...pair('ear_*', 'head', [1, 3, -12, -11, 21, 24]),
  one('tail', 'body', [-1, 1, 10, 18, 15, 17]),
];

const rows = (places, build) => places.flatMap((y, row) => build(y, row + 1));
const spiderTop = [
  one('thorax', undefined, [-4, 4, -8, 8, 5, 10]),
  one('abdomen', 'thorax', [-7, 7, 8, 24, 4, 15]),
  one('head', 'thorax', [-3, 3, -13, -8, 5, 10]),
];

const sides = (...stems) => stems.flatMap((stem) => [stem.replace('*', 'l'), stem.replace('*', 'r')]);
const rowFeet = (stem, count) => sides(...Array.from({ length: count }, (_, row) => `${stem}${row + 1}_*`));

/** `feet` go front to back, left before right. `segments` is the length of each leg's chain. */
export const CHARACTERS = {
  blocky: { objects: blocky, feet: sides('leg_*'), segments: 1 },
  knight: { objects: knight, feet: sides('foot_*'), segments: 2 },
  armed: {
    objects: [
      ...knight,
      one('hat', 'head', [-6, 6, -6, 6, 37, 38], [-3, 3, -3, 3, 38, 42]),
      one('cape', 'chest', [-4, 4, 3, 4, 5, 29]),
      one('sword', 'hand_r', [-6, -5, -16, -2, 14, 15], [-6, -5, -4, -3, 12, 17]),
      one('shield', 'forearm_l', [7, 8, -5, 4, 15, 23]),
      one('rock', undefined, [9, 14, -3, 3, 0, 4]),
    ],
    feet: sides('foot_*'),
    segments: 2,
  },
  'on a plate': {
    objects: [...blocky, { ...one('plate', undefined, [-12, 12, -12, 12, -2, 0]), isLeftOut: true }],
    feet: sides('leg_*'),
    segments: 1,
  },
  'big head over the arms': {
    objects: [
      one('torso', undefined, [-3, 3, -2, 2, 4, 10]),
      one('head', 'torso', [-7, 7, -6, 6, 10, 22], [-1, 1, -7, -6, 13, 15]),
      ...pair('arm_*', 'torso', [3, 5, -1, 1, 5, 10]),
      ...pair('leg_*', 'torso', [1, 3, -1, 1, 0, 4], [1, 3, -2, 1, 0, 1]),
    ],
    feet: sides('leg_*'),
    segments: 1,
  },
  'arms down to the floor': {
    objects: [
      one('torso', undefined, [-5, 5, -3, 3, 8, 22]),
      head('torso', 22),
      ...pair('arm_*', 'torso', [5, 9, -2, 2, 1, 21]),
      ...pair('leg_*', 'torso', [1, 5, -2, 2, 0, 8], [1, 5, -4, 2, 0, 2]),
    ],
    feet: sides('leg_*'),
    segments: 1,
  },
  'hands resting on the boots': {
    objects: [
      one('torso', undefined, [-4, 4, -3, 3, 10, 20]),
      head('torso', 20),
      ...pair('arm_*', 'torso', [4, 7, -2, 2, 3, 19]),
      ...pair('leg_*', 'torso', [1, 4, -2, 2, 3, 10]),
      ...pair('boot_*', 'leg_*', [1, 7, -5, 2, 0, 3]),
    ],
    feet: sides('boot_*'),
    segments: 1,
  },
  overlapping: {
    objects: [
      one('torso', undefined, [-5, 5, -3, 3, 14, 28]),
      head('torso', 27),
      ...pair('arm_*', 'torso', [4, 8, -2, 2, 13, 26]),
      ...pair('thigh_*', 'torso', [1, 5, -2, 2, 8, 17]),
      ...pair('shin_*', 'thigh_*', [1, 4, -2, 1, 1, 10]),
      ...pair('foot_*', 'shin_*', [1, 5, -5, 2, 0, 3]),
    ],
    feet: sides('foot_*'),
    segments: 2,
  },
  'gaps at every joint': {
    objects: [
      one('torso', undefined, [-4, 4, -2, 2, 18, 28]),
      head('torso', 29),
      ...pair('arm_*', 'torso', [5, 8, -1, 2, 22, 28]),
      ...pair('forearm_*', 'arm_*', [5, 8, -1, 2, 14, 21]),
      ...pair('thigh_*', 'torso', [0, 4, -2, 2, 11, 17]),
      ...pair('shin_*', 'thigh_*', [0, 4, -2, 2, 3, 10]),
      ...pair('foot_*', 'shin_*', [0, 4, -5, 2, 0, 2]),
    ],
    feet: sides('foot_*'),
    segments: 2,
  },
  'floating hands and feet': {
    objects: [
      one('torso', undefined, [-4, 4, -3, 3, 8, 18]),
      head('torso', 20),
      ...pair('hand_*', 'torso', [7, 10, -2, 1, 10, 13]),
      ...pair('foot_*', 'torso', [1, 5, -6, 2, 0, 3]),
    ],
    feet: sides('foot_*'),
    segments: 1,
  },
  'T-pose': {
    objects: [
      ...blocky.filter(({ name }) => !name.startsWith('arm')),
      ...pair('arm_*', 'torso', [4, 10, -1, 2, 20, 23]),
      ...pair('forearm_*', 'arm_*', [10, 16, -1, 2, 20, 23]),
    ],
    feet: sides('leg_*'),
    segments: 1,
  },
  hen: {
    objects: [
      one('body', undefined, [-3, 3, -4, 4, 5, 11]),
      one('head', 'body', [-2, 2, -6, -3, 9, 15], [-1, 1, -8, -6, 12, 13]),
      ...pair('wing_*', 'body', [3, 4, -3, 3, 7, 11]),
      ...pair('leg_*', 'body', [1, 2, 0, 1, 0, 5], [1, 3, -2, 1, 0, 1]),
    ],
    feet: sides('leg_*'),
    segments: 1,
  },
  'mech with legs on its flanks': {
    objects: [
      one('hull', undefined, [-5, 5, -8, 6, 16, 27], [-3, 3, -10, -8, 19, 24]),
      ...pair('gun_*', 'hull', [3, 5, -12, 0, 27, 29]),
      ...pair('thigh_*', 'hull', [5, 8, -1, 4, 11, 23]),
      ...pair('shin_*', 'thigh_*', [8, 10, 0, 3, 2, 14]),
      ...pair('foot_*', 'shin_*', [6, 12, -5, 5, 0, 2]),
    ],
    feet: sides('foot_*'),
    segments: 2,
  },
  pig: {
    objects: [...dogTop, ...rows([-9, 5], (y, row) => pair(`leg${row}_*`, 'body', [0, 4, y, y + 4, 0, 10]))],
    feet: rowFeet('leg', 2),
    segments: 1,
  },
  dog: {
    objects: [
      ...dogTop,
      ...rows([-9, 6], (y, row) => [
        ...pair(`thigh${row}_*`, 'body', [4, 6, y, y + 3, 7, 15]),
        ...pair(`shin${row}_*`, `thigh${row}_*`, [4, 6, y, y + 2, 1, 7]),
        ...pair(`paw${row}_*`, `shin${row}_*`, [4, 6, y - 1, y + 2, 0, 1]),
      ]),
    ],
    feet: rowFeet('paw', 2),
    segments: 2,
  },
  spider: {
    objects: [
      ...spiderTop,
      ...rows([-7, -3, 1, 5], (y, row) => [
        ...pair(`femur${row}_*`, 'thorax', [4, 8, y, y + 2, 7, 9], [7, 13, y, y + 2, 9, 11]),
        ...pair(`tibia${row}_*`, `femur${row}_*`, [13, 15, y, y + 2, 5, 11], [15, 16, y, y + 2, 0, 6]),
      ]),
    ],
    feet: rowFeet('tibia', 4),
    segments: 2,
  },
  'beetle with bent one-piece legs': {
    objects: [
      one('body', undefined, [-4, 4, -8, 8, 3, 8]),
      one('head', 'body', [-2, 2, -12, -8, 4, 8]),
      ...rows([-6, -1, 4], (y, row) =>
        pair(`leg${row}_*`, 'body', [4, 11, y, y + 1, 4, 5], [10, 11, y, y + 1, 0, 4]),
      ),
    ],
    feet: rowFeet('leg', 3),
    segments: 1,
  },
  'crab with legs side by side': {
    objects: [
      one('body', undefined, [-5, 5, -4, 4, 4, 8]),
      one('head', 'body', [-3, 3, -7, -4, 5, 10]),
      ...rows([-3, -1, 1], (y, row) => [
        ...pair(`femur${row}_*`, 'body', [5, 11, y, y + 2, 5, 7]),
        ...pair(`tibia${row}_*`, `femur${row}_*`, [9, 11, y, y + 2, 0, 5]),
      ]),
    ],
    feet: rowFeet('tibia', 3),
    segments: 2,
  },
};

/** The boxes of all the objects, with mirrored instances made real. */
export function onePiece(objects) {
  return objects.flatMap(({ boxes, isMirrored }) =>
    boxes.map(([x0, x1, ...rest]) => (isMirrored ? [-x1, -x0, ...rest] : [x0, x1, ...rest])),
  );
}
