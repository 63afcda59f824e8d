import { vec3 } from 'gl-matrix';
import { shortestArc } from '../math/rotation.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import { Hit, type Bvh } from '../terrain/bvh.js';

/** A share of the radius. Moving no further than this at a time, the ball cannot pass through a face. */
const LONGEST_MOVE = 0.5;
/** Shares of the radius: a distance that is not worth rolling, and an overlap not worth undoing. */
const NEGLIGIBLE = 1e-3;
/** Enough for the three faces of a corner, or for a tight wedge to push the ball most of the way out. */
const MOST_PUSHES = 4;

/** Radians clockwise of a roller's `ahead`, and how far to go that way; backwards if negative. */
export interface Move {
  angle: number;
  distance: number;
}

/**
 * A ball that rolls over the terrain and never leaves it: adhesion in place of gravity. It rounds a convex
 * edge on an arc, changes face in a concave corner, and bridges whatever is smaller than itself.
 */
export class SurfaceSphere {
  readonly centre = newVec3();
  /** Away from the point that it touches. */
  readonly normal = newVec3();
  /** A unit tangent that is carried along without turning. */
  readonly ahead = newVec3();

  constructor(
    private readonly bvh: Bvh,
    readonly radius: number,
  ) {}

  copy(other: SurfaceSphere): this {
    vec3.copy(this.centre, other.centre);
    vec3.copy(this.normal, other.normal);
    vec3.copy(this.ahead, other.ahead);
    return this;
  }

  /** The tangent that lies `angle` radians clockwise of `ahead`. `out` may be `ahead` itself. */
  tangent(angle: number, out: Vec3): Vec3 {
    vec3.cross(right, this.ahead, this.normal);
    vec3.scale(out, this.ahead, Math.cos(angle));
    return vec3.scaleAndAdd(out, out, right, Math.sin(angle));
  }

  /** Rolls straight on by `move`, whose direction is carried along as `ahead` is. */
  roll(move: Move): void {
    const { centre, ahead, normal, radius } = this;
    const distance = Math.abs(move.distance);
    const onward = Math.sign(move.distance) * Math.cos(move.angle);
    const rightward = Math.sign(move.distance) * Math.sin(move.angle);
    const mostMoves = distance / (LONGEST_MOVE * radius) + MOST_PUSHES;
    for (let left = distance, moves = 0; moves < mostMoves && left > NEGLIGIBLE * distance; moves++) {
      const length = Math.min(left, LONGEST_MOVE * radius);
      for (let axis = 0; axis < 3; axis++) {
        const aside =
          ahead[(axis + 1) % 3] * normal[(axis + 2) % 3] - ahead[(axis + 2) % 3] * normal[(axis + 1) % 3];
        before[axis] = centre[axis];
        centre[axis] += length * (onward * ahead[axis] + rightward * aside);
      }
      this.adhere();
      // A corner cuts a move short, and the rest of it is made on the next face.
      let made = 0;
      for (let axis = 0; axis < 3; axis++)
        made += (centre[axis] - before[axis]) * (centre[axis] - before[axis]);
      left -= Math.sqrt(made);
    }
  }

  /** Puts the ball against the nearest face, and carries `ahead` round to it. */
  adhere(): void {
    const { centre, normal, ahead, radius } = this;
    for (let push = 0; push < MOST_PUSHES; push++) {
      hit.distance = push === 0 ? 4 * radius : (1 - NEGLIGIBLE) * radius;
      if (!this.bvh.closest(centre, hit)) return;
      for (let axis = 0; axis < 3; axis++) centre[axis] = hit.point[axis] + hit.normal[axis] * radius;
      if (push > 0) continue;
      vec3.transformQuat(ahead, ahead, shortestArc(turn, normal, hit.normal));
      vec3.copy(normal, hit.normal);
      vec3.normalize(ahead, vec3.cross(ahead, normal, vec3.cross(right, ahead, normal)));
      if (Math.abs(hit.distance - radius) < NEGLIGIBLE * radius) return;
    }
  }
}

const hit = new Hit();
const right = newVec3();
const before = newVec3();

const turn = newQuat();
