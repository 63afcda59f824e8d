import type { Quat, Vec3 } from '../math/core.js';
import type { RigidTransform } from '../math/rigid-transform.js';
import { layout } from './row.js';

/*
 * How the two short cuts, `PlainLeg` and `FreePair`, begin and end. Reading and writing small arrays costs more than
 * the sums do, so they and these are written out in plain numbers.
 */

/** In model space at rest: the tip, and the point that the leg swings about. */
const ENDS = layout({ tip: 3, pivot: 3 });
export const ENDS_SIZE = ENDS.size;

/** Where the last goal put the tip. */
const reached = { x: 0.5, y: 0.5, z: 0.5 };

/** From the pivot to where `goal` takes the tip, in the carrier's rest space. `ENDS` lies at `at`. */
export function findTarget(
  numbers: Float64Array,
  at: number,
  carrier: RigidTransform,
  goal: RigidTransform,
  out: Vec3,
): void {
  const { rotation: turn, translation: shift } = goal;
  const tipX = numbers[at + ENDS.tip];
  const tipY = numbers[at + ENDS.tip + 1];
  const tipZ = numbers[at + ENDS.tip + 2];
  let x = 2 * (turn[1] * tipZ - turn[2] * tipY);
  let y = 2 * (turn[2] * tipX - turn[0] * tipZ);
  let z = 2 * (turn[0] * tipY - turn[1] * tipX);
  const reachedX = tipX + shift[0] + turn[3] * x + (turn[1] * z - turn[2] * y);
  const reachedY = tipY + shift[1] + turn[3] * y + (turn[2] * x - turn[0] * z);
  const reachedZ = tipZ + shift[2] + turn[3] * z + (turn[0] * y - turn[1] * x);

  const { rotation: frame, translation: origin } = carrier;
  const awayX = reachedX - origin[0];
  const awayY = reachedY - origin[1];
  const awayZ = reachedZ - origin[2];
  x = 2 * (frame[1] * awayZ - frame[2] * awayY);
  y = 2 * (frame[2] * awayX - frame[0] * awayZ);
  z = 2 * (frame[0] * awayY - frame[1] * awayX);
  const targetX = awayX - numbers[at + ENDS.pivot] - frame[3] * x + (frame[1] * z - frame[2] * y);
  const targetY = awayY - numbers[at + ENDS.pivot + 1] - frame[3] * y + (frame[2] * x - frame[0] * z);
  out[2] = awayZ - numbers[at + ENDS.pivot + 2] - frame[3] * z + (frame[0] * y - frame[1] * x);
  out[1] = targetY;
  out[0] = targetX;
  reached.x = reachedX;
  reached.y = reachedY;
  reached.z = reachedZ;
}

/** The motion of a shin that turns on the carrier by `turn`, of any length, and has its tip on the last target. */
export function placeShin(
  numbers: Float64Array,
  at: number,
  carrier: RigidTransform,
  turn: Quat,
  out: RigidTransform,
): void {
  const frame = carrier.rotation;
  const scale =
    1 / Math.sqrt(turn[0] * turn[0] + turn[1] * turn[1] + (turn[2] * turn[2] + turn[3] * turn[3]));
  const turnX = scale * (frame[3] * turn[0] + frame[0] * turn[3] + (frame[1] * turn[2] - frame[2] * turn[1]));
  const turnY = scale * (frame[3] * turn[1] + frame[1] * turn[3] + (frame[2] * turn[0] - frame[0] * turn[2]));
  const turnZ = scale * (frame[3] * turn[2] + frame[2] * turn[3] + (frame[0] * turn[1] - frame[1] * turn[0]));
  const turnW = scale * (frame[3] * turn[3] - frame[0] * turn[0] - (frame[1] * turn[1] + frame[2] * turn[2]));
  const tipX = numbers[at + ENDS.tip];
  const tipY = numbers[at + ENDS.tip + 1];
  const tipZ = numbers[at + ENDS.tip + 2];
  const x = 2 * (turnY * tipZ - turnZ * tipY);
  const y = 2 * (turnZ * tipX - turnX * tipZ);
  const z = 2 * (turnX * tipY - turnY * tipX);
  const { rotation, translation: shift } = out;
  rotation[3] = turnW;
  rotation[2] = turnZ;
  rotation[1] = turnY;
  rotation[0] = turnX;
  shift[2] = reached.z - tipZ - turnW * z - (turnX * y - turnY * x);
  shift[1] = reached.y - tipY - turnW * y - (turnZ * x - turnX * z);
  shift[0] = reached.x - tipX - turnW * x - (turnY * z - turnZ * y);
}
