import type { PaintedGeometry } from '../formats/voxel/mesher.js';
import { assemble, bodyJoints } from './assembly.js';
import type { Builtin } from './builtin.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, COBALT, CYAN, INK, IVORY, NAVY, ORANGE, SAND, SLATE, STEEL } from './palette.js';
import { add, hub, paint, sculpt } from './sculpture.js';
import { box, disc, profile, row } from './shapes.js';

/** A deep-chested courier dog. Its hind feet are long, so that their ankles read as hocks. */
export function build(): Builtin {
  const body = sculpt(
    add(SLATE, box(4, [-1, 6], [-19, 4], 1), disc('x', 8, 3, [0, 16]), disc('x', 8, 3, [0, -23])),
    add(STEEL, row(4, [0, 0, 3], box(5, [-2, 7], [-14, -13]))),
    add(NAVY, profile(7, 1, [-2, 9], [21, 9], [24, 6], [24, -4], [20, -8], [7, -8], [-2, -3])),
    add(NAVY, box(6, [-3, 8], [-30, -16], 1)),
    paint(COBALT, box(7, [5, 9], [-30, -16]), box(7, [5, 9], [-2, 24])),
    paint(IVORY, box(5, [-8, 5], [19, 24]), box(5, [-8, -5], [0, 24]), box(1, [7, 8], [-30, -16])),
    add(IVORY, box(8, [2, 11], [0, 9], 1)),
    paint(ORANGE, box(8, [2, 11], [3, 6])),
    add(SLATE, row(2, [0, 0, 6], box(1, [11, 13], [1, 2])), box(1, [13, 14], [1, 8])),
    paint(CYAN, row(3, [0, 0, 2], box(7, [-2, 1], [2, 3]))),
  );
  const neck = sculpt(
    add(COBALT, box(4, [-2, 15], 5, 1)),
    paint(IVORY, box(3, [-2, 15], [3, 5])),
    add(ORANGE, box(5, [6, 9], 6)),
    paint(IVORY, row(2, [0, 0, 4], box([4, 5], [7, 8], [-3, -1]))),
    add(AMBER, box(2, [4, 8], [6, 7])),
  );
  const head = sculpt(
    add(COBALT, box(7, [-3, 9], [-5, 8], 1)),
    paint(IVORY, box(7, [-3, 2], [0, 8]), box(1, [2, 9], [2, 8]), box([3, 6], [7, 8], [7, 8])),
    add(IVORY, box(3, [-1, 3], [7, 16]), box(2, [3, 4], [7, 15]), box(2, [-4, -2], [5, 14])),
    add(INK, box(2, [1, 4], [15, 17]), box(2, [-2, -1], [6, 13])),
    paint(INK, box([2, 7], [3, 7], [5, 8])),
    paint(CYAN, box([3, 6], [4, 7], [7, 8])),
    add(
      NAVY,
      box([2, 7], [8, 12], [-4, 0]),
      box([3, 7], [12, 15], [-4, -1]),
      box([5, 7], [15, 17], [-4, -2]),
    ),
    paint(ORANGE, box([3, 6], [9, 12], [-1, 0]), box([4, 6], [12, 14], [-2, -1])),
    add(STEEL, box(8, [1, 5], [-3, 1])),
  );
  const tail = sculpt(
    add(SLATE, disc('x', 3, 2), box(1, 1, [-5, 0])),
    add(COBALT, box(2, 2, [-12, -3]), box(2, [-1, 4], [-14, -8])),
    add(IVORY, box(2, [1, 6], [-17, -13]), box(1, [4, 8], [-19, -16])),
  );
  const thigh = (radius: number): PaintedGeometry =>
    sculpt(
      add(SLATE, box(1, [-14, 0], 2)),
      add(COBALT, disc('x', 2, radius), profile(2, 0, [-radius, 0], [radius, 0], [3, -12], [-3, -12])),
      paint(IVORY, box(2, [-9, -7], radius)),
      hub(3, radius - 2, ORANGE),
    );
  const shin = (length: number): PaintedGeometry =>
    sculpt(
      add(SLATE, box(1, [-length, 0], 1)),
      add(IVORY, box(2, [2 - length, 0], 2), box(2, [-8, 0], [-2, 3])),
      paint(COBALT, box(2, [2 - length, 4 - length], 2)),
      hub(3, 3, ORANGE),
    );
  const paw = (height: number): PaintedGeometry =>
    sculpt(
      add(SLATE, box(2, [-height, 0], [-1, 2]), box(3, [-height, 1 - height], [-2, 5])),
      add(IVORY, box(3, [1 - height, 3 - height], [-2, 5])),
      paint(SAND, box([1, 2], [1 - height, 3 - height], [3, 5])),
      hub(3, 2, STEEL),
    );
  const foreleg: LegDesign = {
    lengths: [14, 17, 5],
    knee: -1,
    reach: 0,
    hip: { roll: 40 },
    ankle: { roll: 45, yaw: 50 },
    thigh: thigh(5),
    shin: shin(17),
    foot: paw(5),
  };
  const hindLeg: LegDesign = {
    ...foreleg,
    lengths: [14, 14, 9],
    knee: 1,
    reach: -4,
    thigh: thigh(6),
    shin: shin(14),
    foot: paw(9),
  };
  return {
    rig: assemble([
      { name: 'body', pivot: [0, 30, 0], shape: body, joints: bodyJoints(12) },
      { name: 'neck', parent: 'body', pivot: [0, 34, 18], shape: neck, controls: { pitch: [-80, -10, -35] } },
      {
        name: 'head',
        parent: 'neck',
        pivot: [0, 48, 18],
        shape: head,
        controls: { pitch: [0, 65, 30], yaw: 60 },
      },
      {
        name: 'tail',
        parent: 'body',
        pivot: [0, 35, -29],
        shape: tail,
        controls: { yaw: 45, pitch: [-70, 40, -25] },
      },
      ...legPair(foreleg, 'body', 'f', [9, 30, 16]),
      ...legPair(hindLeg, 'body', 'h', [8, 30, -23]),
    ]),
    walks: [{ name: 'walk', gait: 'walk', speed: 26, frequency: 1, clearance: 5, weight: 0.2 }],
  };
}
