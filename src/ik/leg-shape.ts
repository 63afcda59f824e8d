import { vec3 } from 'gl-matrix';
import { clamp, copyOf, ease, lerp, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { reachFor } from '../math/fabrik.js';
import { between, cross, ORIGIN, unit } from '../math/vector.js';
import { STRAIGHT_BEND } from '../anatomy/working-bones.js';
import { bendCosine, hockFraction, isStraight, maxStretchOf, ROUNDING_BEND } from './bend.js';
import type { LegLayout } from './leg-solver.js';

/** Radians: a knee folded further than this would put the shin through the thigh. */
const MAX_BEND = 2.7;
/** A zigzag leg keeps a quarter of its slack, or it would look stiff at the ends of a stride. */
const ZIGZAG_STRETCH = 0.75;
/** FABRIK converges slowly near full stretch, so the rest shape is solved beforehand at this many spans. */
const STORED_SHAPES = 48;
const FABRIK_PASSES = { full: 200, fromStored: 4 };

/** How a joint folds. */
interface Fold {
  /** Normal to the plane of the joint's two bones. In an animated pose, as long as the joint is off its line. */
  axis: Vec3;
  /** Added to the axis for each unit that the joint moves further off its line. */
  bias: Vec3;
}

/** The leg's shape at rest, and how each bone is rotated from there in an animated pose. */
interface Animated {
  rest: LegShape;
  rotations: Quat[];
  /** As in `IkOptions`. */
  hinge?: Vec3;
}

/**
 * Folds a chain of ball joints to a given span, with the hip at the origin and the end effector on the line
 * where it started. The shape depends on the span alone, so it cannot flip or twist as the leg swings.
 */
export class LegShape {
  /** After `fold`: the hip, the joints and the end effector, and the direction in which the knee points. */
  readonly points: Vec3[];
  readonly kneeDirection = newVec3();
  readonly length: number;
  readonly startSpan: number;
  readonly longest: number;
  private readonly shortest: number;
  /** A unit vector from the hip to the end effector. */
  private readonly line: Vec3;
  private readonly bones: number[];
  /** Of the knee and the hock, on a leg of two or three bones. */
  private readonly folds: Fold[] = [];
  private readonly stored: Vec3[][] = [];

  /** `start` runs from the hip, at the origin, to the end effector. */
  constructor(
    private readonly start: Vec3[],
    layout: LegLayout,
    animated?: Animated,
  ) {
    const end = start[start.length - 1];
    this.points = start.map(copyOf);
    this.bones = start.slice(1).map((point, index) => vec3.distance(point, start[index]));
    this.length = this.bones.reduce((sum, bone) => sum + bone, 0);
    this.line = unit(end);
    this.startSpan = this.shortest = this.longest = vec3.length(end);
    if (this.bones.length < 2) return;

    const [upper, lower] = this.bones;
    const isPair = this.bones.length === 2;
    const slackSpan = isPair ? Infinity : lerp(this.startSpan, this.length, ZIGZAG_STRETCH);
    const folded = isPair
      ? Math.sqrt(upper * upper + lower * lower + 2 * upper * lower * Math.cos(MAX_BEND))
      : 0.35 * this.length;
    this.shortest = Math.min(folded, this.startSpan);
    this.longest = Math.max(
      animated ? this.startSpan : this.shortest,
      Math.min(maxStretchOf(layout) * this.length, slackSpan, layout.reach ?? Infinity),
    );
    if (this.bones.length <= 3)
      this.folds = this.bones.slice(1).map((_, bone) => this.foldAfter(bone, layout, animated));
    else if (!animated) this.storeShapes();
  }

  fold(wanted: number): void {
    const { points, bones, folds, start } = this;
    const span = clamp(wanted, this.shortest, this.longest);
    if (bones.length > 3) return this.foldLongChain(span);
    const end = vec3.scale(points[bones.length], this.line, span);
    if (bones.length < 2) return;
    let lowerSpan = bones[1];
    if (bones.length === 3) {
      const atStart = vec3.distance(start[1], start[3]);
      const fraction = hockFraction(this.length, this.startSpan, bones[1] + bones[2], atStart);
      const tightest = Math.max(Math.abs(bones[1] - bones[2]), Math.abs(span - bones[0]));
      lowerSpan = clamp(atStart + fraction * (span - this.startSpan), tightest, span + bones[0]);
    }
    vec3.copy(this.kneeDirection, placeJoint(points[1], points[0], end, bones[0], lowerSpan, folds[0]));
    if (bones.length === 3) placeJoint(points[2], points[1], end, bones[1], bones[2], folds[1]);
  }

  private foldAfter(bone: number, layout: LegLayout, animated?: Animated): Fold {
    const { start } = this;
    const end = start[start.length - 1];
    const upper = between(start[bone], start[bone + 1]);
    const line = unit(between(start[bone], end));
    const axis = cross(upper, line);
    const bend = vec3.angle(upper, between(start[bone + 1], end));
    if (!animated) {
      const usesPole = start.length === 3 && isStraight(bend, layout);
      // The last two are for a pole in line with the leg.
      const axes = [layout.poleVector, newVec3(0, 0, 1), newVec3(0, 1, 0)].map((pole) => cross(pole, line));
      const chosen = [...(usesPole ? [] : [axis]), ...axes].find((each) => vec3.length(each) > 0);
      return { axis: unit(chosen ?? axis), bias: ORIGIN };
    }
    if (animated.hinge && start.length === 3) {
      const hinge = vec3.transformQuat(newVec3(), animated.hinge, animated.rotations[bone]);
      return {
        axis: vec3.scaleAndAdd(axis, axis, hinge, -2 * Math.min(0, vec3.dot(axis, hinge))),
        bias: hinge,
      };
    }
    // A nearly straight joint is off its line in a chance direction, so further bending goes the usual way.
    // One that is bent backwards stays so: it could not change sides without a jump.
    const usual = vec3.transformQuat(newVec3(), animated.rest.folds[bone].axis, animated.rotations[bone]);
    const agreement = bend > ROUNDING_BEND ? Math.min(1, 1 + vec3.dot(unit(axis), usual)) : 1;
    return { axis, bias: vec3.scale(usual, usual, agreement * ease(1 - bend / STRAIGHT_BEND)) };
  }

  private foldLongChain(span: number): void {
    const { points, stored, start } = this;
    if (stored.length > 0) {
      const slot = ((span - this.shortest) / (this.longest - this.shortest || 1)) * STORED_SHAPES;
      const below = Math.min(Math.floor(slot), STORED_SHAPES - 1);
      points.forEach((point, at) => vec3.lerp(point, stored[below][at], stored[below + 1][at], slot - below));
    } else points.forEach((point, at) => vec3.copy(point, start[at]));
    this.fabrik(span, stored.length > 0 ? FABRIK_PASSES.fromStored : FABRIK_PASSES.full);
    vec3.copy(this.kneeDirection, points[1]);
  }

  /** Works outward from the rest shape in small steps, so that each joint keeps the way it bends. */
  private storeShapes(): void {
    const spanAt = (slot: number): number => lerp(this.shortest, this.longest, slot / STORED_SHAPES);
    const slots = Array.from({ length: STORED_SHAPES + 1 }, (_, slot) => slot);
    const longer = slots.filter((slot) => spanAt(slot) >= this.startSpan);
    for (const run of [longer, slots.slice(0, slots.length - longer.length).reverse()]) {
      this.start.forEach((point, index) => vec3.copy(this.points[index], point));
      for (const slot of run) {
        this.fabrik(spanAt(slot), FABRIK_PASSES.full);
        this.stored[slot] = this.points.map(copyOf);
      }
    }
  }

  private fabrik(span: number, passes: number): void {
    reachFor(this.points, this.bones, vec3.scale(along, this.line, span), passes);
  }
}

/** Two-bone IK: places the joint between `from` and `to`. Returns the way that it points, until the next call. */
function placeJoint(out: Vec3, from: Vec3, to: Vec3, upper: number, lower: number, fold: Fold): Vec3 {
  const cosine = -bendCosine(upper, vec3.distance(from, to), lower);
  const height = upper * Math.sqrt(1 - cosine * cosine);
  vec3.normalize(along, vec3.subtract(along, to, from));
  vec3.scaleAndAdd(outward, fold.axis, fold.bias, Math.max(height - vec3.length(fold.axis), 1e-9 * upper));
  vec3.normalize(outward, vec3.cross(outward, along, outward));
  vec3.scaleAndAdd(out, vec3.scaleAndAdd(out, from, along, upper * cosine), outward, height);
  return outward;
}

const along = newVec3();
const outward = newVec3();
