import type { BodyPlacer } from './body-placer.js';
import type { Steering } from './steering.js';
import { STEP } from './state.js';
import { Station } from './station.js';

/** The smoothing takes this many seconds, or the time to go this many leg lengths if that is less. */
const LAG = { seconds: 0.24, legLengths: 0.42 };

/** The pilot's station, smoothed twice over so that neither place nor velocity jumps. */
export class BodySmoother {
  readonly station = new Station();
  /** Seconds by which it trails the pilot. */
  lag = LAG.seconds;
  private readonly halfway = new Station();
  private readonly wanted = new Station();

  constructor(
    private readonly pilot: Steering,
    private readonly bearer: BodyPlacer,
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
