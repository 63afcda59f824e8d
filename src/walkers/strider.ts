import { wrapDegrees } from '../math/core.js';
import { assemble, bodyJoints } from './assembly.js';
import type { Builtin } from './builtin.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, CYAN, GLINT, INK, IVORY, ORANGE, RUST, SAND, SLATE, STEEL } from './palette.js';
import { add, cut, hub, paint, sculpt } from './sculpture.js';
import { box, disc, overlap, plan, profile, row } from './shapes.js';

/** Clockwise in steps of 45°. */
const HEADINGS = [
  '',
  '_forward_right',
  '_right',
  '_back_right',
  '_back',
  '_back_left',
  '_left',
  '_forward_left',
];

/** From ahead round to back. Sideways steps are short, or the feet would meet. */
const SPEEDS = [42, 22, 14, 20, 32];

/** A scout with a bird's legs, whose cockpit turns on its pelvis. */
export function build(): Builtin {
  const pelvis = sculpt(
    add(SLATE, box(6, [-4, 5], [-7, 6], 2)),
    add(STEEL, disc('x', 10, 3), disc('y', [5, 8], 5)),
    add(IVORY, profile(4, 1, [3, 4], [9, 4], [9, -1], [5, -7], [3, -7])),
    paint(ORANGE, box(1, [-7, 4], [5, 9])),
    add(RUST, box(4, [-2, 3], [-9, -6], 1)),
  );
  const torso = sculpt(
    add(INK, disc('y', [0, 2], 8)),
    add(
      ORANGE,
      overlap(
        profile(10, 2, [-12, 2], [13, 2], [20, 7], [20, 11], [10, 21], [-9, 21], [-12, 18]),
        plan([2, 21], 0, [10, -12], [10, 10], [5, 21]),
      ),
    ),
    paint(IVORY, box(10, [2, 8], [-12, 21]), box(2, [19, 21], [-12, 9])),
    paint(RUST, box(10, [8, 9], [-12, 21])),
    paint(INK, profile(10, 0, [3, 11], [22, 11], [22, 19], [7, 19])),
    paint(CYAN, profile([1, 10], 0, [5, 12], [22, 12], [22, 18], [8, 18])),
    paint(GLINT, box([2, 5], [16, 18], [10, 20])),
    add(ORANGE, box(7, [19, 21], [4, 14])),
    paint(IVORY, box(2, [19, 21], [4, 14])),
    add(SLATE, box(6, [2, 7], [12, 20])),
    paint(AMBER, box([2, 5], [3, 6], [19, 20])),
    add(SAND, disc('y', [21, 22], 4, [0, -2])),
    add(SLATE, box(8, [4, 18], [-18, -11], 1)),
    cut(row(3, [0, 3, 0], box(5, [7, 8], [-18, -17]))),
    paint(AMBER, row(3, [0, 3, 0], box(5, [7, 8], [-17, -16]))),
    add(STEEL, disc('y', [18, 24], 2, [5, -15])),
    paint(INK, disc('y', [23, 24], 1, [5, -15])),
  );
  const launcher = sculpt(
    add(IVORY, box(4, [-5, 8], [-8, 9])),
    paint(ORANGE, box(4, [-5, 8], [3, 6])),
    paint(SAND, row(3, [0, 0, 2], box(4, [-2, 5], [-5, -4]))),
    add(SLATE, box(3, [-4, 7], [-9, -8])),
    cut(box(3, [-4, 7], [8, 9])),
    paint(INK, box(3, [-4, 7], [7, 8])),
    add(ORANGE, row(3, [0, 3, 0], box([1, 3], [-3, -1], [8, 10]))),
  );
  const cannon = sculpt(
    add(IVORY, box(4, [-5, 5], [-9, 8], 1)),
    paint(ORANGE, box(4, 5, [2, 5])),
    paint(SAND, row(3, [0, 0, 2], box(4, 2, [-6, -5]))),
    add(SLATE, disc('z', [8, 13], 3), disc('z', [23, 28], 3)),
    add(STEEL, disc('z', [13, 23], 2)),
    paint(CYAN, disc('z', [10, 11], 3), disc('z', [27, 28], 1)),
  );
  const antenna = sculpt(add(STEEL, box(1, [0, 10], [0, 1])), add(AMBER, box(1, [10, 12], 1)));
  const leg: LegDesign = {
    lengths: [22, 26, 6],
    knee: -1,
    reach: 0,
    hip: { yaw: 50, roll: 40 },
    ankle: { roll: 45 },
    thigh: sculpt(
      add(SLATE, box(2, [-22, 0], 3)),
      add(ORANGE, profile(4, 1, [-7, 3], [-4, 6], [4, 6], [7, 3], [7, -7], [4, -17], [-4, -17], [-7, -7])),
      paint(IVORY, box(4, [-11, -8], 7)),
      paint(RUST, box(4, [-17, -15], 7)),
      hub(5, 4, INK),
    ),
    shin: sculpt(
      add(SLATE, box(2, [-26, 0], 2)),
      add(IVORY, box(3, [-21, -4], [-3, 4]), box(4, [-14, -5], [-5, 5], 1)),
      paint(ORANGE, box(1, [-21, -4], [2, 5]), box(3, [-21, -19], 4)),
      paint(SAND, row(3, [0, -2, 0], box(4, [-8, -7], 2))),
      hub(4, 4, ORANGE),
    ),
    foot: sculpt(
      add(SLATE, box(5, [-6, -2], [-4, 4]), box(3, [-6, -3], [-9, 0])),
      add(ORANGE, profile([1, 6], 0, [3, -5], [3, 0], [6, 0], [11, -5]), box(3, [-5, -2], [-8, -4])),
      add(INK, box([1, 6], [-6, -5], [3, 12]), box(3, [-6, -5], [-9, 4]), box(5, [-6, -5], 4)),
      add(IVORY, box([1, 6], [-5, -3], [9, 12])),
      hub(3, 3, ORANGE),
    ),
  };
  return {
    rig: assemble([
      { name: 'pelvis', pivot: [0, 44, 0], shape: pelvis, joints: { ...bodyJoints(16), yaw: 25 } },
      { name: 'torso', parent: 'pelvis', pivot: [0, 51, 0], shape: torso, controls: { yaw: 180 } },
      {
        name: 'launcher',
        parent: 'torso',
        pivot: [-14, 67, -4],
        shape: launcher,
        controls: { pitch: [-15, 50] },
      },
      {
        name: 'cannon',
        parent: 'torso',
        pivot: [14, 65, -4],
        shape: cannon,
        controls: { pitch: [-25, 50] },
      },
      {
        name: 'antenna',
        parent: 'torso',
        pivot: [6, 71, -8],
        shape: antenna,
        controls: { pitch: [-30, 30, 10] },
      },
      ...legPair(leg, 'pelvis', '', [12, 44, 0]),
    ]),
    walks: HEADINGS.map((name, step) => ({
      name: `walk${name}`,
      gait: 'biped_walk',
      heading: wrapDegrees(step * 45),
      speed: SPEEDS[Math.min(step, HEADINGS.length - step)],
      frequency: 0.8,
      clearance: 7,
      weight: 0.5,
    })),
  };
}
