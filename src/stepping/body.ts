import { rotation, vector, type Motion } from '../ik/motion.js';
import type { Vec3 } from '../rig/math.js';
import type { Bearer } from './bearer.js';
import type { Foot } from './foot.js';
import type { Pilot } from './pilot.js';
import { STEP } from './state.js';
import { Station } from './station.js';

/** A leg's frame as it will be in `seconds`. */
export class Forecast implements Motion {
  readonly rotation = rotation();
  readonly shift = vector();
  seconds = -0;
}

/** Whatever carries the legs. Motions take the rest pose to terrain space. */
export interface Body {
  /** Of the model as a whole, and of the leading segment. */
  readonly placement: Motion;
  readonly leader: Motion;
  readonly centre: Vec3;
  /** What carries a leg's home, and what its hip hangs from. The next call of either may overwrite the answer. */
  frameOf(leg: number): Motion;
  carrierOf(leg: number): Motion;
  /** Follows the pilot for one step, and poses the trunk. */
  step(feet: Foot[]): void;
  /** Fills in a forecast from its `seconds`. */
  foresee(leg: number, out: Forecast): void;
}

/** The smoothing takes this many seconds, or the time to go this many leg lengths if that is less. */
const LAG = { seconds: 0.24, legLengths: 0.42 };

/** The pilot's station, smoothed twice over so that neither place nor velocity jumps. */
export class Follower {
  readonly station = new Station();
  /** Seconds by which it trails the pilot. */
  lag = LAG.seconds;
  private readonly halfway = new Station();
  private readonly wanted = new Station();

  constructor(
    private readonly pilot: Pilot,
    private readonly bearer: Bearer,
  ) {
    bearer.place(pilot.now, this.station);
    bearer.place(pilot.now, this.halfway);
  }

  step(): Station {
    const { pilot, station, halfway, wanted } = this;
    this.lag = Math.min(LAG.seconds, (LAG.legLengths * pilot.now.roller.radius) / pilot.now.speed);
    halfway.share = station.share = STEP / (STEP + this.lag / 2);
    this.bearer.place(pilot.now, wanted);
    halfway.blend(halfway, wanted);
    station.blend(station, halfway);
    return station;
  }
}
