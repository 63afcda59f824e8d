import { vec3 } from 'gl-matrix';
import { clamp, copyOf, newVec3, TAU, type Vec3 } from '../math/core.js';
import { Hit, type Bvh } from './bvh.js';
import { ovalPath } from './oval-path.js';
import { courseScaleOf, type WalkerSize } from './walker-size.js';

/** The longest straight of a course, in bends; and the fractions of the room that are tried for it. */
const LONGEST_STRAIGHT = 12;
const SHRINKINGS = [1, 0.7, 0.5, 0.3, 0.15];

/** The largest oval through `start` that stays on ground which can be walked without climbing. */
export function findCourse(bvh: Bvh, start: Vec3, walker: WalkerSize): Vec3[] {
  const { bend, margin } = courseScaleOf(walker);
  const spacing = walker.legLength / 2;
  const hit = new Hit();

  /** Drops each point of a level path onto the ground, and stops at a wall or a drop. */
  function drape(path: Vec3[]): Vec3[] {
    const draped = [start];
    for (const [x, , z] of path.slice(1)) {
      const last = draped[draped.length - 1];
      const above: Vec3 = [x, last[1] + 1.5 * spacing, z];
      if (bvh.raycast([last[0], above[1], last[2]], above, hit)) break;
      if (!bvh.raycast(above, [x, last[1] - 1.5 * spacing, z], hit)) break;
      draped.push(copyOf(hit.point));
    }
    return draped;
  }
  const placed = ([aside, , ahead]: Vec3, quarter: number, side = 1): Vec3 => {
    const rotated = vec3.rotateY(newVec3(), [side * aside, 0, ahead], [0, 0, 0], (quarter * TAU) / 4);
    return vec3.add(rotated, rotated, start);
  };
  const rooms = [0, 1, 2, 3].map((quarter) => {
    const length = Math.ceil((LONGEST_STRAIGHT * bend) / spacing);
    const line = Array.from({ length }, (_, index) => placed([0, 0, index * spacing], quarter));
    return Math.max(0, (drape(line).length - 1) * spacing - margin);
  });
  const quarter = rooms[1] + rooms[3] > 1.2 * (rooms[0] + rooms[2]) ? 1 : 0;
  const [ahead, left, behind, right] = rooms.map((_, index) => rooms[(index + quarter) % 4]);
  const trackOf = (fraction: number, side: number): Vec3[] => {
    const radius = clamp((fraction * (side > 0 ? left : right)) / 2, bend / 4, 2 * bend);
    const [out, back] = [ahead, behind].map((room) => Math.max(0, fraction * room - radius));
    return ovalPath(out, back, radius, Math.min(spacing, radius / 2)).map((point) =>
      placed(point, quarter, side),
    );
  };
  const roomier = left >= right ? 1 : -1;
  for (const fraction of SHRINKINGS) {
    for (const side of [roomier, -roomier]) {
      const track = trackOf(fraction, side);
      const draped = drape(track);
      if (draped.length === track.length) return draped;
    }
  }
  // There is no room for a loop, so the walker climbs over whatever is in the way of a small one.
  return trackOf(0, roomier).map((point) => {
    bvh.closest(point, Infinity, hit);
    return copyOf(hit.point);
  });
}
