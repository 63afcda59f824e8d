import { quat } from 'gl-matrix';
import { withStandingKeys, type Character } from '../character/character.js';
import { closeLoop, newSampledClip, tracksOf, writeFrame } from '../clip/sampled-clip.js';
import { describeFit, describeIgnored, usedSettings } from './adjustments.js';
import { carriageOf } from './carriage.js';
import { createControlRig } from './control-rig.js';
import { resetChannels } from './controls.js';
import { Fitter, NEGLIGIBLE_MISS } from './fit.js';
import { clearFloor } from './floor.js';
import { planGait } from './plan.js';
import { KEYS } from './rhythm.js';
import type { GaitSettings, GeneratedGait, TargetMiss } from './settings.js';
import { gaitAtSpeed, tempoOf } from './size.js';
import { Spacing } from './spacing.js';
import { Stride } from './stride.js';
import { resolveGait, type Gait } from './table.js';
import { fitVault } from './vault.js';

/** In leg lengths: the longest stance over which a body vaults. */
const LONGEST_VAULT = 1.15;
/** When nobody has chosen the speed, a shorter stride raises the frequency by at most this factor. The rest is speed. */
const MOST_HURRY = 1.4;

/** The row of the gait table that the settings mean. Throws `no-legs` or `unfit-gait`. */
export function rowFor(character: Character, settings: GaitSettings): Gait {
  const { gait, stride = 0, frequency, legLength = character.legLength, profile } = settings;
  const rowOf = (name: string): Gait => resolveGait(name, character.legs.length, profile);
  if (gait !== 'auto') return rowOf(gait);
  // The frequency at which the cadence law walks with that stride.
  const walking = (rowOf('walk').cadence ** 2 * tempoOf(character, legLength) * stride) / legLength;
  return rowOf(gaitAtSpeed(character, settings.speed ?? stride * (frequency ?? walking), legLength));
}

/** One stride of a gait on a rig, in place. Throws `no-legs` or `unfit-gait`. */
export function generateGait(given: Character, settings: GaitSettings): GeneratedGait {
  const gait = rowFor(given, settings);
  const carriage = settings.base && carriageOf(settings.base, given);
  const character = carriage?.character ?? given;
  const cycle = { isWalk: !gait.flies, isCreature: settings.profile === 'creature' };
  const controlRig = createControlRig(character, { ...settings, cycle }, carriage);
  const { limbs, pose, trunk, upperBody } = controlRig;
  const plan = planGait(controlRig, gait, settings);
  const spacing = new Spacing(controlRig, plan);
  const vaults = plan.legStyle !== 'folding';
  const least = Math.max(
    plan.slowest,
    spacing.leastFrequency,
    vaults ? (plan.speed * plan.duty) / (LONGEST_VAULT * character.legLength) : 0,
  );

  // A stride is shortened by raising the frequency or by going slower; the user may have ruled out either.
  const mayHurry = !settings.frequency && !(settings.stride && plan.speed > 0);
  const maySlow = settings.speed === undefined && !settings.stride && plan.turn === 0;
  const unfitted = mayHurry || maySlow ? Math.max(plan.frequency, least) : plan.frequency;
  const stride = new Stride(controlRig, plan, spacing, unfitted);
  if (vaults) fitVault(stride);

  const channels = [
    ...stride.legs.flatMap((leg) => leg.channels),
    ...upperBody.channels,
    ...trunk.looseChannels,
  ];
  const sampled = newSampledClip(pose.skeleton, [...trunk.channels, ...channels], KEYS, 1 / unfitted);
  const rotated = sampled.channels.flatMap(({ kind, target }) => (kind === 'rotation' ? [target] : []));
  const worst = limbs.map((_, leg): TargetMiss => ({ leg, phase: 0, distance: 0, cause: 'reach' }));
  const fit = new Fitter(stride, mayHurry || maySlow).run((key) => {
    limbs.forEach(({ solver }, leg) => {
      const { miss, cause } = solver.result;
      if (key === 0 || miss > worst[leg].distance)
        worst[leg] = { leg, phase: key / KEYS, distance: miss, cause };
    });
    resetChannels(pose, channels);
    for (const leg of stride.legs) leg.write();
    upperBody.animate(pose, trunk, plan, stride.fit.bobScale, key);
    trunk.carryLoose(pose);
    for (const node of rotated) quat.normalize(pose.rotations[node], pose.rotations[node]);
    writeFrame(sampled, key, pose);
  });

  const needed = unfitted / fit.stride;
  const hurry = mayHurry ? Math.min(Math.sqrt(needed / plan.frequency), MOST_HURRY) : 1;
  const frequency = maySlow ? hurry * plan.frequency : needed;
  const speed = (plan.speed * frequency) / needed;
  const { heading, turn, touchDowns, duty } = plan;
  if (character.rig.joints.length === 0) clearFloor(given, sampled);
  closeLoop(sampled);
  const duration = 1 / frequency;
  const tracks = tracksOf({ ...sampled, duration });
  return {
    clip: withStandingKeys(character, { name: gait.name, duration, looping: true, autoPlay: false, tracks }),
    gait: gait.name,
    speed,
    heading,
    turn,
    touchDowns,
    duty,
    used: usedSettings(stride, fit, frequency, speed),
    adjustments: [
      ...describeFit(stride, fit, settings, frequency, speed),
      ...describeIgnored(controlRig, settings),
    ],
    misses: worst.filter(({ distance }) => distance > 3 * NEGLIGIBLE_MISS * character.legLength),
  };
}
