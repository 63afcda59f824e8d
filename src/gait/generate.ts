import { quat } from 'gl-matrix';
import { withStandingKeys, type Character } from '../character/character.js';
import { closeLoop, newSampledClip, tracksOf, writeFrame } from '../clip/sampled-clip.js';
import { describeFit, describeIgnored } from './adjustments.js';
import { createControlRig } from './control-rig.js';
import { Fitter, NEGLIGIBLE_MISS } from './fit.js';
import { planGait } from './plan.js';
import { KEYS } from './rhythm.js';
import type { GaitSettings, GeneratedGait, TargetMiss } from './settings.js';
import { Spacing } from './spacing.js';
import { Stride } from './stride.js';
import { resolveGait } from './table.js';

/** One stride of a gait on a rig, in place. Throws `no-legs` or `unfit-gait`. */
export function generateGait(character: Character, settings: GaitSettings): GeneratedGait {
  const gait = resolveGait(settings.gait, character.legs.length, settings.profile);
  const controlRig = createControlRig(character, settings);
  const { limbs, pose, trunk, upperBody } = controlRig;
  const plan = planGait(controlRig, gait, settings);
  const spacing = new Spacing(controlRig, plan);
  const unfitted = settings.frequency || Math.max(plan.frequency, plan.slowest, spacing.leastFrequency);
  const stride = new Stride(controlRig, plan, spacing, unfitted);
  // A stride is shortened by raising the frequency or else by going slower; the user may have fixed both.
  const slowsDown = !!settings.frequency && settings.speed === undefined && plan.turn === 0;
  const fitter = new Fitter(stride, !settings.frequency || slowsDown);

  const controls = [...trunk.controls, ...upperBody.controls];
  const channels = [
    ...controls.map(({ channel }) => channel),
    ...limbs.flatMap(({ solver }) => solver.channels),
  ];
  const rotated = channels.flatMap(({ kind, target }) => (kind === 'rotation' ? [target] : []));
  const sampled = newSampledClip(pose.skeleton, channels, KEYS, 1 / unfitted);
  const worst = limbs.map((_, leg): TargetMiss => ({ leg, phase: 0, distance: 0, cause: 'reach' }));
  const fit = fitter.run((key) => {
    limbs.forEach(({ solver }, leg) => {
      solver.write(pose);
      const { miss, retraction, cause } = solver.result;
      if (key === 0 || miss + retraction > worst[leg].distance) {
        worst[leg] = { leg, phase: key / KEYS, distance: miss + retraction, cause };
      }
    });
    upperBody.animate(pose, trunk, plan, stride.bodyOffset, stride.fit.bobScale, key);
    for (const node of rotated) quat.normalize(pose.rotations[node], pose.rotations[node]);
    writeFrame(sampled, key, pose);
  });

  const speed = slowsDown ? plan.speed * fit.stride : plan.speed;
  const frequency = slowsDown ? unfitted : unfitted / fit.stride;
  const { heading, turn, touchDowns, duty } = plan;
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
    used: {
      speed,
      frequency,
      stride: speed / frequency,
      duty,
      clearance: plan.clearance,
      ...(trunk.crouch > 0 && { bob: plan.bob }),
      ...(trunk.canPitch && { pitch: (plan.pitch * 180) / Math.PI }),
      toeRoll: limbs[0].toeRoll,
      legLength: plan.legLength,
    },
    adjustments: [...describeFit(stride, fit, frequency, speed), ...describeIgnored(controlRig, settings)],
    misses: worst.filter(({ distance }) => distance > 3 * NEGLIGIBLE_MISS * character.legLength),
  };
}
