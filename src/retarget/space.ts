// Takes points and rotations from the source's model space to the rig's.
import { quat, vec3 } from 'gl-matrix';
import { centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { inverseRotation, productOf } from '../math/rotation.js';
import { angleAbout, between, cross, UP } from '../math/vector.js';
import { bearingOf } from './bearing.js';

export class Space {
  /** The rig's own directions. */
  readonly forward: Vec3;
  readonly left: Vec3;
  private readonly turn: Quat;
  private readonly from: Vec3;
  private readonly to: Vec3;

  /** `size` is in rig units for each of the source's. */
  constructor(
    source: Character,
    target: Character,
    readonly size: number,
  ) {
    this.forward = bearingOf(target).forward;
    this.left = cross(UP, this.forward);
    this.turn = quat.setAxisAngle(newQuat(), UP, angleAbout(UP, bearingOf(source).forward, this.forward));
    [this.from, this.to] = [source, target].map(centreOf);
  }

  vector(vector: Vec3): Vec3 {
    return vec3.transformQuat(newVec3(), vector, this.turn);
  }

  point(point: Vec3): Vec3 {
    return vec3.scaleAndAdd(newVec3(), this.to, this.vector(between(this.from, point)), this.size);
  }

  rotation(rotation: Quat): Quat {
    return productOf(this.turn, rotation, inverseRotation(this.turn));
  }
}
