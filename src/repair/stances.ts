// Chooses the frames in which each foot is to be planted.
import { CONTACT_BAND, findPushes, findStances } from '../analysis/contacts.js';
import { toRun } from '../analysis/measure-leg.js';
import type { Measurement } from '../analysis/measurement.js';
import type { FootTrace } from '../analysis/sole-follower.js';
import type { Character } from '../character/character.js';
import { velocityOverBelt, type BeltMotion } from '../math/belt.js';
import { indicesOf, percentile, sum, type Run } from '../math/series.js';

export type End = 'first' | 'last';

/** Leg lengths above its stance at which a foot is landing or lifting, and at which it is in the air. */
const LIFTING = 0.01;
const AIRBORNE = 0.04;
/** Of its usual pace: a foot that is further from it is landing or lifting. */
const OFF_PACE = 0.6;
/** Of a stride: the most that landing or lifting takes. */
const LONGEST_EDGE = 0.025;
/** Of a stride: the shortest stance, and the shortest swing. */
const SHORTEST = 0.1;

/** Each leg's stances, as runs of steps from one frame to the next. */
export class Stances {
  readonly runs: Run[][];
  /** Per step, how many feet are down. */
  private readonly support: Int16Array;
  private readonly perStride: number;

  constructor(
    private readonly character: Character,
    feet: FootTrace[],
    { strides, legs }: Measurement,
    private readonly belt: BeltMotion,
    /** Whether a stance may be shortened so that no foot is down. */
    private readonly mayFly: boolean,
  ) {
    const steps = feet[0].stepX.length;
    const { ground, legLength } = character;
    this.perStride = steps / strides;
    this.support = new Int16Array(steps);
    this.runs = feet.map((foot, leg) => {
      const [x, , z] = velocityOverBelt(belt, foot.x[0], foot.z[0]);
      const contacts = legs[leg].contacts.map((contact) => toRun(contact, steps));
      const paces = contacts.flatMap((run) => indicesOf(run, steps)).map((step) => this.paceOf(foot, step));
      // A foot that never nears the ground has no contacts, and one that is dragged may have them on its way forward.
      const measured =
        contacts.length > 0 && sum(paces) >= 0
          ? contacts
          : findStances(foot, [x, z], { samples: steps }, strides, legLength);
      // That of a foot that dips into the ground is only the dip.
      const level = percentile(
        measured.flatMap((run) => indicesOf(run, steps)).map((step) => foot.y[step]),
        0.5,
      );
      const isDip = level < ground - CONTACT_BAND * legLength && belt.speed > 0;
      const found = isDip
        ? findPushes(foot, [x, z], { samples: steps }, strides, ground + CONTACT_BAND * legLength)
        : measured;
      return found
        .filter(({ length }) => length > 0 && length < steps - SHORTEST * this.perStride)
        .map(({ start, length }) => ({ start: start % steps, length }));
    });
    for (const run of this.runs.flat()) for (const step of indicesOf(run, steps)) this.support[step]++;
    feet.forEach((foot, leg) => this.runs[leg].forEach((run) => this.trimEdges(run, foot)));
  }

  /** Takes a step from one end of a stance, and says whether it could. */
  release(run: Run, end: End, mayFly = this.mayFly): boolean {
    const step = this.stepAt(run, end);
    if (run.length - 1 < SHORTEST * this.perStride || (this.support[step] < 2 && !mayFly)) return false;
    this.support[step]--;
    run.length--;
    if (end === 'first') run.start = (run.start + 1) % this.support.length;
    return true;
  }

  /** How fast a foot goes back, in no fixed unit. */
  private paceOf({ touchX, touchZ, stepX, stepZ }: FootTrace, step: number): number {
    const [x, , z] = velocityOverBelt(this.belt, touchX[step], touchZ[step]);
    return -(stepX[step] * x + stepZ[step] * z);
  }

  private stepAt({ start, length }: Run, end: End): number {
    return (end === 'first' ? start : start + length - 1) % this.support.length;
  }

  /** A measured contact takes in some of the landing and the lift-off, which should not be pressed flat. */
  private trimEdges(run: Run, foot: FootTrace): void {
    const { ground, legLength } = this.character;
    const all = indicesOf(run, this.support.length);
    const level = Math.max(
      ground,
      percentile(
        all.map((step) => foot.y[step]),
        0.2,
      ),
    );
    const paceAt = (step: number): number => this.paceOf(foot, step);
    const pace = percentile(all.map(paceAt), 0.5);
    for (const end of ['first', 'last'] as const) {
      for (let count = 0; ;) {
        const step = this.stepAt(run, end);
        const height = (foot.y[end === 'first' ? step : step + 1] - level) / legLength;
        const isEdge =
          count < LONGEST_EDGE * this.perStride &&
          (height > LIFTING || Math.abs(paceAt(step) - pace) > OFF_PACE * pace);
        // A foot that is in the air already was no support.
        if (!(height > AIRBORNE ? this.release(run, end, true) : isEdge && this.release(run, end))) break;
        if (height <= AIRBORNE) count++;
      }
    }
  }
}
