/** Models of one object: z up, facing -y. Boxes are [x0, x1, y0, y1, z0, z1], and then a colour index. */

const BLACK = 255;
const BLUE = 212;

/** A box and its image across x = 0. */
export const both = ([x0, x1, ...rest]) => [
  [x0, x1, ...rest],
  [-x1, -x0, ...rest],
];
const eyes = (x, y, z) => both([x, x + 1, y, y + 1, z, z + 1, BLACK]);
const fourLegs = (x0, x1, rows, depth, height, color?) =>
  rows.flatMap((y) => both([x0, x1, y, y + depth, 0, height, color]));

const upperBody = [
  [-4, 4, -2, 2, 12, 22],
  [-1, 1, -1, 1, 22, 23],
  [-3, 3, -3, 3, 23, 29],
  ...eyes(1, -3, 26),
  ...both([4, 7, -1, 1, 20, 22]),
  ...both([5, 7, -2, 1, 12, 20]),
];
const ARMED = ['head', 'arm_1', 'arm_2'];

/** `joints` counts those of one leg. */
export const FIGURES = {
  'a person': {
    boxes: [...upperBody, ...both([1, 4, -1, 2, 0, 12, BLUE]), ...both([1, 4, -3, 2, 0, 2, BLACK])],
    legs: 2,
    joints: 3,
    limbs: ARMED,
  },
  'a person whose feet touch': {
    boxes: [...upperBody, ...both([1, 4, -1, 2, 0, 12, BLUE]), [-4, 4, -3, 2, 0, 2, BLACK]],
    legs: 2,
    joints: 3,
    limbs: ARMED,
  },
  'a person whose legs touch all the way up': {
    boxes: [[-4, 4, -2, 2, 0, 12, BLUE], [-8, 8, -2, 2, 12, 24], [-4, 4, -4, 4, 24, 32], ...eyes(1, -4, 28)],
    legs: 2,
    joints: 3,
    limbs: ARMED,
  },
  'a person in mid-stride': {
    boxes: [
      ...upperBody,
      ...[0, 1, 2].flatMap((step) => [
        [1, 4, -2 - step, 1 - step, 8 - 4 * step, 12 - 4 * step],
        [-4, -1, 2 * step - 1, 2 * step + 2, Math.max(1, 8 - 4 * step), 12 - 4 * step],
      ]),
      [1, 4, -6, -1, 0, 1],
      [-4, -1, 1, 6, 1, 2],
    ],
    legs: 2,
    joints: 3,
    limbs: ARMED,
  },
  'a figure with legs two voxels long': {
    boxes: [
      [-3, 3, -2, 2, 2, 6],
      [-4, 4, -3, 3, 6, 12],
      ...eyes(1, -3, 8),
      ...both([3, 4, -1, 0, 3, 6]),
      ...both([1, 2, -1, 0, 0, 2]),
    ],
    legs: 2,
    joints: 1,
    limbs: ARMED,
  },
  'a dog': {
    boxes: [
      [-3, 3, -8, 8, 8, 14],
      [-2, 2, -8, -5, 14, 16],
      [-3, 3, -12, -5, 16, 21],
      ...eyes(1, -12, 19),
      [-1, 1, 7, 9, 13, 20],
      ...fourLegs(1, 3, [-8, 5], 2, 8),
    ],
    legs: 4,
    joints: 3,
    limbs: ['head', 'tail'],
  },
  'a bear': {
    boxes: [
      [-6, 6, -11, 8, 4, 13],
      [-2, 2, -13, -11, 6, 9],
      ...eyes(2, -11, 10),
      ...fourLegs(2, 6, [-7, 3], 4, 4),
    ],
    legs: 4,
    joints: 1,
    limbs: [],
  },
  'a spider whose knees are above its back': {
    boxes: [
      [-2, 2, -9, 8, 3, 7],
      [-4, 4, 8, 15, 3, 9],
      ...eyes(0, -9, 5),
      ...[-6, -2, 2, 6].flatMap((y) =>
        [
          [2, 4, 5, 6],
          [4, 5, 6, 8],
          [5, 8, 8, 9],
          [8, 9, 4, 8],
          [9, 10, 0, 4],
        ].flatMap(([x0, x1, z0, z1]) => both([x0, x1, y, y + 1, z0, z1])),
      ),
    ],
    legs: 8,
    joints: 3,
    limbs: [],
  },
};

const seat = [[-4, 4, -4, 4, 6, 7], ...fourLegs(3, 4, [-4, 3], 1, 6)];
const wheels = [-9, 4].flatMap((y) => [
  ...both([4, 6, y + 1, y + 4, 0, 1, BLACK]),
  ...both([4, 6, y, y + 5, 1, 4, BLACK]),
]);

/** Each with the reason that it should be given. */
export const OBJECTS = {
  'a table': [seat, /like furniture/],
  'a chair': [[...seat, [-4, 4, 3, 4, 7, 15]], /like furniture/],
  'a cupboard with knobs': [
    [[-6, 6, -4, 4, 3, 18], ...fourLegs(5, 6, [-4, 3], 1, 3), ...eyes(1, -4, 12)],
    /like furniture.*corners/,
  ],
  'a car with headlamps': [
    [[-6, 6, -12, 12, 2, 7], [-5, 5, -3, 8, 7, 11], ...eyes(3, -12, 5), ...wheels],
    /like a vehicle/,
  ],
  'a table on a pedestal': [
    [[-9, 9, -7, 10, 14, 15], [-2, 2, -3, 3, 4, 14], ...fourLegs(1, 2, [-3, 2], 1, 4)],
    /top is flat/,
  ],
  'a water tank': [
    [[-4, 4, -4, 4, 6, 16], [-1, 1, -1, 1, 16, 20], ...fourLegs(2, 3, [-3, 2], 1, 6)],
    /front is like its back/,
  ],
  'a sign on two posts': [
    [[-9, 9, 0, 1, 8, 16], ...both([7, 8, 0, 1, 0, 8]), ...eyes(2, 0, 12)],
    /like furniture/,
  ],
  'a tree': [[[-2, 2, -1, 1, 0, 10], [-6, 6, -6, 6, 10, 22], ...eyes(1, -6, 15)], /nothing under it parts/],
  'two people': [
    [0, 20].flatMap((shift) =>
      FIGURES['a person'].boxes.map(([x0, x1, ...rest]) => [x0 + shift, x1 + shift, ...rest]),
    ),
    /like a scene.*several things/,
  ],
};
