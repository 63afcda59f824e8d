import { sizeAlong, type Proportions } from './proportions.js';

/** The lengths from which a course is laid out for one walker, in rig units. */
export interface Scale {
  /** The length of the part that does not bend: the whole stance, or a few segments of a long body. */
  span: number;
  /** The radius of a comfortable bend. */
  bend: number;
  /** How far the walker reaches from the point that it is steered by. */
  margin: number;
}

export function scaleOf({ body, stance, legLength, isLong }: Proportions): Scale {
  const width = sizeAlong(stance, 0);
  const span = Math.max(isLong ? width : sizeAlong(stance, 2), 2 * legLength);
  const margin = Math.max(0.7 * Math.hypot(span, width), sizeAlong(body, 0) / 2);
  return { span, bend: 1.6 * Math.max(span, width), margin };
}
