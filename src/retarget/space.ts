// Takes points and rotations from the source's model space to the rig's.
import { quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS, centreOf } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { newQuat, newVec3, toRadians, type Quat, type Vec3 } from '../math/core.js';
import { inverseRotation, productOf } from '../math/rotation.js';
import { mean } from '../math/series.js';
import { angleAbout, between, cross, UP } from '../math/vector.js';

/** Hips that are turned less than this from the forward axis are a pose, and not a facing. */
const ASKEW = toRadians(10);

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
    this.forward = facingOf(target);
    this.left = cross(UP, this.forward);
    this.turn = quat.setAxisAngle(newQuat(), UP, angleAbout(UP, facingOf(source), this.forward));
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

export function middleOf(points: Vec3[]): Vec3 {
  return [0, 1, 2].map((axis) => mean(points, (point) => point[axis])) as Vec3;
}

/** A captured take may stand at any angle, which `forward` rounds to an axis. */
function facingOf({ legs, forward, legLength }: Character): Vec3 {
  const across = newVec3();
  for (const { hip, side } of legs) vec3.scaleAndAdd(across, across, hip, side === 'left' ? 1 : -1);
  const facing = cross(across, UP);
  const angle = vec3.angle(facing, AXIS_VECTORS[forward]);
  const isAskew =
    legs.length % 2 === 0 && vec3.length(facing) > 0.05 * legLength && angle > ASKEW && angle < 1;
  return isAskew ? vec3.normalize(facing, facing) : AXIS_VECTORS[forward];
}
