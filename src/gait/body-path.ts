// How the body rises, sways, rocks and bends over a stride.
import { TAU } from '../math/core.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import { KEYS } from './rhythm.js';
import type { GaitFit, Vault } from './stride-shape.js';
import type { TrunkOffset } from './trunk.js';

/** Sideways sway as a fraction of the bob, and the arch of a galloping back as a fraction of the pitch. */
const SWAY = { walking: 0.9, running: 0.25 };
const ARCH = 2;
/** Radians that the hips swing with each step, and that a person's pelvis lists. */
const HIP_SWING = { biped: 0.09, walking: 0.06, running: 0.025 };
const LIST = 0.075;
/** The phase after heel strike at which the pelvis is highest on that side. */
const LIST_PEAK = 0.15;

export function bodyOffsetAt(
  { limbs, trunk, upperBody }: ControlRig,
  plan: GaitPlan,
  fit: GaitFit,
  vault: Vault | undefined,
  key: number,
): TrunkOffset {
  const { gait, rhythm, legStyle } = plan;
  const pace = gait.flies ? 'running' : 'walking';
  // A runner sinks on the legs that bear it; a walker vaults over them.
  const sink = gait.flies ? 1 : -1;
  const [bob, pitch] = [fit.bobScale * plan.bob, fit.bobScale * plan.pitch];
  const swing = plan.isCreature && legStyle !== 'stiff' ? fit.stride * plan.swingScale * plan.advance : 0;
  const twist = limbs.length === 2 && upperBody.canTwist ? swing * HIP_SWING.biped : 0;
  const bend = trunk.canBend ? swing * HIP_SWING[pace] : 0;
  const list = LIST * Math.abs(swing) * Math.cos(TAU * (key / KEYS - plan.touchDowns[0] - LIST_PEAK));
  return {
    rise: (vault?.rise[key] ?? -bob * (1 + sink * rhythm.load[key])) - fit.lowering,
    sway: legStyle === 'stiff' ? 0 : bob * SWAY[pace] * rhythm.lean[key],
    pitch: pitch * sink * rhythm.rock[key] + (vault?.pitch[key] ?? 0) + (upperBody.carriage?.pitch ?? 0),
    roll: legStyle === 'person' ? list : (vault?.roll[key] ?? 0),
    yaw: plan.pelvisTurn - trunk.skew - (twist + bend) * rhythm.stride[key],
    // A back humps further than it hollows.
    arch: pitch * ARCH * rhythm.gather[key] * (0.7 + 0.3 * rhythm.gather[key]),
    bend: bend * (rhythm.stride[key] - rhythm.foreStride[key]),
  };
}
