import { vec3 } from 'gl-matrix';
import { between, dot, vector } from '../ik/motion.js';
import { normalize, rotate } from '../ik/turns.js';
import type { Vec3 } from '../rig/math.js';
import { Station } from './bearer.js';
import { Hit, type Bvh } from './bvh.js';
import { Foothold } from './foothold.js';
import type { Sole } from './sole.js';

/** The share of a swing, at each end, in which the foot only rises or falls, so that it never scuffs. */
const STRAIGHT_UP = 0.1;
/** The share of a swing in which a foot makes up a difference in height: the first going up, the last going down. */
const CLIMBING = 0.6;
/** Moments of a swing at which the ground under it is looked at. */
const LOOKS = 13;

/** A foot at some moment of a swing. */
export class Moment extends Station {
  /** From 0 to 1. */
  progress = 0.5;
}

/** The arc from one foothold to the next. */
export class Swing {
  /** Where it ends for now. It glides to the foothold when that changes in mid-air. */
  readonly to = new Station();
  /** The share of the swing that one step takes, and the least height of the arc. */
  pace = 0.5;
  clearance = 0.5;
  private readonly from = new Foothold();
  /** The mean of the normals at the two ends. */
  private readonly upward = vector();
  private height = 0.5;
  private wantedHeight = 0.5;
  private isRedirected = false;

  constructor(
    private readonly sole: Sole,
    private readonly highest: number,
    private readonly bvh: Bvh,
  ) {}

  begin(from: Foothold, to: Foothold): void {
    const { upward } = this;
    this.from.copy(from);
    vec3.add(upward, from.normal, to.normal);
    vec3.normalize(upward, vec3.squaredLength(upward) > 0.01 ? upward : to.normal);
    this.to.blend(from, to, 1);
    this.redirect(to);
    this.height = this.wantedHeight;
    this.isRedirected = false;
  }

  /** Lifts by as much more than the clearance as an edge on the way to `to` calls for. */
  redirect(to: Foothold): void {
    const { from, sole, upward, bvh, clearance, height } = this;
    this.isRedirected = true;
    this.wantedHeight = clearance;
    const rise = dot(between(from.position, to.position, low), upward);
    vec3.scaleAndAdd(high, from.position, upward, sole.margin);
    vec3.scaleAndAdd(low, to.position, upward, sole.margin);
    const isSmooth = dot(from.normal, to.normal) > 0.97 && Math.abs(rise) < clearance / 2;
    if (isSmooth && !bvh.raycast(high, low, hit)) return;
    // The lowest arc is tried with a gap under it.
    this.height = Math.max(0, clearance - 2 * sole.margin);
    for (let look = 1; look <= LOOKS; look++) {
      const progress = (trial.progress = STRAIGHT_UP + ((1 - 2 * STRAIGHT_UP) * look) / (LOOKS + 1));
      this.place(to, trial);
      for (let corner = 0; corner <= 4; corner++) {
        const reach =
          corner < 4
            ? 1 + (0.9 * sole.margin) / vec3.length(rotate(trial.rotation, sole.corners[corner], low))
            : 0;
        vec3.scaleAndAdd(low, trial.position, low, reach);
        if (!bvh.raycast(vec3.scaleAndAdd(high, low, upward, this.highest / 2) as Vec3, low, hit)) continue;
        const extra = (this.highest / 2 - hit.distance) / (4 * progress * (1 - progress));
        this.wantedHeight = Math.max(this.wantedHeight, Math.min(clearance + extra, this.highest));
      }
    }
    this.height = height;
  }

  /** Moves a foot one step along, towards `hold`. */
  advance(hold: Foothold, foot: Moment): void {
    if (this.isRedirected) {
      const glide = this.pace / Math.max(this.pace, 1 - STRAIGHT_UP - foot.progress);
      this.to.blend(this.to, hold, glide);
      this.height += glide * (this.wantedHeight - this.height);
    }
    // Evenly, so that the last step of the swing ends on the ground.
    const left = 1 - foot.progress;
    foot.progress += left / Math.max(1, Math.round(left / this.pace));
    this.place(this.to, foot);
  }

  private place(to: Station, { progress, position, rotation }: Moment): void {
    const { from, upward } = this;
    let rise = 0;
    let alignment = 0;
    for (let axis = 0; axis < 3; axis++) rise += (to.position[axis] - from.position[axis]) * upward[axis];
    for (let lane = 0; lane < 4; lane++) alignment += from.rotation[lane] * to.rotation[lane];
    const delay = STRAIGHT_UP * Math.max(-1, Math.min(1, rise / (3 * this.sole.margin)));
    const across = (progress - STRAIGHT_UP - Math.max(0, delay)) / (1 - 2 * STRAIGHT_UP - Math.abs(delay));
    // `ease` is written out, since a call would box its numbers.
    const along = Math.max(0, Math.min(1, across));
    const up = Math.max(0, Math.min(1, rise > 0 ? progress / CLIMBING : 1 - (1 - progress) / CLIMBING));
    const travel = along * along * (3 - 2 * along);
    const lift = (up * up * (3 - 2 * up) - travel) * rise + 4 * progress * (1 - progress) * this.height;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = from.position[axis] * (1 - travel) + to.position[axis] * travel + upward[axis] * lift;
    }
    const toward = alignment < 0 ? -travel : travel;
    for (let lane = 0; lane < 4; lane++)
      rotation[lane] = from.rotation[lane] * (1 - travel) + to.rotation[lane] * toward;
    normalize(rotation);
  }
}

const hit = new Hit();
const trial = new Moment();
const high = vector();
const low = vector();
