import { TAU, type Vec3 } from '../math/core.js';

/** Two straights and two half circles: a level path that leaves the origin along +z and turns towards +x, with points about `spacing` apart. */
export function ovalPath(ahead: number, behind: number, radius: number, spacing: number): Vec3[] {
  const points: Vec3[] = [];
  const add = (length: number, pointAt: (t: number) => Vec3): void => {
    const count = Math.ceil(length / spacing);
    for (let index = 0; index < count; index++) points.push(pointAt(index / count));
  };
  const bend = (z: number, sign: number): void =>
    add((radius * TAU) / 2, (t) => [
      radius * (1 - sign * Math.cos(t * Math.PI)),
      0,
      z + sign * radius * Math.sin(t * Math.PI),
    ]);
  add(ahead, (t) => [0, 0, t * ahead]);
  bend(ahead, 1);
  add(ahead + behind, (t) => [2 * radius, 0, ahead - t * (ahead + behind)]);
  bend(-behind, -1);
  add(behind, (t) => [0, 0, (t - 1) * behind]);
  return points;
}
