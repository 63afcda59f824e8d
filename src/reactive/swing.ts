import { vec3 } from 'gl-matrix';
import { clamp, ease, lerp, newVec3 } from '../math/core.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import type { FootCollider } from './foot-collider.js';
import type { Foothold } from './foothold.js';
import type { StepTiming } from './step-timing.js';
import { Transform } from './transform.js';

/** The fraction of a swing, at each end, in which the foot only rises or falls, so that it never scuffs. */
const STRAIGHT_UP = 0.1;
/** The fraction of a swing in which a foot makes up a difference in height: the first going up, the last going down. */
const CLIMBING = 0.6;
/** How many points of a swing are tested against the ground. */
const SAMPLES = 13;
/** The cosine between the normals at the two ends, above which the ground between may be smooth. */
const ALIKE = 0.97;

/** The arc from one foothold to the next, raised over whatever lies between. */
export class Swing {
  /** From 0 to 1. */
  progress = 0;
  /** Where it ends for now. When the foothold changes in mid-air, this eases towards it. */
  readonly end = new Transform();
  private readonly start = new Transform();
  private readonly startNormal = newVec3();
  /** The mean of the normals at the two ends. */
  private readonly up = newVec3();
  private height = 0;
  private wantedHeight = 0;

  constructor(
    private readonly collider: FootCollider,
    private readonly maxHeight: number,
    private readonly timing: StepTiming,
    private readonly bvh: Bvh,
  ) {}

  begin(start: Foothold, end: Foothold): void {
    const { up } = this;
    this.start.set(start);
    this.end.lerp(start, end, 1);
    vec3.copy(this.startNormal, start.normal);
    if (vec3.squaredLength(vec3.add(up, start.normal, end.normal)) > 0.01) vec3.normalize(up, up);
    else vec3.copy(up, end.normal);
    this.redirect(end);
    this.height = this.wantedHeight;
    this.progress = 0;
  }

  /** Lifts by as much more than the clearance as an edge on the way to `end` calls for. */
  redirect(end: Foothold): void {
    const { start, up } = this;
    const { clearance } = this.timing;
    const { margin } = this.collider;
    const isSmooth =
      vec3.dot(this.startNormal, end.normal) > ALIKE && Math.abs(this.riseTo(end)) < clearance / 2;
    vec3.scaleAndAdd(rayStart, start.position, up, margin);
    vec3.scaleAndAdd(rayEnd, end.position, up, margin);
    this.wantedHeight =
      isSmooth && !this.bvh.raycast(rayStart, rayEnd, hit) ? clearance : this.heightToClear(end);
  }

  /** Moves on by one step towards `foothold`, and gives the foot's transform. */
  advance(out: Transform, foothold: Foothold): Transform {
    const { swingStep } = this.timing;
    const left = 1 - this.progress;
    const t = swingStep / Math.max(swingStep, left - STRAIGHT_UP);
    this.end.lerp(this.end, foothold, t);
    this.height = lerp(this.height, this.wantedHeight, t);
    // Evenly, so that the last step of the swing ends on the ground.
    this.progress += left / Math.max(1, Math.round(left / swingStep));
    return this.sample(out, this.end, this.height, this.progress);
  }

  /** Tries the lowest arc, with a gap under it, and raises it over whatever the sole would meet. */
  private heightToClear(end: Foothold): number {
    const { maxHeight } = this;
    const { corners, margin } = this.collider;
    const { clearance } = this.timing;
    let height = clearance;
    for (let index = 1; index <= SAMPLES; index++) {
      const progress = STRAIGHT_UP + ((1 - 2 * STRAIGHT_UP) * index) / (SAMPLES + 1);
      this.sample(trial, end, Math.max(0, clearance - 2 * margin), progress);
      // The fifth ray is under the centre.
      for (let corner = 0; corner <= 4; corner++) {
        vec3.transformQuat(rayEnd, corners[corner % 4], trial.rotation);
        vec3.scaleAndAdd(
          rayEnd,
          trial.position,
          rayEnd,
          corner < 4 ? 1 + (0.9 * margin) / vec3.length(rayEnd) : 0,
        );
        if (!this.bvh.raycast(vec3.scaleAndAdd(rayStart, rayEnd, this.up, maxHeight / 2), rayEnd, hit))
          continue;
        const extra = (maxHeight / 2 - hit.distance) / parabola(progress);
        height = Math.max(height, Math.min(clearance + extra, maxHeight));
      }
    }
    return height;
  }

  private sample(out: Transform, end: Transform, height: number, progress: number): Transform {
    const rise = this.riseTo(end);
    const delay = STRAIGHT_UP * clamp(rise / (3 * this.collider.margin), -1, 1);
    const travel = ease(
      (progress - STRAIGHT_UP - Math.max(0, delay)) / (1 - 2 * STRAIGHT_UP - Math.abs(delay)),
    );
    const climb = ease(rise > 0 ? progress / CLIMBING : 1 - (1 - progress) / CLIMBING);
    out.lerp(this.start, end, travel);
    vec3.scaleAndAdd(
      out.position,
      out.position,
      this.up,
      (climb - travel) * rise + parabola(progress) * height,
    );
    return out;
  }

  private riseTo({ position }: Transform): number {
    return vec3.dot(vec3.subtract(offset, position, this.start.position), this.up);
  }
}

/** 0 at both ends, and 1 half-way. */
function parabola(t: number): number {
  return 4 * t * (1 - t);
}

const hit = new Hit();
const trial = new Transform();
const rayStart = newVec3();
const rayEnd = newVec3();
const offset = newVec3();
