import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { Move, SurfaceSphere } from '../reactive/surface-sphere.js';

/** The lure moves at least this share of the way that the walker does, so one that cannot be reached moves on. */
const LEAST_PROGRESS = 0.3;

/** A lure that runs round the course a little ahead of the walker. */
export class Course {
  private readonly lure = newVec3();
  /** The point that the lure is making for. */
  private next = 0;

  constructor(
    private readonly points: Vec3[],
    readonly lead: number,
  ) {}

  /** Takes up the course at its nearest point. */
  join({ centre }: SurfaceSphere): void {
    const { points } = this;
    let least = Infinity;
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      vec3.subtract(offset, points[next], point);
      const share = vec3.dot(vec3.subtract(contact, centre, point), offset) / (vec3.dot(offset, offset) || 1);
      const distance = vec3.distance(vec3.scaleAndAdd(contact, point, offset, clamp(share, 0, 1)), centre);
      if (distance >= least) return;
      [least, this.next] = [distance, next];
      vec3.copy(this.lure, contact);
    });
  }

  /** Moves the lure on, for a walker that has gone `move.distance`. Sets `move.angle` to the lure's bearing. */
  advance(roller: SurfaceSphere, move: Move): void {
    const { centre, normal, ahead, radius } = roller;
    const { lure, points } = this;
    let gap = 0;
    let overtaken = 0;
    vec3.normalize(way, vec3.subtract(way, points[this.next], lure));
    for (let axis = 0; axis < 3; axis++) {
      contact[axis] = centre[axis] - normal[axis] * radius;
      gap += (contact[axis] - lure[axis]) ** 2;
      overtaken += (contact[axis] - lure[axis]) * way[axis];
    }
    // In a concave corner the point of contact leaps, and may pass the lure.
    let left = Math.max(
      LEAST_PROGRESS * move.distance,
      this.lead - Math.sqrt(gap),
      overtaken > 0 ? overtaken + this.lead : 0,
    );
    for (let passed = 0; left > 0 && passed < points.length; passed++) {
      vec3.subtract(way, points[this.next], lure);
      const length = Math.sqrt(way[0] ** 2 + way[1] ** 2 + way[2] ** 2);
      for (let axis = 0; axis < 3; axis++) lure[axis] += way[axis] * (length > left ? left / length : 1);
      if (length <= left) this.next = (this.next + 1) % points.length;
      left -= length;
    }
    vec3.subtract(offset, lure, contact);
    const aside = vec3.dot(offset, vec3.cross(way, ahead, normal));
    // A lure up a wall or over an edge is still ahead.
    move.angle = Math.atan2(aside, vec3.dot(offset, ahead) + 2 * Math.abs(vec3.dot(offset, normal)));
  }
}

const contact = newVec3();
const offset = newVec3();
const way = newVec3();
