// Reduces FBX's chain of pivots, offsets and rotations to glTF's translation, rotation and scale.
import { mat3, quat, vec3 } from 'gl-matrix';
import { perAxis } from '../../math/cell-box.js';
import { newQuat, newVec3, type Quat, type Vec3 } from '../../math/core.js';
import { inverseRotation, productOf } from '../../math/rotation.js';
import { ORIGIN } from '../../math/vector.js';
import { invalid } from '../problems.js';
import { eulerToQuat, type Model } from './babylon.js';
import type { Part } from './parts.js';
import type { Scene } from './scene.js';

/** The three properties that a take can key. The rotation is in degrees. */
export type Channels = Pick<Model, 'translation' | 'rotation' | 'scale'>;

/**
 * In the parent's space: translation · compensation · rotation · scale. Each node's origin is moved to its
 * rotation pivot, so that a rigid limb turns about its origin as a bone does.
 */
export interface Local {
  translation: Vec3;
  /** Undoes the parent's scale, for a node that does not inherit it in glTF's way. */
  compensation: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** The values of `InheritType` other than glTF's way: the parent's scale acts along the child's axes, or not at all. */
const INHERIT = { alongOwnAxes: 0, notFromParent: 2 };
/** Pre-rotations, post-rotations and geometric rotations ignore the node's own order. */
export const XYZ = 0;
const ONE = newVec3(1, 1, 1);

/** The transform of every part, given the values of its channels. */
export function localsOf(parts: readonly Part[], channelsOf: (model: Model) => Channels): Local[] {
  const locals: Local[] = [];
  /** For each part, the scale that it took over from above. */
  const inherited: Vec3[] = [];
  for (const { model, parent } of parts) {
    const own = channelsOf(model);
    const { rotationPivot, scalingPivot, inheritType } = model;
    const rotation = productOf(
      eulerToQuat(model.preRotation, XYZ),
      eulerToQuat(own.rotation, model.rotationOrder),
      inverseRotation(eulerToQuat(model.postRotation, XYZ)),
    );
    const compensates = parent >= 0 && Object.values(INHERIT).includes(inheritType);
    const parentScale = compensates ? locals[parent].scale : ONE;
    const taken = compensates && inheritType === INHERIT.notFromParent ? inherited[parent] : parentScale;
    const compensation = perAxis((axis) => 1 / (parentScale[axis] || 1));
    const scale = perAxis((axis) => own.scale[axis] * taken[axis]);

    const turned = (valueOf: (axis: number) => number): Vec3 =>
      vec3.transformQuat(newVec3(), perAxis(valueOf), rotation);
    const toOrigin = turned(
      (axis) => model.scalingOffset[axis] + scalingPivot[axis] * (1 - own.scale[axis]) - rotationPivot[axis],
    );
    const toPivot = turned((axis) => scale[axis] * rotationPivot[axis]);
    const parentPivot = parts[parent]?.model.rotationPivot ?? ORIGIN;
    const translation = perAxis(
      (axis) =>
        own.translation[axis] +
        model.rotationOffset[axis] +
        rotationPivot[axis] +
        toOrigin[axis] +
        compensation[axis] * toPivot[axis] -
        parentPivot[axis],
    );
    locals.push({ translation, compensation, rotation, scale });
    inherited.push(taken);
  }
  return locals;
}

/** Turns the header's right, up and front axes into x, y and z. A left-handed file is mirrored. */
export function axesOf(scene: Scene): Pick<Local, 'rotation' | 'scale'> {
  const matrix = new Array<number>(9).fill(0);
  (['coord', 'up', 'front'] as const).forEach((name, row) => {
    matrix[3 * scene[`${name}Axis`] + row] = scene[`${name}AxisSign`] < 0 ? -1 : 1;
  });
  const handedness = mat3.determinant(matrix);
  if (Math.abs(handedness) !== 1) throw invalid('its header does not name three different axes');
  const rotation = quat.fromMat3(newQuat(), mat3.multiplyScalar(matrix, matrix, handedness));
  return { rotation, scale: perAxis(() => handedness) };
}
