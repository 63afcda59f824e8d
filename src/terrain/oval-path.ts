import { TAU, type Vec3 } from '../math/core.js';

/** A level running track that leaves the origin along +z and turns towards +x, with points about `spacing` apart. */
export function stadium(ahead: number, behind: number, radius: number, spacing: number): Vec3[] {
  const points: Vec3[] = [];
  const add = (length: number, pointAt: (share: number) => Vec3): void => {
    const count = Math.ceil(length / spacing);
    for (let index = 0; index < count; index++) points.push(pointAt(index / count));
  };
  const bend = (z: number, way: number): void =>
    add((radius * TAU) / 2, (share) => [
      radius * (1 - way * Math.cos(share * Math.PI)),
      0,
      z + way * radius * Math.sin(share * Math.PI),
    ]);
  add(ahead, (share) => [0, 0, share * ahead]);
  bend(ahead, 1);
  add(ahead + behind, (share) => [2 * radius, 0, ahead - share * (ahead + behind)]);
  bend(-behind, -1);
  add(behind, (share) => [0, 0, (share - 1) * behind]);
  return points;
}
