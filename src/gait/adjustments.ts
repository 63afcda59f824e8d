// Says what a fitted gait used, and words what fitting changed.
import { toDegrees } from '../math/core.js';
import { highest, spread } from '../math/series.js';
import type { ControlRig } from './control-rig.js';
import type { GaitAdjustment, GaitSettings, UsedSettings } from './settings.js';
import { rollKept } from './stepping-leg.js';
import type { Stride } from './stride.js';
import type { GaitFit } from './stride-shape.js';

/** Fractions by which a value may change unreported: one that follows from a setting, and the hips' height. */
const TRIVIAL = { given: 0.05, height: 0.04 };

export function usedSettings(
  { controlRig, plan, shape }: Stride,
  fit: GaitFit,
  frequency: number,
  speed: number,
): UsedSettings {
  const { limbs, trunk } = controlRig;
  const { vault, clearance } = shape;
  const plain = (value: number): number => value / (plan.exaggerate || 1);
  const pitch = fit.bobScale * plan.pitch + (vault ? spread(vault.pitch) / 2 : 0);
  return {
    speed,
    frequency,
    stride: speed / frequency,
    duty: plan.duty,
    legLength: plan.legLength,
    ...(limbs.some(({ solver }) => solver.canShorten) && {
      clearance: plain(clearance * fit.clearance),
    }),
    ...(trunk.crouch > 0 && { bob: plain(vault ? spread(vault.rise) / 2 : fit.bobScale * plan.bob) }),
    ...(trunk.canPitch && { pitch: plain(toDegrees(pitch)) }),
    ...(limbs.some(({ solver }) => solver.hasAnkle) && {
      toeRoll: rollKept(plan, shape, fit) * highest(plan.toeRolls),
    }),
  };
}

/** What fitting changed, where a user would notice or had asked for something else. */
export function describeFit(
  { controlRig, plan, shape }: Stride,
  fit: GaitFit,
  settings: GaitSettings,
  frequency: number,
  speed: number,
): GaitAdjustment[] {
  const adjustments: GaitAdjustment[] = [];
  const rounded = (value: number): number => Number(value.toPrecision(3));
  const note = (
    kind: GaitAdjustment['kind'],
    from: number,
    to: number,
    trivial: number,
    change: string,
    unit = '',
  ): void => {
    if (!(from > 0 && Math.abs(to - from) > trivial * from)) return;
    adjustments.push({
      kind,
      from,
      to,
      message: `To fit the legs, ${change} from ${rounded(from)} to ${rounded(to)}${unit}.`,
    });
  };
  const { legLength } = controlRig.character;
  // Where the user has set no pace, the hips, the speed and the frequency are simply those that suit the legs.
  if (settings.speed || settings.frequency || settings.stride || settings.turn)
    note('body-height', legLength, legLength - fit.lowering, TRIVIAL.height, 'the hips were lowered');
  if (settings.speed || settings.turn)
    note('frequency', plan.frequency, frequency, TRIVIAL.given, 'the frequency was raised', ' Hz');
  if (settings.frequency) note('speed', plan.speed, speed, TRIVIAL.given, 'the speed was lowered');
  if (settings.bob && !shape.vault && controlRig.trunk.crouch > 0)
    note('bob', plan.bob, plan.bob * fit.bobScale, TRIVIAL.given, 'the bob was cut');
  if (settings.pitch && controlRig.trunk.canPitch)
    note(
      'pitch',
      toDegrees(plan.pitch),
      toDegrees(plan.pitch) * fit.bobScale,
      TRIVIAL.given,
      'the pitch was cut',
      '°',
    );
  if (settings.clearance)
    note('clearance', plan.clearance, plan.clearance * fit.clearance, TRIVIAL.given, 'the clearance was cut');
  const { hover } = plan;
  if (hover !== 0) {
    const [state, side] = hover > 0 ? ['at full stretch', 'above'] : ['folded shut', 'below'];
    adjustments.push({
      kind: 'body-height',
      from: legLength,
      to: legLength - hover,
      message: `The legs rest ${state} and no joint moves the body, so the feet walk ${rounded(Math.abs(hover))} units ${side} the ground.`,
      hint: `Place the model that much ${hover > 0 ? 'lower' : 'higher'} in the game, or give its body a translation joint along y.`,
    });
  }
  return adjustments;
}

/** A bob or a pitch that the user asked for and the rig cannot make. The defaults are dropped without a word. */
export function describeIgnored(controlRig: ControlRig, { bob, pitch }: GaitSettings): GaitAdjustment[] {
  const { crouch, canPitch } = controlRig.trunk;
  const ignored = (kind: 'bob' | 'pitch', from: number, lack: string, joint: string): GaitAdjustment => ({
    kind,
    from,
    to: 0,
    message: `The body cannot ${lack}, so the ${kind} was cut from ${from} to 0.`,
    hint: cureFor(controlRig, joint),
  });
  return [
    ...(bob && !(crouch > 0)
      ? [ignored('bob', bob, 'sink', 'translation joint along y, with room below its rest value')]
      : []),
    ...(pitch && !canPitch ? [ignored('pitch', pitch, 'rock', 'rotation joint about x')] : []),
  ];
}

function cureFor({ limbs, character }: ControlRig, joint: string): string {
  if (limbs.some(({ solver }) => !solver.canShorten))
    return 'Give every leg a knee, so that it can fold under the body.';
  if (character.body < 0)
    return 'Hang all the legs from one part, or name the part that carries them in `body`.';
  return `Give the part that carries the legs a ${joint}.`;
}
