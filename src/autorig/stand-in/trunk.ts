import { boxOf } from '../../math/bounds.js';
import { clamp } from '../../math/core.js';
import type { BodyBone } from './body-bones.js';
import type { Loft } from './loft.js';
import { hull, strut } from './pieces.js';

/**
 * A hull that spans the places where a member's children are attached, with a strut to any that stick out.
 * `thighRadius` is the half-width of a thigh. The hull stops short of shoulders and hips, to let limbs swing.
 */
export function trunk({ bone, parent, children }: BodyBone, thighRadius: number, hasLamp: boolean): Loft[] {
  const points = children.map((child) => child.bone.pivot);
  if (parent) points.push(bone.pivot);
  const { min, max } = boxOf(points);
  const [right, lowest, back] = min;
  const [left, highest, front] = max;
  const middle = (left + right) / 2;
  const overhang = children.some((child) => child.isHip) ? 1.15 * thighRadius : 0;
  const belly = Math.max(lowest - overhang, lowest / 2);
  // The roof stops at the first thing that stands on it, and anything higher gets a mast.
  const onTop = points.filter(([x, y]) => Math.abs(x - middle) < thighRadius && y > lowest + thighRadius);
  const dome = highest + thighRadius + 0.3 * Math.min(left - right, front - back);
  const height = Math.max(Math.min(boxOf(onTop).min[1], dome) - belly, 2 * thighRadius);

  const halfSpan = (isUpper: boolean): number =>
    points.reduce(
      (most, [x, y]) => (y > belly + height / 2 === isUpper ? Math.max(most, Math.abs(x - middle)) : most),
      0,
    );
  const shoulders = halfSpan(true) - 0.9 * thighRadius;
  const waist = Math.max(halfSpan(false) - 0.4 * thighRadius, 0.6 * shoulders, 1.45 * thighRadius);
  const chest = clamp(shoulders, waist, waist + 0.25 * height);
  const halfDepth = Math.max((front - back) / 2 + thighRadius, 0.6 * chest, 1.45 * thighRadius);
  const outliers = points.filter(
    ([x, y]) => Math.abs(x - middle) > waist / 2 || y < belly || y > belly + height + thighRadius / 4,
  );
  const struts = outliers.map((point) => {
    const x = clamp(point[0], middle - waist / 2, middle + waist / 2);
    return strut(
      [x, clamp(point[1], belly + 0.15 * height, belly + 0.85 * height), point[2]],
      point,
      0.5 * thighRadius,
    );
  });
  const [shell, lamp] = hull([middle, belly, (front + back) / 2], height, waist, chest, halfDepth);
  return [shell, ...struts, ...(hasLamp ? [lamp] : [])];
}
