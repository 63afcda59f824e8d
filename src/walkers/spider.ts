import { assemble, bodyJoints } from './assembly.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, CYAN, GLINT, INK, IVORY, PLUM, SLATE, STEEL, VIOLET } from './palette.js';
import { add, paint, sculpt } from './sculpture.js';
import { box, disc, plan, row } from './shapes.js';
import type { Walker } from './walker.js';

/** A jumping spider's face on long arched legs. The abdomen rides high, to clear the floor at a wall. */
export function build(): Walker {
  const thorax = sculpt(
    add(SLATE, box(8, [-4, 3], 11, 1)),
    add(VIOLET, box(8, [3, 8], 9, 1)),
    add(IVORY, box(4, [7, 10], 7)),
    paint(AMBER, row(3, [0, 0, 4], box(2, [9, 10], [-5, -3]))),
    add(STEEL, disc('z', [-17, -9], 4, [0, 3])),
  );
  const head = sculpt(
    add(VIOLET, box(10, [-4, 12], [-2, 13], 2)),
    paint(IVORY, box(2, [8, 12], [-2, 13]), box(10, [-4, -1], [0, 13])),
    add(INK, disc('z', [11, 14], 4, [4, 3]), box([9, 11], [3, 7], [6, 10])),
    paint(
      CYAN,
      disc('z', [13, 14], 3, [4, 3]),
      box([10, 11], [4, 6], [7, 9]),
      box([4, 7], [8, 10], [11, 13]),
    ),
    paint(INK, box([2, 5], [1, 4], [13, 14])),
    paint(GLINT, box([4, 6], [3, 5], [13, 14])),
    add(PLUM, box([1, 6], [-7, -2], [9, 14])),
    add(AMBER, box([2, 5], [-9, -7], [10, 13]), box([2, 4], [-11, -9], [11, 13])),
  );
  const abdomen = sculpt(
    add(SLATE, box(9, [-5, 9], [-33, -1], 1)),
    add(VIOLET, box(11, [-7, 12], [-9, -3], 2), box(11, [-7, 12], [-31, -26], 2)),
    add(VIOLET, box(14, [-9, 15], [-25, -10], 3)),
    paint(PLUM, box(14, [-9, -2], [-31, -3])),
    paint(IVORY, row(2, [0, 0, -13], box(14, [-2, 15], [-12, -10]))),
    paint(AMBER, plan([14, 15], 0, [1, -13], [6, -18], [1, -23])),
    paint(INK, box([13, 14], [2, 8], [-22, -13])),
    paint(CYAN, row(3, [0, 0, -3], box([13, 14], [3, 7], [-15, -14]))),
    add(STEEL, disc('z', [-35, -33], 4, [0, 2])),
    add(AMBER, disc('z', [-38, -35], 2, [0, 2])),
  );
  const leg: LegDesign = {
    lengths: [25, 27, 10],
    knee: 1,
    reach: 38,
    hip: { yaw: 55 },
    ankle: {},
    thigh: sculpt(
      add(SLATE, box(1, [-25, 0], 1)),
      add(VIOLET, box(2, [-21, -5], [-1, 3])),
      paint(PLUM, box(2, [-9, -5], 3)),
      add(STEEL, disc('x', 2, 3)),
    ),
    shin: sculpt(
      add(SLATE, box(1, [-27, 0], 1), disc('x', 3, 3)),
      add(VIOLET, box(2, [-13, 4], [0, 4]), box(2, [-24, -13], [-1, 2])),
      paint(IVORY, box(2, [-11, -7], 4)),
      paint(PLUM, box(2, [-24, -20], 4)),
      paint(AMBER, box(3, 1, 1), box(2, [1, 4], 4)),
    ),
    foot: sculpt(add(PLUM, box(2, [-4, 1], 2)), add(AMBER, box(1, [-10, -4], 1))),
  };
  return {
    rig: assemble([
      { name: 'thorax', pivot: [0, 21, 0], shape: thorax, joints: bodyJoints(10) },
      { name: 'head', parent: 'thorax', pivot: [0, 24, 13], shape: head, controls: { yaw: 25, pitch: 25 } },
      {
        name: 'abdomen',
        parent: 'thorax',
        pivot: [0, 25, -14],
        shape: abdomen,
        controls: { yaw: 25, pitch: [-60, 10, -18] },
      },
      ...legPair(leg, 'thorax', '1', [9, 20, 8], 42),
      ...legPair(leg, 'thorax', '2', [10, 20, 3], 75),
      ...legPair(leg, 'thorax', '3', [10, 20, -3], 105),
      ...legPair(leg, 'thorax', '4', [9, 20, -9], 138),
    ]),
    walks: [{ name: 'walk', gait: 'walk', speed: 26, frequency: 1.1, weight: 0.1 }],
  };
}
