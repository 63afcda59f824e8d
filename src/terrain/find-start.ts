// Finds level ground on which a walker can start.
import { vec3 } from 'gl-matrix';
import { newVec3, TAU } from '../math/core.js';
import { sizeAlong, type Extent } from './walker-size.js';
import { Hit, type Bvh } from './bvh.js';

/** The cosine of the steepest slope to start on, about 45°. */
const LEVEL = 0.7;
/** Places tried for a start, on a spiral out from the middle, and levels looked through at each. */
const STARTS_TRIED = 200;
const MOST_LEVELS = 64;

/** The origin if it is well inside the terrain, else the middle, else the nearest place to that which will do. */
export function findStart(bvh: Bvh, bounds: Extent, headroom: number): Hit | undefined {
  const [width, depth] = [sizeAlong(bounds, 0), sizeAlong(bounds, 2)];
  const [x, , z] = vec3.lerp(newVec3(), bounds[0], bounds[1], 0.5);
  const isOriginInside = Math.abs(x) < 0.4 * width && Math.abs(z) < 0.4 * depth;
  let start = isOriginInside ? lowestFloor(bvh, bounds, 0, 0, headroom) : undefined;
  for (let tried = 0; !start && tried < STARTS_TRIED; tried++) {
    const [out, bearing] = [0.5 * Math.sqrt(tried / STARTS_TRIED), tried * 0.382 * TAU];
    start = lowestFloor(
      bvh,
      bounds,
      x + out * width * Math.cos(bearing),
      z + out * depth * Math.sin(bearing),
      headroom,
    );
  }
  return start;
}

/** The lowest level that faces up, has room above it and is not inside a solid; failing that, the top one. */
function lowestFloor(
  bvh: Bvh,
  [least, greatest]: Extent,
  x: number,
  z: number,
  headroom: number,
): Hit | undefined {
  const levels: Hit[] = [];
  for (let top = greatest[1] + headroom; levels.length < MOST_LEVELS;) {
    const hit = new Hit();
    if (!bvh.raycast([x, top, z], [x, least[1] - 2 * headroom, z], hit)) break;
    levels.push(hit);
    top = hit.point[1] - 1e-4 * headroom;
  }
  const floor = levels.findLast(({ normal, isBehind, point }, index) => {
    const above = levels[index - 1];
    return (
      normal[1] > LEVEL && !isBehind && (!above || (above.isBehind && above.point[1] - point[1] > headroom))
    );
  });
  return floor ?? (levels[0]?.normal[1] > LEVEL ? levels[0] : undefined);
}
