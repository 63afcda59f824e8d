import type { Quat, Vec3 } from '../../math/core.js';

/** Where a node is, in model space. */
export interface NodePose {
  position: Vec3;
  /** A unit quaternion. */
  rotation: Quat;
}

/** In CSS pixels, from the element's top left corner. */
export interface ScreenPoint {
  x: number;
  y: number;
}

/** A point on the model's surface. */
export interface Picked {
  /** The node that moves it most. */
  node: string;
  /** In model space. */
  position: Vec3;
  /** In the node's space, for a hotspot's `data-position`. */
  localPosition: Vec3;
}
