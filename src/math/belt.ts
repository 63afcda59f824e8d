// How the ground moves under a walker that is held in place while it travels and turns.
import { vec3 } from 'gl-matrix';
import { chordOf, newVec3, toRadians, type Vec3 } from './core.js';
import { ORIGIN } from './vector.js';

/** A walker's steady travel over the ground, in model space. */
export interface BeltMotion {
  /** Units per second, along the level unit vector `direction`. */
  speed: number;
  direction: Vec3;
  /** Degrees per second, clockwise seen from above, about the upright through `centre`. */
  turn: number;
  centre: Vec3;
}

/** The walker's velocity over the belt at a point; the belt's own is its negative. */
export function velocityOverBelt({ speed, direction, turn, centre }: BeltMotion, x: number, z: number): Vec3 {
  const rate = toRadians(turn);
  return [speed * direction[0] + rate * (centre[2] - z), 0, speed * direction[2] + rate * (x - centre[0])];
}

/** Where the belt takes `point` in `seconds`. `out` may be `point`. */
export function carryOnBelt(
  out: Vec3,
  { speed, direction, turn, centre }: BeltMotion,
  point: Vec3,
  seconds: number,
): Vec3 {
  const angle = toRadians(turn) * seconds;
  if (angle === 0) return vec3.scaleAndAdd(out, point, direction, -speed * seconds);
  const along = vec3.rotateY(newVec3(), direction, ORIGIN, angle / 2);
  return vec3.scaleAndAdd(
    out,
    vec3.rotateY(out, point, centre, angle),
    along,
    -chordOf(speed * seconds, angle),
  );
}

/** A clip's root motion, taken as steady: the level way that it goes, as it sets out, and the degrees that it turns clockwise. */
export interface RootMotion {
  travel: Vec3;
  travelTurn: number;
}

/** The belt that holds a walker with root motion in place, with phases for its seconds. */
export function beltAgainst({ travel, travelTurn }: RootMotion, centre: Vec3): BeltMotion {
  return {
    speed: vec3.length(travel),
    direction: vec3.normalize(newVec3(), travel),
    turn: travelTurn,
    centre,
  };
}
