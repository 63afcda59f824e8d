import { vec3 } from 'gl-matrix';
import { between, cross, dot, vector } from '../ik/motion.js';
import { clamp, type Vec3 } from '../rig/math.js';
import type { Roller } from './roller.js';

/** The lure moves at least this share of the way that the walker does, so one that cannot be reached moves on. */
const LEAST_PROGRESS = 0.3;

/** A lure that runs round the course a little ahead of the walker. */
export class Course {
  private readonly lure = vector();
  /** The point that the lure is making for. */
  private next = 0;

  constructor(
    private readonly points: Vec3[],
    readonly lead: number,
  ) {}

  /** Takes up the course at its nearest point. */
  join({ centre }: Roller): void {
    const { points } = this;
    let least = Infinity;
    points.forEach((point, index) => {
      const next = (index + 1) % points.length;
      between(point, points[next], offset);
      const share = dot(between(point, centre, contact), offset) / (dot(offset, offset) || 1);
      const distance = vec3.distance(vec3.scaleAndAdd(contact, point, offset, clamp(share, 0, 1)), centre);
      if (distance >= least) return;
      [least, this.next] = [distance, next];
      vec3.copy(this.lure, contact);
    });
  }

  /** Moves the lure on, for a walker that has gone `travel`. Returns the radians clockwise from `ahead` to it. */
  bearing({ centre, normal, ahead, radius }: Roller, travel: number): number {
    const { lure, points } = this;
    vec3.scaleAndAdd(contact, centre, normal, -radius);
    // In a concave corner the point of contact leaps, and may pass the lure.
    const overtaken = dot(
      between(lure, contact, offset),
      vec3.normalize(right, between(lure, points[this.next], right)) as Vec3,
    );
    let left = Math.max(
      LEAST_PROGRESS * travel,
      this.lead - vec3.length(offset),
      overtaken > 0 ? overtaken + this.lead : 0,
    );
    for (let passed = 0; left > 0 && passed < points.length; passed++) {
      const gap = vec3.distance(lure, points[this.next]);
      vec3.lerp(lure, lure, points[this.next], gap > left ? left / gap : 1);
      if (gap <= left) this.next = (this.next + 1) % points.length;
      left -= gap;
    }
    between(contact, lure, offset);
    const aside = dot(offset, cross(ahead, normal, right));
    // A lure up a wall or over an edge is still ahead.
    return Math.atan2(aside, dot(offset, ahead) + 2 * Math.abs(dot(offset, normal)));
  }
}

const contact = vector();
const offset = vector();
const right = vector();
