import { vec3 } from 'gl-matrix';
import type { Vec3 } from './core.js';

/** FABRIK: moves `points` so that the last nears `target`, while the first stays and each keeps its `lengths` from the next. */
export function reachFor(points: Vec3[], lengths: readonly number[], target: Vec3, passes: number): void {
  for (let pass = 0; pass < passes; pass++) {
    vec3.copy(points[lengths.length], target);
    for (let bone = lengths.length - 1; bone > 0; bone--) pull(points[bone], points[bone + 1], lengths[bone]);
    for (let bone = 0; bone < lengths.length; bone++) pull(points[bone + 1], points[bone], lengths[bone]);
  }
}

function pull(point: Vec3, anchor: Vec3, distance: number): void {
  vec3.lerp(point, anchor, point, distance / (vec3.distance(anchor, point) || 1));
}
