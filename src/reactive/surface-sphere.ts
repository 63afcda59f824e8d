import { vec3 } from 'gl-matrix';
import { shortestArc } from '../math/rotation.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import { Hit, type Bvh } from '../terrain/bvh.js';

/** A fraction of the radius. Moving no further than this at a time, the ball cannot pass through a face. */
const LONGEST_MOVE = 0.5;
/** Fractions of the radius: a distance that is not worth rolling, and an overlap not worth undoing. */
const NEGLIGIBLE = 1e-3;
/** Enough for the three faces of a corner, or for a tight wedge to push the ball most of the way out. */
const MOST_PUSHES = 4;

/**
 * A ball that rolls over the terrain and never leaves it: adhesion in place of gravity. It rounds a convex
 * edge on an arc, changes face in a concave corner, and bridges whatever is smaller than itself.
 */
export class SurfaceSphere {
  readonly centre = newVec3();
  /** Away from the point that it touches. */
  readonly normal = newVec3();
  /** A unit tangent that is parallel-transported: carried along without turning. */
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
  tangent(out: Vec3, angle: number): Vec3 {
    vec3.cross(right, this.ahead, this.normal);
    vec3.scale(out, this.ahead, Math.cos(angle));
    return vec3.scaleAndAdd(out, out, right, Math.sin(angle));
  }

  /** Rolls along a geodesic that starts `angle` radians clockwise of `ahead`; backwards if `distance` is negative. */
  roll(angle: number, distance: number): void {
    const { centre, radius } = this;
    const total = Math.abs(distance);
    const mostMoves = total / (LONGEST_MOVE * radius) + MOST_PUSHES;
    for (let left = total, moves = 0; moves < mostMoves && left > NEGLIGIBLE * total; moves++) {
      const length = Math.sign(distance) * Math.min(left, LONGEST_MOVE * radius);
      vec3.scaleAndAdd(centre, vec3.copy(before, centre), this.tangent(direction, angle), length);
      this.adhere();
      // A corner cuts a move short, and the rest of it is made on the next face.
      left -= vec3.distance(centre, before);
    }
  }

  /** Puts the ball against the nearest face, and carries `ahead` round to it. */
  adhere(): void {
    const { centre, normal, ahead, radius } = this;
    for (let push = 0; push < MOST_PUSHES; push++) {
      if (!this.bvh.closest(centre, push === 0 ? 4 * radius : (1 - NEGLIGIBLE) * radius, hit)) return;
      vec3.scaleAndAdd(centre, hit.point, hit.normal, radius);
      if (push > 0) continue;
      vec3.transformQuat(ahead, ahead, shortestArc(rotation, normal, hit.normal));
      vec3.copy(normal, hit.normal);
      vec3.normalize(ahead, vec3.cross(ahead, normal, vec3.cross(right, ahead, normal)));
      // Drawn in towards the nearest face, the ball cannot have met another.
      if (hit.distance > (1 - NEGLIGIBLE) * radius) return;
    }
  }
}

const hit = new Hit();
const right = newVec3();
const before = newVec3();
const direction = newVec3();
const rotation = newQuat();
