import type { Vec3 } from '../math/core.js';
import { CUBE_AXES, Extremes } from '../rig/extremes.js';
import { memoize } from '../rig/memo.js';
import type { Character } from './character.js';

/** The outermost points of every part, each in its node's space. */
export const cornersOf = memoize(({ rest, nodePoints }: Character): { node: number; point: Vec3 }[] =>
  nodePoints.flatMap((points, node) => {
    const [extremes, flat] = [new Extremes(CUBE_AXES), points.flat()];
    for (let index = 0; index < points.length; index++) extremes.offer(flat, index);
    return [...new Set(extremes.kept)].map((index) => ({ node, point: rest.pointIn(node, points[index]) }));
  }),
);
