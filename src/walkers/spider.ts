import { assemble, bodyJoints } from './assembly.js';
import type { Builtin } from './builtin.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, CYAN, GLINT, INK, IVORY, PLUM, SLATE, STEEL, VIOLET } from './palette.js';
import { add, paint, sculpt } from './sculpture.js';
import { box, disc, plan, row } from './shapes.js';

/** A jumping spider's face on long arched legs. The abdomen rides high, to clear the floor at a wall. */
export function build(): Builtin {
  const thorax = sculpt(
    add(SLATE, box(8, [-4, 3], 11, 1)),
    add(VIOLET, box(8, [3, 8], 9, 1)),
    add(IVORY, box(4, [7, 10], 7)),
    paint(AMBER, row(3, [0, 0, 4], box(2, [9, 10], [-5, -3]))),
    add(STEEL, disc('z', [-17, -9], 4, [0, 3])),
  );
  const head = sculpt(
    add(VIOLET, box(9, [-4, 10], [-1, 13], 2)),
    paint(IVORY, box(2, [8, 10], [-1, 13]), box(9, [-4, -1], [0, 13])),
    add(INK, box(8, [-1, 7], [10, 14], 1), box([8, 10], [2, 6], [5, 9])),
    paint(CYAN, box([1, 6], [1, 6], [13, 14]), box([9, 10], [3, 5], [6, 8]), box([4, 6], [7, 9], [11, 13])),
    paint(GLINT, box([2, 4], [3, 5], [13, 14])),
    add(PLUM, box([1, 6], [-6, -1], [10, 15])),
    add(IVORY, box([2, 5], [-8, -6], [12, 15]), box([2, 4], [-11, -8], [13, 15])),
  );
  const abdomen = sculpt(
    add(PLUM, box(9, [-5, 10], [-8, -1], 1), box(9, [-5, 10], [-35, -28], 1)),
    add(VIOLET, box(14, [-9, 15], [-31, -5], 4)),
    paint(PLUM, box(14, [-9, -3], [-31, -5])),
    paint(IVORY, box(14, [-3, -1], [-31, -5]), plan([11, 15], 0, [1, -8], [11, -18], [1, -28])),
    paint(AMBER, plan([14, 15], 0, [1, -13], [6, -18], [1, -23])),
    paint(INK, box([13, 14], [2, 9], [-25, -11])),
    paint(CYAN, row(3, [0, 0, -4], box([13, 14], [3, 8], [-15, -13]))),
    add(STEEL, box(4, [-2, 6], [-37, -35])),
    add(AMBER, box(2, [0, 4], [-40, -37])),
  );
  const leg: LegDesign = {
    lengths: [25, 30, 7],
    knee: 1,
    reach: 40,
    hip: { yaw: 75 },
    ankle: { roll: 80, yaw: 120 },
    thigh: sculpt(
      add(SLATE, box(1, [-25, 0], 1)),
      add(VIOLET, box(2, [-21, -5], [-1, 3])),
      paint(PLUM, box(2, [-9, -5], 3)),
      add(STEEL, disc('x', 2, 3)),
    ),
    shin: sculpt(
      add(IVORY, box(1, [-30, 0], 1)),
      add(SLATE, disc('x', 3, 3)),
      add(VIOLET, box(2, [-13, 4], [0, 4]), box(2, [-23, -13], [-1, 2])),
      paint(IVORY, box(2, [-11, -7], 4)),
      paint(PLUM, box(2, [-23, -19], 4)),
      paint(AMBER, box(3, 1, 1), box(2, [1, 4], [0, 4])),
    ),
    foot: sculpt(add(PLUM, box(2, 2, 2)), add(AMBER, box(1, [-7, -2], 1))),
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
    walks: [{ name: 'walk', gait: 'walk', speed: 26, frequency: 1.1, clearance: 7, weight: 0.1 }],
  };
}
