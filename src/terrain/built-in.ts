import type { Character } from '../character/character.js';
import { clamp, ease, TAU, type Vec3 } from '../math/core.js';
import { buildOf, sizeAlong, type Proportions } from '../reactive/proportions.js';
import { scaleOf, type Scale } from '../reactive/scale.js';
import { stadium } from './oval-path.js';
import { Surface, type Corner } from '../reactive/surface.js';
import type { Terrain, TerrainName } from './terrain.js';

/** Seconds at the usual speed before `flat` first bends: longer than a minute's recording. */
const STRAIGHT_RUN = 65;
/** In leg lengths. */
const THICKNESS = 0.6;
const RISER = 0.18;
const SHORTEST_TREAD = 0.62;
const STAIRS_IN_A_FLIGHT = 6;
/** The waves that make `bumps`: length and height as shares of the longest, bearing and phase in radians. */
const WAVES = [
  [1, 1, 0.35, 0.4],
  [0.83, 0.8, 1.75, 2.1],
  [0.56, 0.42, -0.7, 4.2],
];
const CELLS_IN_A_WAVE = 16;

/** A course sized for this walker. Throws `no-legs`. */
export function buildTerrain(name: TerrainName, character: Character): Terrain {
  const build = buildOf(character);
  return { flat, bumps, stairs, walls }[name](build, scaleOf(build));
}

function flat(build: Proportions, scale: Scale): Terrain {
  const roomy = { ...scale, bend: 4 * scale.bend, margin: 2 * scale.margin };
  const field = fieldOf(build, roomy, STRAIGHT_RUN * build.usualSpeed, STRAIGHT_RUN * build.usualSpeed);
  return slabOf(field, []);
}

function bumps(build: Proportions, scale: Scale): Terrain {
  const { legLength, body, pads } = build;
  // A big flat foot needs ground that is nearly flat across it.
  const wavelength = Math.max(5 * legLength, 1.9 * scale.span, 12 * sizeAlong(pads[0], 2));
  const { least, greatest, course, fence } = fieldOf(build, scale, body[1][2] + 3 * wavelength);
  const height = Math.min((build.isUpright ? 0.16 : 0.3) * legLength, 0.045 * wavelength);
  const heightAt = (x: number, z: number): number => {
    const fromStart = Math.hypot(x, z - clamp(z, body[0][2], body[1][2])) - scale.margin;
    const fromRim = Math.min(x - least[0], greatest[0] - x, z - least[2], greatest[2] - z);
    const waves = WAVES.reduce(
      (sum, [length, share, bearing, phase]) =>
        sum +
        share *
          Math.sin((TAU * (x * Math.sin(bearing) + z * Math.cos(bearing))) / length / wavelength + phase),
      0,
    );
    return height * waves * ease((2 * fromStart) / wavelength) * ease((2 * fromRim) / wavelength) + 0;
  };
  const surface = new Surface();
  least[1] -= 2 * height;
  surface.relief(least, greatest, wavelength / CELLS_IN_A_WAVE, heightAt);
  for (const point of course) point[1] = heightAt(point[0], point[2]);
  return surface.finish(course, fence);
}

/** A flight up, a landing and a flight down, crossed on the way out and again on the way back. */
function stairs(build: Proportions, scale: Scale): Terrain {
  const { legLength, pads, body } = build;
  const tread = pads.reduce(
    (most, pad) => Math.max(most, 1.8 * sizeAlong(pad, 2)),
    SHORTEST_TREAD * legLength,
  );
  const outline: Corner[] = [];
  let [z, y] = [body[1][2] + scale.span / 2, 0];
  for (const way of [1, -1]) {
    for (let stair = 1; stair <= STAIRS_IN_A_FLIGHT; stair++) {
      outline.push([z, y]);
      y = RISER * legLength * (way > 0 ? stair : STAIRS_IN_A_FLIGHT - stair);
      outline.push([z, y]);
      z += stair < STAIRS_IN_A_FLIGHT ? tread : (way > 0 ? 1.5 : 0.75) * scale.span;
    }
  }
  const field = fieldOf(build, scale, z);
  for (const point of field.course) point[1] = outline.findLast(([start]) => start <= point[2])?.[1] ?? 0;
  return slabOf(field, outline);
}

/** A frame that is walked round on the inside, with a block on its floor. */
function walls({ body, stance, legLength }: Proportions, { span, margin }: Scale): Terrain {
  const unit = Math.max(span, sizeAlong(body, 1));
  const back = body[0][2] - 0.7 * unit;
  const near = body[1][2] + 0.7 * unit;
  const far = near + 1.6 * unit;
  const front = far + 2.4 * unit;
  const block = unit;
  const ceiling = block + 2.4 * unit;
  const thickness = Math.max(THICKNESS * legLength, 0.2 * unit);
  // prettier-ignore
  const walked: Corner[] = [
    [back, 0], [near, 0], [near, block], [far, block], [far, 0], [front, 0], [front, ceiling], [back, ceiling], [back, 0],
  ];
  const backing = walked.map(([z, y]): Corner => [
    z === back ? z - thickness : z === front ? z + thickness : z,
    y === ceiling ? y + thickness : -thickness,
  ]);
  const leeway = Math.max(sizeAlong(stance, 0), unit) / 2;
  const surface = new Surface();
  surface.extrude(walked, backing, -leeway - margin, leeway + margin);
  const course = [[0, 0], ...walked.slice(1)].map(([z, y]): Vec3 => [0, y, z]);
  return surface.finish(course, [
    [-leeway, 0, back - unit],
    [leeway, 0, front + unit],
  ]);
}

/** A running track and the ground under it, from its least corner to its greatest. */
interface Field extends Required<Pick<Terrain, 'course' | 'fence'>> {
  least: Vec3;
  greatest: Vec3;
}

/** `room` is how far a steered walker may stray from the track. */
function fieldOf(
  { body, legLength }: Proportions,
  { bend, margin, span }: Scale,
  ahead: number,
  room = margin,
): Field {
  const behind = -body[0][2];
  const boxOf = (border: number): [Vec3, Vec3] => [
    [-border, -THICKNESS * legLength, -behind - bend - border],
    [2 * bend + border, 0, ahead + bend + border],
  ];
  const [least, greatest] = boxOf(room + margin);
  return { least, greatest, course: stadium(ahead, behind, bend, span / 4), fence: boxOf(room) };
}

function slabOf({ least, greatest, course, fence }: Field, outline: Corner[]): Terrain {
  const walked: Corner[] = [
    [least[2], least[1]],
    [least[2], 0],
    ...outline,
    [greatest[2], 0],
    [greatest[2], least[1]],
  ];
  const surface = new Surface();
  surface.extrude(
    walked,
    walked.map(([z]) => [z, least[1]]),
    least[0],
    greatest[0],
  );
  return surface.finish(course, fence);
}
