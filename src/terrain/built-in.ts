// The built-in terrains, each with a course, sized for one walker.
import { clamp, ease, TAU, type Vec3 } from '../math/core.js';
import { ovalPath } from './oval-path.js';
import { TerrainBuilder, type OutlinePoint } from './terrain-builder.js';
import type { Terrain, TerrainName } from './terrain.js';
import { courseScaleOf, sizeAlong, type CourseScale, type WalkerSize } from './walker-size.js';

/** Seconds at the usual speed before `flat` first bends: longer than a minute's recording. */
const STRAIGHT_RUN = 65;
/** In leg lengths. */
const THICKNESS = 0.6;
const RISER = 0.18;
const SHORTEST_TREAD = 0.62;
const STAIRS_IN_A_FLIGHT = 6;
/** The waves that make `bumps`: length and height as fractions of the longest, bearing and phase in radians. */
const WAVES = [
  [1, 1, 0.35, 0.4],
  [0.83, 0.8, 1.75, 2.1],
  [0.56, 0.42, -0.7, 4.2],
];
const CELLS_IN_A_WAVE = 16;

export function builtInTerrain(name: TerrainName, walker: WalkerSize): Terrain {
  return { flat, bumps, stairs, walls }[name](walker, courseScaleOf(walker));
}

function flat(walker: WalkerSize, scale: CourseScale): Terrain {
  const roomy = { ...scale, bend: 4 * scale.bend, margin: 2 * scale.margin };
  const field = fieldOf(walker, roomy, STRAIGHT_RUN * walker.usualSpeed, STRAIGHT_RUN * walker.usualSpeed);
  return slabOf(field, []);
}

function bumps(walker: WalkerSize, scale: CourseScale): Terrain {
  const { legLength, body, feet } = walker;
  // A big flat foot needs ground that is nearly flat across it.
  const wavelength = Math.max(5 * legLength, 1.9 * scale.span, 12 * sizeAlong(feet[0], 2));
  const { least, greatest, course, bounds } = fieldOf(walker, scale, body[1][2] + 3 * wavelength);
  const height = Math.min((walker.isUpright ? 0.16 : 0.3) * legLength, 0.045 * wavelength);
  const heightAt = (x: number, z: number): number => {
    const fromStart = Math.hypot(x, z - clamp(z, body[0][2], body[1][2])) - scale.margin;
    const fromRim = Math.min(x - least[0], greatest[0] - x, z - least[2], greatest[2] - z);
    const waves = WAVES.reduce(
      (sum, [length, fraction, bearing, phase]) =>
        sum +
        fraction *
          Math.sin((TAU * (x * Math.sin(bearing) + z * Math.cos(bearing))) / length / wavelength + phase),
      0,
    );
    return height * waves * ease((2 * fromStart) / wavelength) * ease((2 * fromRim) / wavelength) + 0;
  };
  const builder = new TerrainBuilder();
  least[1] -= 2 * height;
  builder.relief(least, greatest, wavelength / CELLS_IN_A_WAVE, heightAt);
  for (const point of course) point[1] = heightAt(point[0], point[2]);
  return builder.finish(course, bounds);
}

/** A flight up, a landing and a flight down, crossed on the way out and again on the way back. */
function stairs(walker: WalkerSize, scale: CourseScale): Terrain {
  const { legLength, feet, body } = walker;
  const tread = feet.reduce(
    (most, foot) => Math.max(most, 1.8 * sizeAlong(foot, 2)),
    SHORTEST_TREAD * legLength,
  );
  const outline: OutlinePoint[] = [];
  let [z, y] = [body[1][2] + scale.span / 2, 0];
  for (const way of [1, -1]) {
    for (let stair = 1; stair <= STAIRS_IN_A_FLIGHT; stair++) {
      outline.push([z, y]);
      y = RISER * legLength * (way > 0 ? stair : STAIRS_IN_A_FLIGHT - stair);
      outline.push([z, y]);
      z += stair < STAIRS_IN_A_FLIGHT ? tread : (way > 0 ? 1.5 : 0.75) * scale.span;
    }
  }
  const field = fieldOf(walker, scale, z);
  for (const point of field.course) point[1] = outline.findLast(([start]) => start <= point[2])?.[1] ?? 0;
  return slabOf(field, outline);
}

/** A frame that is walked round on the inside, with a block on its floor. */
function walls({ body, stance, legLength }: WalkerSize, { span, margin }: CourseScale): Terrain {
  const unit = Math.max(span, sizeAlong(body, 1));
  const back = body[0][2] - 0.7 * unit;
  const near = body[1][2] + 0.7 * unit;
  const far = near + 1.6 * unit;
  const front = far + 2.4 * unit;
  const block = unit;
  const ceiling = block + 2.4 * unit;
  const thickness = Math.max(THICKNESS * legLength, 0.2 * unit);
  // prettier-ignore
  const walked: OutlinePoint[] = [
    [back, 0], [near, 0], [near, block], [far, block], [far, 0], [front, 0], [front, ceiling], [back, ceiling], [back, 0],
  ];
  const backing = walked.map(([z, y]): OutlinePoint => [
    z === back ? z - thickness : z === front ? z + thickness : z,
    y === ceiling ? y + thickness : -thickness,
  ]);
  const leeway = Math.max(sizeAlong(stance, 0), unit) / 2;
  const builder = new TerrainBuilder();
  builder.extrude(walked, backing, -leeway - margin, leeway + margin);
  const course = [[0, 0], ...walked.slice(1)].map(([z, y]): Vec3 => [0, y, z]);
  return builder.finish(course, [
    [-leeway, 0, back - unit],
    [leeway, 0, front + unit],
  ]);
}

/** An oval course and the ground under it, from its least corner to its greatest. */
interface Field extends Required<Pick<Terrain, 'course' | 'bounds'>> {
  least: Vec3;
  greatest: Vec3;
}

/** `room` is how far a steered walker may stray from the course. */
function fieldOf(
  { body, legLength }: WalkerSize,
  { bend, margin, span }: CourseScale,
  ahead: number,
  room = margin,
): Field {
  const behind = -body[0][2];
  const boxOf = (border: number): [Vec3, Vec3] => [
    [-border, -THICKNESS * legLength, -behind - bend - border],
    [2 * bend + border, 0, ahead + bend + border],
  ];
  const [least, greatest] = boxOf(room + margin);
  return { least, greatest, course: ovalPath(ahead, behind, bend, span / 4), bounds: boxOf(room) };
}

function slabOf({ least, greatest, course, bounds }: Field, outline: OutlinePoint[]): Terrain {
  const walked: OutlinePoint[] = [
    [least[2], least[1]],
    [least[2], 0],
    ...outline,
    [greatest[2], 0],
    [greatest[2], least[1]],
  ];
  const builder = new TerrainBuilder();
  builder.extrude(
    walked,
    walked.map(([z]) => [z, least[1]]),
    least[0],
    greatest[0],
  );
  return builder.finish(course, bounds);
}
