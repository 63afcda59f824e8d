import { assemble, bodyJoints } from './assembly.js';
import type { Builtin } from './builtin.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, CYAN, INK, IVORY, ORANGE, PINE, SAND, SLATE, STEEL, TEAL } from './palette.js';
import { add, cut, paint, sculpt } from './sculpture.js';
import { box, disc, plan, profile, row } from './shapes.js';

/** A castle on six legs: battlements, a gun turret, a keep and two funnels. */
export function build(): Builtin {
  const hull = sculpt(
    add(SLATE, box(17, [-6, 8], 35), box(12, [-9, -6], 31)),
    paint(AMBER, row(2, [0, 0, 28], box([16, 17], [-2, 0], [-17, -11]))),
    add(TEAL, box(23, [7, 20], 37)),
    paint(PINE, box(23, [7, 10], 37), row(4, [0, 0, 14], box(23, [10, 18], [-22, -21]))),
    add(IVORY, box(24, [17, 22], 38)),
    add(IVORY, row(8, [0, 0, 10], box([21, 24], [22, 25], [-38, -32]))),
    add(IVORY, row(3, [9, 0, 0], box([-3, 3], [22, 25], [-38, -35])), box([15, 21], [22, 25], [35, 38])),
    cut(box(21, [20, 22], 35)),
    paint(SLATE, box(21, [19, 20], 35)),
    paint(AMBER, row(5, [0, 0, 14], box([22, 23], [12, 15], [-30, -27]))),
    // The bridge.
    add(TEAL, profile(12, 1, [30, 17], [45, 17], [50, 12], [50, 3], [43, -4], [30, -4])),
    paint(IVORY, box(12, [-4, 5], [36, 50]), box(3, [14, 17], [38, 50])),
    paint(INK, box(12, [7, 12], [41, 50])),
    paint(CYAN, row(2, [5, 0, 0], box([1, 5], [8, 11], [48, 50])), box([10, 12], [8, 11], [42, 47])),
    add(SLATE, disc('z', [44, 54], 2, [6, 1])),
    add(INK, box([15, 21], [10, 16], [37, 38])),
    paint(AMBER, box([16, 20], [11, 15], [37, 38])),
    // The keep.
    add(IVORY, box(9, [20, 46], [-29, -11]), box(11, [44, 52], [-31, -9])),
    cut(box(9, [48, 52], [-29, -11]), box(11, [49, 52], [-26, -23]), box(11, [49, 52], [-17, -14])),
    cut(box([3, 6], [49, 52], [-31, -9])),
    paint(TEAL, box(11, [44, 46], [-31, -9]), box(9, [20, 25], [-29, -11])),
    paint(SLATE, box(9, [47, 48], [-29, -11])),
    paint(INK, box(9, [37, 42], [-26, -14]), box(6, [37, 42], [-29, -11])),
    paint(CYAN, box(9, [38, 41], [-25, -15]), box(5, [38, 41], [-29, -11])),
    add(SLATE, disc('y', [20, 37], 3, [15, -28])),
    paint(ORANGE, disc('y', [32, 35], 3, [15, -28])),
    cut(disc('y', [35, 37], 2, [15, -28])),
    add(INK, box(12, [1, 15], [-40, -34])),
    paint(ORANGE, row(3, [0, 3, 0], box(9, [4, 5], [-40, -39]))),
  );
  const turret = sculpt(
    add(INK, box(8, [-2, 4], 8)),
    add(TEAL, plan([4, 15], 1, [10, -13], [14, -9], [14, 8], [10, 12])),
    paint(IVORY, box(3, [4, 15], 13)),
    paint(PINE, box(14, [4, 7], 13)),
    paint(ORANGE, row(3, [0, 0, 3], box([13, 14], [8, 13], [-5, -3]))),
    add(SAND, disc('y', [15, 17], 3, [7, -4])),
  );
  const guns = sculpt(
    add(SLATE, disc('x', 9, 4)),
    add(IVORY, disc('z', [2, 12], 3, [5, 0])),
    add(STEEL, disc('z', [12, 28], 2, [5, 0])),
    add(ORANGE, disc('z', [26, 31], 3, [5, 0])),
    paint(INK, disc('z', [30, 31], 2, [5, 0])),
  );
  const flag = sculpt(
    add(STEEL, box(1, [0, 20], 1)),
    add(ORANGE, profile(1, 0, [-1, 19], [-1, 11], [-17, 15])),
    add(AMBER, box(1, [20, 22], 1)),
  );
  const leg: LegDesign = {
    lengths: [20, 27, 8],
    knee: 1,
    reach: 27,
    hip: { yaw: 70 },
    ankle: { roll: 70, yaw: 100 },
    thigh: sculpt(
      add(SLATE, box(3, [-20, 0], 4), disc('x', 6, 5)),
      add(IVORY, box(4, [-15, -6], [-2, 6])),
      paint(STEEL, box(6, 2, 2)),
    ),
    shin: sculpt(
      add(SLATE, box(3, [-27, 0], 3), disc('x', 7, 4)),
      add(TEAL, box(6, [-13, 6], [-4, 7]), box(5, [-11, 8], [0, 9])),
      add(PINE, box(5, [-21, -13], [-4, 6])),
      paint(IVORY, box(6, [-10, -6], 9)),
      paint(AMBER, box(2, [0, 4], [8, 9])),
      paint(ORANGE, box([6, 7], 2, 2)),
    ),
    foot: sculpt(
      add(SLATE, box(8, [-8, -3], 7), box(4, [-3, 2], 4)),
      add(IVORY, box(6, [-3, -2], 6)),
      add(ORANGE, box(4, [-8, -3], [7, 10]), box([7, 8], [-8, -3], 3), box(4, [-8, -3], [-7, -6])),
    ),
  };
  return {
    rig: assemble([
      { name: 'hull', pivot: [0, 31, 0], shape: hull, joints: bodyJoints(12) },
      { name: 'turret', parent: 'hull', pivot: [0, 53, 12], shape: turret, controls: { yaw: 130 } },
      { name: 'guns', parent: 'turret', pivot: [0, 62, 23], shape: guns, controls: { pitch: [-5, 45, 8] } },
      { name: 'flag', parent: 'hull', pivot: [0, 79, -20], shape: flag, controls: { yaw: [-180, 180, 25] } },
      ...legPair(leg, 'hull', '1', [21, 31, 28], 55),
      ...legPair(leg, 'hull', '2', [21, 31, 0], 90),
      ...legPair(leg, 'hull', '3', [21, 31, -28], 125),
    ]),
    walks: [
      {
        name: 'walk',
        gait: 'tripod',
        speed: 17,
        frequency: 0.5,
        duty: 0.6,
        clearance: 9,
        bob: 1,
        weight: 0.9,
      },
    ],
  };
}
