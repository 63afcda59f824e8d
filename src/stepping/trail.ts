import { vec3 } from 'gl-matrix';
import { Station } from './bearer.js';

/** The stations that the head has passed, evenly spaced by distance so that speed and frame rate leave no mark. */
export class Trail {
  private readonly stations: Station[];
  private readonly head = new Station();
  private newest = 0;
  /** From the newest station to the head. */
  private overhang = 0;

  constructor(
    length: number,
    private readonly spacing: number,
    start: Station,
  ) {
    this.stations = Array.from({ length: Math.ceil(length / spacing) + 2 }, () => new Station());
    for (const station of [...this.stations, this.head]) station.blend(start, start, 0);
  }

  extend(to: Station): void {
    const { stations, spacing } = this;
    this.head.blend(to, to, 0);
    for (;;) {
      const last = stations[this.newest];
      this.overhang = vec3.distance(last.position, to.position);
      if (!(this.overhang >= spacing)) return;
      this.newest = (this.newest + 1) % stations.length;
      stations[this.newest].blend(last, to, spacing / this.overhang);
    }
  }

  /** The station that lies `behind` the head, by arc length. */
  sample(behind: number, out: Station): void {
    const { stations, newest, overhang } = this;
    const count = stations.length;
    if (behind < overhang)
      return out.blend(this.head, stations[newest], Math.max(0, behind) / (overhang || 1));
    const place = Math.min((behind - overhang) / this.spacing, count - 2);
    const whole = Math.floor(place);
    const index = newest - whole + count;
    out.blend(stations[index % count], stations[(index - 1) % count], place - whole);
  }
}
