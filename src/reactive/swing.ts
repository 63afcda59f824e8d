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
/** A fraction of the foot's margin: see `gap`. */
const GAP = 0.45;
/** How many points of a swing are tested against the ground. */
const SAMPLES = 13;
/** The cosine between the normals at the two ends, above which the ground between may be smooth. */
const ALIKE = 0.97;

/** The arc from one foothold to the next, raised over whatever lies between. */
export class Swing {
  /** From 0 to 1. */
  progress = 0;
  /** Whether nothing has lain between its start and any of its ends. */
  isSmooth = true;
  /** Where it ends for now. When the foothold changes in mid-air, this eases towards it. */
  readonly end = new Transform();
  private readonly start = new Transform();
  private readonly startNormal = newVec3();
  private readonly endNormal = newVec3();
  /** The mean of the normals at the two ends. */
  readonly up = newVec3();
  private height = 0;
  private wantedHeight = 0;

  constructor(
    private readonly collider: FootCollider,
    private readonly maxHeight: number,
    private readonly timing: StepTiming,
    private readonly bvh: Bvh,
  ) {}

  begin(start: Foothold, end: Foothold): void {
    this.start.set(start);
    this.end.lerp(start, end, 1);
    vec3.copy(this.startNormal, start.normal);
    this.isSmooth = true;
    this.turnTowards(end, 1);
    this.redirect(end);
    this.height = this.wantedHeight;
    this.progress = 0;
  }

  /** Lifts by as much more than the clearance as an edge on the way to `end` calls for. */
  redirect(end: Foothold): void {
    const { start, up } = this;
    const { clearance } = this.timing;
    const { margin } = this.collider;
    this.isSmooth &&=
      vec3.dot(this.startNormal, end.normal) > ALIKE && Math.abs(this.riseTo(end)) < clearance / 2;
    vec3.scaleAndAdd(rayStart, start.position, up, margin);
    vec3.scaleAndAdd(rayEnd, end.position, up, margin);
    this.isSmooth &&= !this.bvh.raycast(rayStart, rayEnd, hit);
    this.wantedHeight = this.isSmooth ? clearance : this.heightToClear(end);
  }

  /** Moves on by one step towards `foothold`, and gives the foot's transform. */
  advance(out: Transform, foothold: Foothold): Transform {
    const { swingStep } = this.timing;
    const left = 1 - this.progress;
    const t = swingStep / Math.max(swingStep, left - STRAIGHT_UP);
    this.end.lerp(this.end, foothold, t);
    this.turnTowards(foothold, t);
    this.height = lerp(this.height, this.wantedHeight, t);
    // Evenly, so that the last step of the swing ends on the ground.
    this.progress += left / Math.max(1, Math.round(left / swingStep));
    return this.sample(out, this.end, this.height, this.progress);
  }

  /** Goes back to the very end of the swing, just off the ground. */
  hover(out: Transform): Transform {
    return this.sample(out, this.end, this.height, (this.progress = 0.999));
  }

  /** The least that the sole is off the ground in the air, so that it breaks and makes contact cleanly. */
  get gap(): number {
    return Math.min(GAP * this.collider.margin, this.timing.clearance / 2);
  }

  /** Eases the normal at the end, and `up` with it, by the fraction `t`. */
  private turnTowards({ normal }: Foothold, t: number): void {
    const { up, endNormal } = this;
    vec3.normalize(endNormal, vec3.lerp(endNormal, endNormal, normal, t));
    if (vec3.squaredLength(vec3.add(up, this.startNormal, endNormal)) > 0.01) vec3.normalize(up, up);
    else vec3.copy(up, endNormal);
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
    // It leaves and meets each face squarely, or it would scuff in a corner.
    const arc = parabola(progress);
    vec3.lerp(offset, progress < 0.5 ? this.startNormal : this.endNormal, this.up, arc);
    vec3.scaleAndAdd(
      out.position,
      out.position,
      offset,
      (climb - travel) * rise + Math.max(arc * height, this.gap),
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
