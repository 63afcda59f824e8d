import type { Vec3 } from '../math/core.js';
import { assemble, bodyJoints, type Part } from './assembly.js';
import type { Builtin } from './builtin.js';
import { legPair, type LegDesign } from './legs.js';
import { AMBER, CRIMSON, CYAN, GLINT, INK, IVORY, ORANGE, SLATE, STEEL, WINE } from './palette.js';
import { add, paint, sculpt } from './sculpture.js';
import { box, row } from './shapes.js';

const SEGMENTS = 20;
const SEGMENT_LENGTH = 10;
const SPINE_HEIGHT = 18;
const FRONT = (SEGMENTS * SEGMENT_LENGTH) / 2;

/** A chain of segments from the head back, each hinged at its front and carrying one pair of legs. */
export function build(): Builtin {
  const shells = [
    [CRIMSON, IVORY],
    [WINE, CRIMSON],
  ].map(([plate, band]) =>
    sculpt(
      add(SLATE, box(5, 4, [-5, 3]), box(9, [-5, 1], [-8, -2])),
      add(plate, box(11, [1, 8], [-9, -1]), box(7, [8, 11], [-9, -1])),
      paint(band, box(11, [5, 11], [-7, -3])),
      paint(CYAN, box([10, 11], [2, 4], [-6, -4])),
    ),
  );
  const head = sculpt(
    add(CRIMSON, box(13, [-6, 14], [1, 24], 3)),
    paint(IVORY, box(13, [-6, 0], [1, 24]), box(2, [10, 14], [1, 24])),
    add(WINE, box(15, [0, 17], [1, 6], 2), box(4, 3, [-1, 2])),
    add(INK, box([3, 14], [1, 11], [17, 25], 1)),
    paint(CYAN, box([4, 14], [3, 9], [19, 25])),
    paint(GLINT, box([8, 11], [6, 9], [24, 25])),
    add(AMBER, box([9, 14], [-7, -1], [17, 30]), box([6, 12], [-6, -2], [30, 34])),
    add(IVORY, box([2, 8], [-5, -3], [33, 36])),
  );
  const feeler = sculpt(
    add(AMBER, box(1, 1, [0, 25])),
    add(WINE, box(2, 2, [-1, 5])),
    paint(WINE, row(2, [0, 0, 7], box(1, 1, [10, 12]))),
    add(CYAN, box(2, 2, [24, 28])),
  );
  const tail = sculpt(
    add(SLATE, box(5, 4, [-3, 3])),
    add(CRIMSON, box(9, [-5, 8], [-12, -1], 2)),
    paint(WINE, box(9, [-5, 0], [-12, -1])),
    add(IVORY, box(2, [-1, 3], [-18, -12])),
  );
  const leg: LegDesign = {
    lengths: [13, 16, 4],
    knee: 1,
    reach: 19,
    hip: { yaw: 75 },
    ankle: { roll: 80, yaw: 120 },
    thigh: sculpt(add(SLATE, box(1, [-13, 2], 1))),
    shin: sculpt(add(ORANGE, box(1, [-16, -2], 1)), add(AMBER, box(2, 2, 2))),
    foot: sculpt(add(WINE, box(2, [-1, 1], 2)), add(STEEL, box(1, [-4, -1], 1))),
  };
  const spine = Array.from({ length: SEGMENTS }, (_, index): Part[] => {
    const name = `segment_${index + 1}`;
    const front = FRONT - index * SEGMENT_LENGTH;
    const link = index
      ? { parent: `segment_${index}`, joints: { yaw: 35, pitch: 50, roll: 25 } }
      : { joints: bodyJoints(6) };
    return [
      { name, pivot: [0, SPINE_HEIGHT, front], shape: shells[index % 2], ...link },
      ...legPair(leg, name, `${index + 1}`, [9, SPINE_HEIGHT - 2, front - SEGMENT_LENGTH / 2], 90),
    ];
  });
  const feelers = (name: string, parent: string, [x, y, z]: Vec3, fan: number): Part[] =>
    [1, -1].map((side) => ({
      name: `${name}_${side > 0 ? 'l' : 'r'}`,
      parent,
      pivot: [side * x, y, z],
      shape: feeler,
      fan: side * fan,
      controls: { yaw: 40, pitch: [-10, 80, 40] },
    }));
  return {
    rig: assemble([
      ...spine.flat(),
      {
        name: 'head',
        parent: 'segment_1',
        pivot: [0, SPINE_HEIGHT, FRONT],
        shape: head,
        controls: { yaw: 35, pitch: [-40, 50, 8] },
      },
      {
        name: 'tail',
        parent: `segment_${SEGMENTS}`,
        pivot: [0, SPINE_HEIGHT, -FRONT],
        shape: tail,
        controls: { yaw: 35, pitch: 50 },
      },
      ...feelers('antenna', 'head', [6, SPINE_HEIGHT + 13, FRONT + 15], 35),
      ...feelers('streamer', 'tail', [5, SPINE_HEIGHT + 5, -FRONT - 9], 155),
    ]),
    walks: [
      { name: 'walk', gait: 'millipede', speed: 22, frequency: 1.25, duty: 0.6, clearance: 5, weight: 0 },
    ],
  };
}
