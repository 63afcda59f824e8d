// For a body that no joint can lower: the level at which its feet can both stride and lift.
import { highest, lowest } from '../math/series.js';
import { newTransform } from '../math/rigid-transform.js';
import type { LegRig } from './limbs.js';
import type { Stride } from './stride.js';

/** In leg lengths: how far from the ground the feet may walk unnoticed, and the least that a foot should lift. */
const MOST_HOVER = 0.025;
const LEAST_LIFT = 0.028;
/** In leg lengths: legs that can reach this far either way need no help. */
const ENOUGH_REACH = 0.2;

/** Rig units above the ground. It is more than 0 for legs that rest at full stretch, and less for ones that rest folded shut. */
export function hoverOf({ controlRig, plan }: Stride): number {
  const { limbs, stances, trunk, character } = controlRig;
  const { legLength } = character;
  if (trunk.crouch > 0 || limbs.some(({ solver }) => !solver.canShorten)) return 0;
  const most = MOST_HOVER * legLength;
  const unlifted = highest(limbs, (limb) => missAt(limb, LEAST_LIFT * legLength));
  if (unlifted > most / 2) return -Math.min(unlifted, most);
  const isCramped = lowest(stances, ({ room }) => room) < ENOUGH_REACH * legLength;
  return isCramped && plan.exaggerate > 0 && highest(limbs, (limb) => missAt(limb, -most)) > most / 2
    ? most
    : 0;
}

/** How far short a foot falls when it is moved straight up by `height`. */
function missAt({ solver }: LegRig, height: number): number {
  const goal = newTransform();
  goal.translation[1] = height;
  solver.solve(newTransform(), goal);
  return solver.result.miss;
}
