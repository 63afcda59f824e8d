import { quat, vec3 } from 'gl-matrix';
import { newVec3 } from '../math/core.js';
import { Station } from './station.js';

/** A place for the middle of a sole, and the foot's turn from its rest pose. */
export class Foothold extends Station {
  readonly normal = newVec3();
  readonly rayStart = newVec3();
  readonly rayEnd = newVec3();

  copy(other: Foothold): void {
    vec3.copy(this.position, other.position);
    vec3.copy(this.normal, other.normal);
    quat.copy(this.rotation, other.rotation);
    vec3.copy(this.rayStart, other.rayStart);
    vec3.copy(this.rayEnd, other.rayEnd);
  }
}
