import { vec3 } from 'gl-matrix';
import { between, cross, dot, rotation, shortestArc, vector } from '../ik/motion.js';
import type { Vec3 } from '../rig/math.js';
import { Hit, type Bvh } from './bvh.js';

/** A share of the radius. Moving no further than this at a time, the ball cannot pass through a face. */
const LONGEST_MOVE = 0.5;
/** Shares of the radius: a distance that is not worth rolling, and an overlap not worth undoing. */
const NEGLIGIBLE = 1e-3;
/** Enough for the three faces of a corner, or for a tight wedge to push the ball most of the way out. */
const MOST_PUSHES = 4;

/**
 * A ball that rolls over the terrain and never leaves it: adhesion in place of gravity. It rounds a convex
 * edge on an arc, changes face in a concave corner, and bridges whatever is smaller than itself.
 */
export class Roller {
  readonly centre = vector();
  /** Away from the point that it touches. */
  readonly normal = vector();
  /** A unit tangent that is carried along without turning. */
  readonly ahead = vector();

  constructor(
    private readonly bvh: Bvh,
    readonly radius: number,
  ) {}

  copy(other: Roller): this {
    vec3.copy(this.centre, other.centre);
    vec3.copy(this.normal, other.normal);
    vec3.copy(this.ahead, other.ahead);
    return this;
  }

  /** The tangent that lies `angle` radians clockwise of `ahead`. `out` may be `ahead` itself. */
  tangent(angle: number, out: Vec3): Vec3 {
    cross(this.ahead, this.normal, right);
    vec3.scale(out, this.ahead, Math.cos(angle));
    return vec3.scaleAndAdd(out, out, right, Math.sin(angle)) as Vec3;
  }

  /** Rolls straight on, `angle` radians clockwise of `ahead`. */
  roll(angle: number, distance: number): void {
    const { centre, radius } = this;
    const mostMoves = distance / (LONGEST_MOVE * radius) + MOST_PUSHES;
    for (let left = distance, moves = 0; moves < mostMoves && left > NEGLIGIBLE * distance; moves++) {
      vec3.copy(before, centre);
      vec3.scaleAndAdd(centre, centre, this.tangent(angle, direction), Math.min(left, LONGEST_MOVE * radius));
      this.adhere();
      // A corner cuts a move short, and the rest of it is made on the next face.
      left -= vec3.distance(before, centre);
    }
  }

  /** Puts the ball against the nearest face, and carries `ahead` round to it. */
  adhere(): void {
    const { centre, normal, ahead, radius } = this;
    for (let push = 0; push < MOST_PUSHES; push++) {
      hit.distance = push === 0 ? 4 * radius : (1 - NEGLIGIBLE) * radius;
      if (!this.bvh.closest(centre, hit)) return;
      vec3.scaleAndAdd(centre, hit.point, hit.normal, radius);
      if (push > 0) continue;
      vec3.transformQuat(ahead, ahead, shortestArc(normal, hit.normal, turn));
      vec3.copy(normal, hit.normal);
      vec3.normalize(ahead, between(vec3.scale(right, normal, dot(ahead, normal)) as Vec3, ahead, ahead));
      if (Math.abs(hit.distance - radius) < NEGLIGIBLE * radius) return;
    }
  }
}

const hit = new Hit();
const right = vector();
const before = vector();
const direction = vector();
const turn = rotation();
