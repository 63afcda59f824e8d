import { quat } from 'gl-matrix';
import { Station, STATION_SIZE } from './station.js';

/** A station on the trail, `behind` the head by arc length. */
export class Mark extends Station {
  behind = 0.5;
}

/** The stations that the head has passed, evenly spaced by distance so that speed and frame rate leave no mark. */
export class Trail {
  /** A ring of `count` stations, and after it the head. */
  private readonly stations: Float64Array;
  private readonly count: number;
  private newest = 0;
  /** From the newest station to the head. */
  private overhang = 0.5;

  constructor(
    length: number,
    private readonly spacing: number,
    start: Station,
  ) {
    this.count = Math.ceil(length / spacing) + 2;
    this.stations = new Float64Array((this.count + 1) * STATION_SIZE);
    for (let index = 0; index < this.count; index++) start.store(this.stations, index * STATION_SIZE);
    this.extend(start);
  }

  extend(to: Station): void {
    const { stations, spacing, count } = this;
    for (;;) {
      last.load(stations, this.newest * STATION_SIZE);
      let square = 0;
      for (let axis = 0; axis < 3; axis++) square += (to.position[axis] - last.position[axis]) ** 2;
      this.overhang = Math.sqrt(square);
      const isSpaced = this.overhang >= spacing;
      // Blending keeps the sign of its first quaternion, so neighbours on the trail always agree.
      last.share = isSpaced ? spacing / this.overhang : 1;
      last.blend(last, to);
      if (!isSpaced) return last.store(stations, count * STATION_SIZE);
      this.newest = (this.newest + 1) % count;
      last.store(stations, this.newest * STATION_SIZE);
    }
  }

  /** Fills in the station of a mark from its distance. */
  locate({ behind, position, rotation }: Mark): void {
    const { stations, newest, overhang, count } = this;
    const place = Math.min((behind - overhang) / this.spacing, count - 2);
    const whole = Math.max(-1, Math.floor(place)) | 0;
    const share = whole < 0 ? Math.max(0, behind) / (overhang || 1) : place - whole;
    let nearer = STATION_SIZE * (whole < 0 ? count : (newest - whole + count) % count);
    let further = STATION_SIZE * ((newest - whole - 1 + count) % count);
    for (let axis = 0; axis < 3; axis++)
      position[axis] = stations[nearer++] * (1 - share) + stations[further++] * share;
    for (let lane = 0; lane < 4; lane++)
      rotation[lane] = stations[nearer++] * (1 - share) + stations[further++] * share;
    quat.normalize(rotation, rotation);
  }
}

const last = new Station();
