import type { Vec3 } from '../../math/core.js';
import type { Cells } from './grid.js';

/** A part that is cut from the figure. */
export interface Limb {
  name: string;
  /** Absent where it hangs from the body. */
  parent?: Limb;
  cells: number[];
  /** Its cells at the cut, and the way from them into its parent. */
  root: Cells;
  axis: number;
  sign: number;
  /** On the grid. */
  pivot: Vec3;
}
