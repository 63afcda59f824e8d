import { vec3 } from 'gl-matrix';
import { normalize } from '../ik/turns.js';
import { Station } from './bearer.js';

/** A station on the trail, `behind` the head by arc length. */
export class Mark extends Station {
  behind = 0.5;
}

/** The stations that the head has passed, evenly spaced by distance so that speed and frame rate leave no mark. */
export class Trail {
  private readonly stations: Station[];
  private readonly head = new Station();
  private newest = 0;
  /** From the newest station to the head. */
  private overhang = 0.5;

  constructor(
    length: number,
    private readonly spacing: number,
    start: Station,
  ) {
    this.stations = Array.from({ length: Math.ceil(length / spacing) + 2 }, () => new Station());
    for (const station of this.stations) station.blend(start, start, 0);
    this.extend(start);
  }

  extend(to: Station): void {
    const { stations, spacing } = this;
    for (;;) {
      const last = stations[this.newest];
      this.overhang = vec3.distance(last.position, to.position);
      // Blending keeps the sign of its first quaternion, so neighbours on the trail always agree.
      this.head.blend(last, to, 1);
      if (!(this.overhang >= spacing)) return;
      this.newest = (this.newest + 1) % stations.length;
      stations[this.newest].blend(last, to, spacing / this.overhang);
    }
  }

  /** Fills in the station of a mark from its distance. */
  locate({ behind, position, rotation }: Mark): void {
    const { stations, newest, overhang } = this;
    const count = stations.length;
    const place = Math.min((behind - overhang) / this.spacing, count - 2);
    const whole = Math.max(-1, Math.floor(place)) | 0;
    const share = whole < 0 ? Math.max(0, behind) / (overhang || 1) : place - whole;
    const nearer = whole < 0 ? this.head : stations[(newest - whole + count) % count];
    const further = stations[(newest - whole - 1 + count) % count];
    for (let axis = 0; axis < 3; axis++)
      position[axis] = nearer.position[axis] * (1 - share) + further.position[axis] * share;
    for (let lane = 0; lane < 4; lane++)
      rotation[lane] = nearer.rotation[lane] * (1 - share) + further.rotation[lane] * share;
    normalize(rotation);
  }
}
