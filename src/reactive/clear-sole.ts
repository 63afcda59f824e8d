// Keeps a foot in the air off the terrain. Its arc was tested at a few points only, and its leg may miss the arc.
import { vec3 } from 'gl-matrix';
import type { LegRig } from '../gait/limbs.js';
import { newVec3, type Vec3 } from '../math/core.js';
import { copyTransform, newTransform, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import type { FootCollider } from './foot-collider.js';
import type { Swing } from './swing.js';

interface SwingingFoot {
  collider: FootCollider;
  swing: Swing;
}

/** A fraction of the foot's margin, and how many times the foot may be raised by it. */
const RAISE = 0.25;
const MOST_RAISES = 40;

/** Raises the foot from where the leg's last answer has it until it is clear, and leaves that answer in the solver. */
export function clearSole(foot: SwingingFoot, limb: LegRig, parent: RigidTransform, bvh: Bvh): void {
  const { solver } = limb;
  for (let count = 0; count < MOST_RAISES && scrapes(foot, limb, bvh); count++) {
    copyTransform(raised, solver.result.foot);
    // Partly towards the hip, which a knee can do when the other joints are at their limits.
    vec3.subtract(to, transformPoint(to, parent, solver.hip), transformPoint(from, raised, solver.effector));
    vec3.scaleAndAdd(to, foot.swing.up, vec3.normalize(to, to), 0.5);
    vec3.scaleAndAdd(raised.translation, raised.translation, to, RAISE * foot.collider.margin);
    solver.solve(parent, raised);
  }
}

/** Whether a corner of the sole is in the terrain, or its outline is within the swing's gap of it. */
function scrapes(
  { collider: { corners }, swing }: SwingingFoot,
  { solver, footprint }: LegRig,
  bvh: Bvh,
): boolean {
  const gap = 0.9 * swing.gap;
  const place = (out: Vec3, corner: number, drop: number): Vec3 => {
    vec3.add(out, footprint.centre, corners[corner % 4])[1] -= drop;
    return transformPoint(out, solver.result.foot, out);
  };
  return corners.some(
    (_, corner) =>
      bvh.closest(place(to, corner, 0), gap, hit) ||
      bvh.raycast(vec3.scaleAndAdd(from, to, swing.up, solver.length / 2), to, hit) ||
      bvh.raycast(place(from, corner, gap), place(to, corner + 1, gap), hit),
  );
}

const hit = new Hit();
const raised = newTransform();
const from = newVec3();
const to = newVec3();
