import { vec3 } from 'gl-matrix';
import { newVec3 } from '../math/core.js';
import { Transform } from './transform.js';

/** A place for a sole on the terrain, with the surface's normal and the ray that found it. */
export class Foothold extends Transform {
  readonly normal = newVec3();
  readonly rayStart = newVec3();
  readonly rayEnd = newVec3();

  copy(other: Foothold): void {
    this.set(other);
    vec3.copy(this.normal, other.normal);
    vec3.copy(this.rayStart, other.rayStart);
    vec3.copy(this.rayEnd, other.rayEnd);
  }
}
