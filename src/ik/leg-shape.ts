import { vec3 } from 'gl-matrix';
import { clamp, copyOf, lerp, newVec3, type Vec3 } from '../math/core.js';
import { between, cross, unit } from '../math/vector.js';
import { bendCosine, hockShare, isStraight, MAX_STRETCH } from './bend.js';
import type { LegLayout } from './leg-solver.js';

/** Radians: a knee folded further than this would put the shin through the thigh. */
const MAX_BEND = 2.7;
/** A zigzag leg keeps a quarter of its slack, or it would read as a stilt at the ends of a stride. */
const ZIGZAG_STRETCH = 0.75;
/** FABRIK crawls near full stretch, so it starts from the nearest of this many shapes solved beforehand. */
const STORED_SHAPES = 48;
const FABRIK_PASSES = { stored: 200, live: 4 };

/**
 * Folds a chain of free bones to a given span, with the hip at the origin and the tip on its rest line.
 * The shape depends on the span alone, so it cannot flip or twist as the leg swings.
 */
export class LegShape {
  /** Hip, joints and tip after `fold`. */
  readonly points: Vec3[];
  readonly length: number;
  readonly shortest: number;
  readonly longest: number;
  /** Unit vectors: from the hip to the tip, and the axis that the knee folds about. */
  readonly line: Vec3;
  readonly kneeAxis: Vec3 = newVec3();
  private readonly bones: number[];
  private readonly restSpan: number;
  private readonly hockAxis: Vec3 = newVec3();
  private readonly restLowerSpan: number = 0;
  private readonly stored: Vec3[][] = [];

  /** `rest` runs from the hip, at the origin, to the tip. */
  constructor(rest: Vec3[], layout: LegLayout) {
    const tip = rest[rest.length - 1];
    this.points = rest.map(copyOf);
    this.bones = rest.slice(1).map((point, index) => vec3.distance(point, rest[index]));
    this.length = this.bones.reduce((sum, bone) => sum + bone, 0);
    this.line = unit(tip);
    this.restSpan = this.shortest = this.longest = vec3.length(tip);
    if (this.bones.length < 2) return;

    const [upper, lower] = this.bones;
    const isPair = this.bones.length === 2;
    const slackSpan = isPair ? Infinity : lerp(this.restSpan, this.length, ZIGZAG_STRETCH);
    const folded = isPair
      ? Math.sqrt(upper * upper + lower * lower + 2 * upper * lower * Math.cos(MAX_BEND))
      : 0.35 * this.length;
    this.shortest = Math.min(folded, this.restSpan);
    this.longest = Math.max(
      this.shortest,
      Math.min(MAX_STRETCH * this.length, slackSpan, layout.reach ?? Infinity),
    );
    const straight = isPair && isStraight(vec3.angle(rest[1], between(rest[1], tip)), layout);
    this.kneeAxis = unit(cross(straight ? layout.knee : rest[1], this.line));
    if (this.bones.length === 3) {
      this.hockAxis = unit(cross(between(rest[1], rest[2]), between(rest[1], tip)));
      this.restLowerSpan = vec3.distance(rest[1], tip);
    }
    if (this.bones.length > 3) this.storeShapes(rest);
  }

  fold(wanted: number): void {
    const { points, bones } = this;
    const span = clamp(wanted, this.shortest, this.longest);
    if (bones.length > 3) {
      const place = ((span - this.shortest) / (this.longest - this.shortest || 1)) * STORED_SHAPES;
      const below = Math.min(Math.floor(place), STORED_SHAPES - 1);
      for (let index = 1; index < points.length; index++) {
        vec3.lerp(points[index], this.stored[below][index], this.stored[below + 1][index], place - below);
      }
      this.fabrik(span, FABRIK_PASSES.live);
      return;
    }
    const tip = vec3.scale(points[bones.length], this.line, span);
    if (bones.length === 2) placeJoint(points[0], tip, bones[0], bones[1], this.kneeAxis, points[1]);
    if (bones.length === 3) {
      const share = hockShare(this.length, this.restSpan, bones[1] + bones[2], this.restLowerSpan);
      const tightest = Math.max(Math.abs(bones[1] - bones[2]), Math.abs(span - bones[0]));
      const lowerSpan = clamp(this.restLowerSpan + share * (span - this.restSpan), tightest, span + bones[0]);
      placeJoint(points[0], tip, bones[0], lowerSpan, this.kneeAxis, points[1]);
      placeJoint(points[1], tip, bones[1], bones[2], this.hockAxis, points[2]);
    }
  }

  /** Works outward from the rest shape in small steps, so that each joint keeps the way it bends. */
  private storeShapes(rest: Vec3[]): void {
    const spanAt = (slot: number): number => lerp(this.shortest, this.longest, slot / STORED_SHAPES);
    const slots = Array.from({ length: STORED_SHAPES + 1 }, (_, slot) => slot);
    const longer = slots.filter((slot) => spanAt(slot) >= this.restSpan);
    for (const run of [longer, slots.slice(0, slots.length - longer.length).reverse()]) {
      rest.forEach((point, index) => vec3.copy(this.points[index], point));
      for (const slot of run) {
        this.fabrik(spanAt(slot), FABRIK_PASSES.stored);
        this.stored[slot] = this.points.map(copyOf);
      }
    }
  }

  private fabrik(span: number, passes: number): void {
    const { points, bones } = this;
    for (let pass = 0; pass < passes; pass++) {
      vec3.scale(points[bones.length], this.line, span);
      for (let bone = bones.length - 1; bone > 0; bone--) pull(points[bone], points[bone + 1], bones[bone]);
      for (let bone = 0; bone < bones.length; bone++) pull(points[bone + 1], points[bone], bones[bone]);
    }
  }
}

function pull(point: Vec3, anchor: Vec3, distance: number): void {
  vec3.lerp(point, anchor, point, distance / (vec3.distance(anchor, point) || 1));
}

/** The closed form for two bones: where the joint between `from` and `to` lies when it folds about `axis`. */
function placeJoint(from: Vec3, to: Vec3, upper: number, lower: number, axis: Vec3, out: Vec3): void {
  const cosine = -bendCosine(upper, vec3.distance(from, to), lower);
  vec3.normalize(along, vec3.subtract(along, to, from));
  vec3.normalize(outward, vec3.cross(outward, along, axis));
  vec3.scaleAndAdd(out, from, along, upper * cosine);
  vec3.scaleAndAdd(out, out, outward, upper * Math.sqrt(1 - cosine * cosine));
}

const along = newVec3();
const outward = newVec3();
