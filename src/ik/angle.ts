import { vec3 } from 'gl-matrix';
import { newVec3, TAU, type Quat, type Vec3 } from '../math/core.js';

/**
 * Works out an angle and holds it. An engine boxes each number that is passed to or from a call, so code that
 * runs at every step keeps one of these. Axes are unit vectors.
 */
export class Angle {
  radians = -0;

  /** The part of `turn` that is about `axis`, from -π to π. */
  twist(turn: Quat, axis: Vec3): this {
    const angle = 2 * Math.atan2(turn[0] * axis[0] + turn[1] * axis[1] + turn[2] * axis[2], turn[3]);
    this.radians = angle - TAU * Math.round(angle / TAU);
    return this;
  }

  /** From one vector to another, looking down `axis`. */
  between(axis: Vec3, from: Vec3, to: Vec3): this {
    resolve(axis, from, to);
    this.radians = Math.atan2(parts[0], parts[1]);
    return this;
  }

  /**
   * The turn of `moving` about `axis` that makes its dot product with `fixed` equal that of `one` and `other`, or
   * brings it nearest. There are two answers; `branch`, 1 or -1, is the sign of the product's growth with the angle.
   */
  meet(axis: Vec3, moving: Vec3, fixed: Vec3, one: Vec3, other: Vec3, branch: number): this {
    resolve(axis, moving, fixed);
    const sine = parts[0];
    const cosine = parts[1];
    const wanted = one[0] * other[0] + one[1] * other[1] + one[2] * other[2] - parts[2];
    const spare = branch * Math.sqrt(Math.max(0, cosine * cosine + sine * sine - wanted * wanted));
    this.radians = Math.atan2(sine * wanted - cosine * spare, cosine * wanted + sine * spare);
    return this;
  }

  /** As a turn about `axis`. */
  about(axis: Vec3, out: Quat): Quat {
    const sine = Math.sin(this.radians / 2);
    for (let lane = 0; lane < 3; lane++) out[lane] = sine * axis[lane];
    out[3] = Math.cos(this.radians / 2);
    return out;
  }
}

/** Leaves in `parts` the cross and dot products of two vectors' parts across `axis`, and the product of those along it. */
function resolve(axis: Vec3, from: Vec3, to: Vec3): void {
  vec3.cross(parts, from, to);
  let sine = 0;
  let product = 0;
  let fromAlong = 0;
  let toAlong = 0;
  for (let lane = 0; lane < 3; lane++) {
    sine += axis[lane] * parts[lane];
    product += from[lane] * to[lane];
    fromAlong += axis[lane] * from[lane];
    toAlong += axis[lane] * to[lane];
  }
  parts[0] = sine;
  parts[2] = fromAlong * toAlong;
  parts[1] = product - parts[2];
}

const parts = newVec3();
