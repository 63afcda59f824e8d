import { quat } from 'gl-matrix';
import { newQuat, type Quat } from '../math/core.js';

export function product(...turns: Quat[]): Quat {
  return turns.reduce((total, turn) => quat.multiply(total, total, turn) as Quat, newQuat());
}

export function inverse(turn: Quat): Quat {
  return quat.conjugate(newQuat(), turn) as Quat;
}
