import { quat } from 'gl-matrix';
import { loadTurn, loadVector, storeTurn, storeVector } from '../ik/row.js';
import { newQuat, newVec3 } from '../math/core.js';

/** The numbers that a station takes in a row: its position, then its rotation. */
export const STATION_SIZE = 7;

/** A place for the middle of a body or a sole, and the turn from model space. */
export class Station {
  readonly position = newVec3();
  readonly rotation = newQuat();
  /** How far `blend` goes. It is no argument, since an engine boxes a number to pass it. */
  share = 0.5;

  /** Takes the value `share` of the way from one station to another, either of which may be this. */
  blend(from: Station, to: Station): void {
    const { position, rotation: turn, share } = this;
    let alignment = 0;
    for (let lane = 0; lane < 4; lane++) alignment += from.rotation[lane] * to.rotation[lane];
    const toward = alignment < 0 ? -share : share;
    for (let axis = 0; axis < 3; axis++)
      position[axis] = from.position[axis] * (1 - share) + to.position[axis] * share;
    for (let lane = 0; lane < 4; lane++)
      turn[lane] = from.rotation[lane] * (1 - share) + to.rotation[lane] * toward;
    quat.normalize(turn, turn);
  }

  load(numbers: Float64Array, at: number): this {
    loadVector(numbers, at, this.position);
    loadTurn(numbers, at + 3, this.rotation);
    return this;
  }

  store(numbers: Float64Array, at: number): void {
    storeVector(numbers, at, this.position);
    storeTurn(numbers, at + 3, this.rotation);
  }
}
