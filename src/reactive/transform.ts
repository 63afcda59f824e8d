import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3 } from '../math/core.js';

/** Where the centre of a body or a sole is, in terrain space, and its rotation from model space. */
export class Transform {
  readonly position = newVec3();
  readonly rotation = newQuat();

  /** Interpolates linearly, keeping the sign of the first rotation. Either end may be this. */
  lerp(from: Transform, to: Transform, t: number): this {
    const { rotation } = this;
    const signed = quat.dot(from.rotation, to.rotation) < 0 ? -t : t;
    for (let component = 0; component < 4; component++)
      rotation[component] = from.rotation[component] * (1 - t) + to.rotation[component] * signed;
    quat.normalize(rotation, rotation);
    vec3.lerp(this.position, from.position, to.position, t);
    return this;
  }

  set({ position, rotation }: Transform): this {
    vec3.copy(this.position, position);
    quat.copy(this.rotation, rotation);
    return this;
  }
}
