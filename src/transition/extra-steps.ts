// Decides when a held foot takes a step that is no part of the gait. That is how a walker stops, and steps round.
import type { Leg } from '../anatomy/anatomy.js';
import { clamp } from '../math/core.js';
import type { LockedLeg } from './locked-leg.js';

/** Leg lengths of strain at which a foot steps: with no swing to come, in its turn, and out of turn. */
const STRAIN = { standing: 0.03, inTurn: 0.25, outOfTurn: 0.4 };
/** Leg lengths of overreach at which it steps whatever its strain. */
const OUT_OF_REACH = 0.002;
/** Seconds: a swing later than the first is not waited for, and one sooner than the second is. */
const LONGEST_WAIT = 1.5;
const SHORTEST_WAIT = 0.08;
/** Seconds for which strain is foreseen, as a foot cannot leave at once. */
const FORESIGHT = 0.15;

/** `waits` are the seconds until the gait lifts each foot. After the fade, a standing walker tidies up every offset. */
export function takeExtraSteps(
  legs: readonly LockedLeg[],
  waits: readonly number[],
  isFading: boolean,
): void {
  const neediest = [...legs.keys()].sort(
    (first, second) => legs[second].lock.strain - legs[first].lock.strain,
  );
  for (const index of neediest) {
    const { lock, leg, overreach } = legs[index];
    if (!lock.isHeld || (waits[index] < SHORTEST_WAIT && lock.strain < STRAIN.outOfTurn)) continue;
    const isStanding = waits[index] > LONGEST_WAIT;
    const others = legs.filter((other) => groupOf(other.leg) !== groupOf(leg)).map((other) => other.lock);
    // A group whose feet took turns among themselves would never let the other go.
    const isGoing = legs.some((other) => other.lock.hasJustStepped);
    const isInTurn = others.every((other) =>
      isStanding ? !other.isStepping && (isGoing || other.strain <= lock.strain) : other.isDown,
    );
    const atLeisure = !isStanding ? STRAIN.inTurn : isFading ? STRAIN.standing : 0;
    // Out of turn, a standing walker would hop, so it waits for as long as it can.
    const foresight = isStanding && !isInTurn ? 0 : clamp(waits[index], 0, FORESIGHT);
    if (lock.strainIn(foresight) > (isInTurn ? atLeisure : STRAIN.outOfTurn) || overreach > OUT_OF_REACH)
      lock.startStep();
  }
}

/** 0 or 1: a diagonal pair, or a tripod. One group bears the walker while the other steps. */
function groupOf({ pair, side }: Leg): number {
  return (pair + Number(side === 'left')) % 2;
}
