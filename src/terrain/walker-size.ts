import type { Vec3 } from '../math/core.js';

/** The least and greatest corner of a box. For a walker, the axes are its own: left, up and forward. */
export type Extent = [least: Vec3, greatest: Vec3];

/** What a terrain must know of a walker to fit it. Lengths are rig units. */
export interface WalkerSize {
  legLength: number;
  /** Units a second. */
  usualSpeed: number;
  /** The whole walker, and the centres of its soles, from the centre of the stance at the height of the hips. */
  body: Extent;
  stance: Extent;
  /** Per leg, the whole foot about the centre of its sole. */
  feet: Extent[];
  /** Whether its body bends along the path of its head. */
  isLong: boolean;
  /** Whether its legs stand under it, so that it keeps its balance on a slope instead of hugging it. */
  isUpright: boolean;
}

export function sizeAlong([least, greatest]: Extent, axis: number): number {
  return greatest[axis] - least[axis];
}

/** The lengths from which a course is laid out for one walker, in rig units. */
export interface CourseScale {
  /** The length of the part that does not bend: the whole stance, or a few segments of a long body. */
  span: number;
  /** The radius of a comfortable bend. */
  bend: number;
  /** How far the walker reaches from the point that it is steered by. */
  margin: number;
}

export function courseScaleOf({ body, stance, legLength, isLong }: WalkerSize): CourseScale {
  const width = sizeAlong(stance, 0);
  const span = Math.max(isLong ? width : sizeAlong(stance, 2), 2 * legLength);
  const margin = Math.max(0.7 * Math.hypot(span, width), sizeAlong(body, 0) / 2);
  return { span, bend: 1.6 * Math.max(span, width), margin };
}
