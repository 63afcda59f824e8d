import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { SurfaceSphere } from './surface-sphere.js';

/** The point moves at least this fraction of the way that the walker does, so one that is out of reach moves on. */
const LEAST_PROGRESS = 0.3;

/** Pure pursuit: keeps a look-ahead point on the course, a little in front of the walker. */
export class CourseFollower {
  private readonly lookAheadPoint = newVec3();
  /** The index of the course's next point. */
  private next = 0;

  constructor(
    private readonly points: Vec3[],
    readonly lookAhead: number,
  ) {}

  /** Takes up the course at its nearest point. */
  join({ centre }: SurfaceSphere): void {
    const { points } = this;
    let least = Infinity;
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      vec3.subtract(offset, points[next], point);
      const t = vec3.dot(vec3.subtract(contact, centre, point), offset) / (vec3.dot(offset, offset) || 1);
      const distance = vec3.distance(vec3.scaleAndAdd(contact, point, offset, clamp(t, 0, 1)), centre);
      if (distance >= least) return;
      [least, this.next] = [distance, next];
      vec3.copy(this.lookAheadPoint, contact);
    });
  }

  /** Moves the point on, for a walker that has gone `distance`. Returns its bearing, clockwise in radians. */
  advance({ centre, normal, ahead, radius }: SurfaceSphere, distance: number): number {
    const { lookAheadPoint: point, lookAhead, points } = this;
    vec3.subtract(offset, vec3.scaleAndAdd(contact, centre, normal, -radius), point);
    // In a concave corner the point of contact jumps, and may pass the look-ahead point.
    const overtaken = vec3.dot(
      offset,
      vec3.normalize(direction, vec3.subtract(direction, points[this.next], point)),
    );
    let left = Math.max(
      LEAST_PROGRESS * distance,
      lookAhead - vec3.length(offset),
      overtaken > 0 ? overtaken + lookAhead : 0,
    );
    for (let passed = 0; left > 0 && passed < points.length; passed++) {
      const length = vec3.distance(point, points[this.next]);
      vec3.lerp(point, point, points[this.next], length > left ? left / length : 1);
      if (length <= left) this.next = (this.next + 1) % points.length;
      left -= length;
    }
    vec3.subtract(offset, point, contact);
    const aside = vec3.dot(offset, vec3.cross(direction, ahead, normal));
    // A point up a wall or over an edge is still ahead.
    return Math.atan2(aside, vec3.dot(offset, ahead) + 2 * Math.abs(vec3.dot(offset, normal)));
  }
}

const contact = newVec3();
const offset = newVec3();
const direction = newVec3();
