// Words the changes that fitting made to a gait.
import { vec3 } from 'gl-matrix';
import type { ControlRig } from './control-rig.js';
import { NEGLIGIBLE_MISS } from './fit.js';
import type { GaitAdjustment, GaitSettings } from './settings.js';
import type { GaitFit, Stride } from './stride.js';

/** What fitting changed. */
export function describeFit(
  { controlRig: controlRig, plan, centrings }: Stride,
  fit: GaitFit,
  frequency: number,
  speed: number,
): GaitAdjustment[] {
  const adjustments: GaitAdjustment[] = [];
  const note = (kind: GaitAdjustment['kind'], from: number, to: number, change: string, unit = ''): void => {
    const [before, after] = [from, to].map((value) => Number(value.toPrecision(3)));
    if (before !== after)
      adjustments.push({ kind, from, to, message: `${change} from ${before} to ${after}${unit}.` });
  };
  const centring = centrings.reduce((most, offset) => Math.max(most, vec3.length(offset)), 0);
  const { legLength } = controlRig.character;
  if (centring > NEGLIGIBLE_MISS * legLength) {
    note(
      'stance-centre',
      0,
      centring,
      'To fit the legs, the feet were moved towards the hips, an offset',
      ' units',
    );
  }
  note('body-height', legLength, legLength - fit.lowering, 'To fit the legs, the hips were lowered');
  // At zero speed there is no default frequency to compare with.
  if (plan.frequency > 0)
    note('frequency', plan.frequency, frequency, 'To fit the legs, the frequency was raised', ' Hz');
  note('speed', plan.speed, speed, 'To fit the legs at this frequency, the speed was lowered');
  if (controlRig.trunk.crouch > 0)
    note(
      'bob',
      plan.bob,
      plan.bob * fit.bobScale,
      'To fit the legs, the bob (and the pitch with it) was cut',
    );
  note('clearance', plan.clearance, plan.clearance * fit.clearance, 'To fit the legs, the clearance was cut');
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
