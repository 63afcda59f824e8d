import { vec3 } from 'gl-matrix';
import { newVec3 } from '../math/core.js';
import { Hit } from '../terrain/bvh.js';
import type { Simulation } from './simulation.js';

/** In distances from the middle of the body to a foot: how high above the foot it looks, and how far. */
const HEIGHT = 0.02;
const SIGHT = 2.5;
/** The cosine within which a face must look back at the walker. No slope that it can stand upright on does. */
const FACING = 0.7;

/** Whether a riser or a wall lies a little way ahead of the first two feet. */
export function isClimbing({ feet, bearing: { centre, ahead }, bvh }: Simulation): boolean {
  return feet.slice(0, 2).some(({ position, normal }) => {
    const size = vec3.distance(centre, position);
    vec3.normalize(way, vec3.scaleAndAdd(way, ahead, normal, -vec3.dot(ahead, normal)));
    vec3.scaleAndAdd(from, position, normal, HEIGHT * size);
    return (
      bvh.raycast(from, vec3.scaleAndAdd(to, from, way, SIGHT * size), hit) &&
      vec3.dot(hit.normal, way) < -FACING
    );
  });
}

const hit = new Hit();
const way = newVec3();
const from = newVec3();
const to = newVec3();
