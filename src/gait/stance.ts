// Finds where each foot stands when the walker is square.
import { vec3 } from 'gl-matrix';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import { between, cross, UP } from '../math/vector.js';
import type { LegRig } from './limbs.js';
import type { Trunk } from './trunk.js';

/** Fractions of a leg's length that its stance may be moved towards the hip. Sprawled legs keep their fan. */
const MOST_CENTRING = { upright: 0.3, sprawled: 0.18 };
/** A biped stands no wider than this fraction of its leg beyond the hip; an A-pose would make it waddle. */
const MOST_STRADDLE = 0.08;

/** The swing carries a foot past both ends of its stance, by up to about this factor. */
const OVERSHOOT = 1.25;

/** Where a foot stands. Level vectors in model space. */
export interface FootHome {
  /** The tread in a square stance. */
  home: Vec3;
  /** The move that brings the foot to where the leg reaches farthest both ways. */
  centring: Vec3;
  /** How far the foot can go from home, away from the hip, before the leg is at full stretch. May be negative. */
  room: number;
}

/** Rigs are often left mid-stride or at ease, so each pair takes the mean of its two feet, mirrored. */
export function findFootHomes(limbs: LegRig[], trunk: Trunk, forward: Vec3): FootHome[] {
  const left = cross(UP, forward);
  const squared = limbs.map(({ leg, solver, squaring }) => {
    const hip = vec3.rotateY(newVec3(), solver.hip, trunk.middle, -trunk.skew);
    const toTread = vec3.transformQuat(newVec3(), between(solver.effector, leg.tread), squaring);
    const toTip = between(solver.hip, solver.effector);
    const outward = leg.side === 'left' ? 1 : -1;
    return { hip, toTread, outward, ahead: vec3.dot(toTip, forward), aside: vec3.dot(toTip, left) * outward };
  });
  return limbs.map(({ leg, solver }, index) => {
    const own = squared[index];
    const twin =
      squared[limbs.findIndex((other) => other.leg.pair === leg.pair && other.leg.side !== leg.side)] ?? own;
    const ahead = (own.ahead + twin.ahead) / 2;
    let aside = solver.planeNormal ? own.aside : (own.aside + twin.aside) / 2;
    const isHumanoid = limbs.length === 2 && !leg.isSprawled && solver.channels[0]?.kind === 'rotation';
    if (isHumanoid) aside = Math.min(aside, MOST_STRADDLE * solver.length);
    const home = vec3.add(newVec3(), own.hip, own.toTread);
    // Hips and feet that were posed unevenly would make the steps uneven too.
    const stagger = leg.isSprawled
      ? 0
      : vec3.dot(between(home, vec3.add(newVec3(), twin.hip, twin.toTread)), forward);
    vec3.scaleAndAdd(home, home, forward, ahead + stagger / 2);
    vec3.scaleAndAdd(home, home, left, aside * own.outward);

    const centring = vec3.scale(newVec3(), forward, -ahead);
    if (leg.isSprawled) vec3.scaleAndAdd(centring, centring, left, -aside * own.outward);
    const most = MOST_CENTRING[leg.isSprawled ? 'sprawled' : 'upright'] * solver.length;
    vec3.scale(centring, centring, Math.min(1, most / (vec3.length(centring) || 1)));
    const normal = solver.planeNormal;
    if (normal) vec3.scaleAndAdd(centring, centring, normal, -vec3.dot(centring, normal));
    home[1] = centring[1] = 0;
    const drop = solver.hip[1] - solver.effector[1];
    const room = Math.sqrt(Math.max(0, solver.maxReach ** 2 - drop ** 2)) - Math.hypot(ahead, aside);
    return { home, centring, room };
  });
}

/** As much of the centring as a stance of this length needs. */
export function centringFor({ centring, room }: FootHome, stanceLength: number): Vec3 {
  const fraction = clamp(((OVERSHOOT * stanceLength) / 2 - room) / (vec3.length(centring) || 1), 0, 1);
  return vec3.scale(newVec3(), centring, fraction);
}
