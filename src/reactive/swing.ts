import { quat, vec3 } from 'gl-matrix';
import { layout, loadVector, Row, storeVector } from '../ik/row.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import type { Foothold } from './foothold.js';
import type { Sole } from './sole.js';
import { Station, STATION_SIZE } from './station.js';
import type { StepTiming } from './step-timing.js';

/** The share of a swing, at each end, in which the foot only rises or falls, so that it never scuffs. */
const STRAIGHT_UP = 0.1;
/** The share of a swing in which a foot makes up a difference in height: the first going up, the last going down. */
const CLIMBING = 0.6;
/** Moments of a swing at which the ground under it is looked at. */
const LOOKS = 13;
/** The cosine between the normals at the two ends, above which the ground between may be smooth. */
const ALIKE = 0.97;

const SWING = layout({
  from: STATION_SIZE,
  /** Where it ends for now. It glides to the foothold when that changes in mid-air. */
  to: STATION_SIZE,
  /** The normal at the start, and the mean of those at the two ends. */
  normal: 3,
  upward: 3,
  height: 1,
  wantedHeight: 1,
  margin: 1,
  progress: 1,
});

/** A foot at some moment of a swing. */
export class SwingState extends Station {
  /** From 0 to 1. */
  progress = 0.5;
}

/** The arc from one foothold to the next. */
export class Swing extends Row {
  private isRedirected = false;

  constructor(
    private readonly sole: Sole,
    private readonly highest: number,
    private readonly tempo: StepTiming,
    private readonly bvh: Bvh,
  ) {
    super(SWING.size);
    this.numbers[this.at + SWING.margin] = sole.margin;
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.numbers[this.at + SWING.progress];
  }

  /** Where it ends for now. */
  locateEnd(out: Vec3): Vec3 {
    return loadVector(this.numbers, this.at + SWING.to, out);
  }

  begin(start: Foothold, end: Foothold): void {
    const { numbers, at } = this;
    start.store(numbers, at + SWING.from);
    storeVector(numbers, at + SWING.normal, start.normal);
    let square = 0;
    for (let axis = 0; axis < 3; axis++)
      square += (upward[axis] = start.normal[axis] + end.normal[axis]) ** 2;
    for (let axis = 0; axis < 3; axis++)
      numbers[at + SWING.upward + axis] = square > 0.01 ? upward[axis] / Math.sqrt(square) : end.normal[axis];
    to.share = 1;
    to.blend(start, end);
    to.store(numbers, at + SWING.to);
    this.redirect(end);
    numbers[at + SWING.height] = numbers[at + SWING.wantedHeight];
    numbers[at + SWING.progress] = 0;
    this.isRedirected = false;
  }

  /** Lifts by as much more than the clearance as an edge on the way to `end` calls for. */
  redirect(end: Foothold): void {
    const { numbers, at } = this;
    const { clearance } = this.tempo;
    const margin = numbers[at + SWING.margin];
    this.isRedirected = true;
    numbers[at + SWING.wantedHeight] = clearance;
    this.loadStart();
    vec3.subtract(low, end.position, from.position);
    let rise = 0;
    let likeness = 0;
    for (let axis = 0; axis < 3; axis++) {
      rise += low[axis] * upward[axis];
      likeness += numbers[at + SWING.normal + axis] * end.normal[axis];
      high[axis] = from.position[axis] + upward[axis] * margin;
      low[axis] = end.position[axis] + upward[axis] * margin;
    }
    const isSmooth = likeness > ALIKE && Math.abs(rise) < clearance / 2;
    if (!isSmooth || this.bvh.raycast(high, low, hit)) this.clearEdges(end);
  }

  /** Moves a foot one step along, towards `hold`. */
  advance(hold: Foothold, foot: SwingState): void {
    const { numbers, at } = this;
    const { pace } = this.tempo;
    const progress = numbers[at + SWING.progress];
    to.load(numbers, at + SWING.to);
    if (this.isRedirected) {
      to.share = pace / Math.max(pace, 1 - STRAIGHT_UP - progress);
      to.blend(to, hold);
      to.store(numbers, at + SWING.to);
      numbers[at + SWING.height] +=
        to.share * (numbers[at + SWING.wantedHeight] - numbers[at + SWING.height]);
    }
    // Evenly, so that the last step of the swing ends on the ground.
    const left = 1 - progress;
    foot.progress = numbers[at + SWING.progress] = progress + left / Math.max(1, Math.round(left / pace));
    this.loadStart();
    this.place(to, foot);
  }

  private loadStart(): void {
    from.load(this.numbers, this.at + SWING.from);
    loadVector(this.numbers, this.at + SWING.upward, upward);
  }

  /** Tries the lowest arc, with a gap under it, and raises the wanted height over whatever the sole would meet. */
  private clearEdges(end: Foothold): void {
    const { numbers, at, highest } = this;
    const { corners, margin } = this.sole;
    const { clearance } = this.tempo;
    const height = numbers[at + SWING.height];
    let wanted = clearance;
    numbers[at + SWING.height] = Math.max(0, clearance - 2 * margin);
    for (let look = 1; look <= LOOKS; look++) {
      const progress = (trial.progress = STRAIGHT_UP + ((1 - 2 * STRAIGHT_UP) * look) / (LOOKS + 1));
      this.place(end, trial);
      // The fifth look is under the middle.
      for (let corner = 0; corner <= 4; corner++) {
        vec3.transformQuat(low, corners[corner % 4], trial.rotation);
        const radius = Math.sqrt(low[0] * low[0] + low[1] * low[1] + low[2] * low[2]);
        const reach = corner < 4 ? 1 + (0.9 * margin) / radius : 0;
        for (let axis = 0; axis < 3; axis++) {
          low[axis] = trial.position[axis] + low[axis] * reach;
          high[axis] = low[axis] + (upward[axis] * highest) / 2;
        }
        if (!this.bvh.raycast(high, low, hit)) continue;
        const extra = (highest / 2 - hit.distance) / (4 * progress * (1 - progress));
        wanted = Math.max(wanted, Math.min(clearance + extra, highest));
      }
    }
    numbers[at + SWING.wantedHeight] = wanted;
    numbers[at + SWING.height] = height;
  }

  /** On the arc from `from` to `end`. */
  private place(end: Station, { progress, position, rotation }: SwingState): void {
    const { numbers, at } = this;
    let rise = 0;
    let alignment = 0;
    for (let axis = 0; axis < 3; axis++) rise += (end.position[axis] - from.position[axis]) * upward[axis];
    for (let lane = 0; lane < 4; lane++) alignment += from.rotation[lane] * end.rotation[lane];
    const delay = STRAIGHT_UP * Math.max(-1, Math.min(1, rise / (3 * numbers[at + SWING.margin])));
    const across = (progress - STRAIGHT_UP - Math.max(0, delay)) / (1 - 2 * STRAIGHT_UP - Math.abs(delay));
    // `ease` is written out, since a call would box its numbers.
    const along = Math.max(0, Math.min(1, across));
    const up = Math.max(0, Math.min(1, rise > 0 ? progress / CLIMBING : 1 - (1 - progress) / CLIMBING));
    const travel = along * along * (3 - 2 * along);
    const arc = 4 * progress * (1 - progress) * numbers[at + SWING.height];
    const lift = (up * up * (3 - 2 * up) - travel) * rise + arc;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = from.position[axis] * (1 - travel) + end.position[axis] * travel + upward[axis] * lift;
    }
    const toward = alignment < 0 ? -travel : travel;
    for (let lane = 0; lane < 4; lane++)
      rotation[lane] = from.rotation[lane] * (1 - travel) + end.rotation[lane] * toward;
    quat.normalize(rotation, rotation);
  }
}

const hit = new Hit();
const from = new Station();
const to = new Station();
const trial = new SwingState();
const upward = newVec3();
const high = newVec3();
const low = newVec3();
