import type { Vec3 } from '../../../rig/math.js';
import type { Part } from '../shapes.js';

export interface RiggedPart extends Part {
  /** An index into the same list, or -1. */
  parent: number;
  /** In model space. */
  pivot: Vec3;
}

export function rigParts(parts: readonly Part[], warnings: string[]): RiggedPart[] {
  warnings.push('No legs were found.');
  return parts.map((part) => ({ ...part, parent: -1, pivot: part.box.min }));
}
