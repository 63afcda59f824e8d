import type { TargetMiss } from '../../gait/settings.js';
import { significant } from '../report.js';
import { percent, type Check } from './check.js';

const CURES: Record<TargetMiss['cause'], string> = {
  reach:
    'The target is out of reach. Lower `speed`, raise `frequency`, or bend the leg more in the rest pose.',
  'joint-limit': 'A joint reaches the end of its range. Widen the range, or lower `speed` or `clearance`.',
  'no-knee': 'The leg is one rigid part. Give it a knee, so that it can fold.',
  'no-sideways-joint':
    'No joint moves the leg sideways. Give the hip a second axis, or set `heading` and `turn` to 0.',
};

export const checkMisses: Check = ({ character, limits, generated }) =>
  (generated?.misses ?? [])
    .map(({ leg, phase, distance, cause }) => {
      const value = distance / character.legLength;
      const message = `Foot ${character.legs[leg].name} falls ${significant(distance, 2)} units short of its target, ${percent(value)} of the leg length.`;
      return { leg, phase, value, limit: limits.miss, message, hint: CURES[cause], kind: cause };
    })
    .filter(({ value, limit }) => value > limit);

export const checkAdjustments: Check = ({ generated }) =>
  (generated?.adjustments ?? []).map(({ kind, from, to, message, hint }) => ({
    phase: 0,
    value: to,
    limit: from,
    message,
    hint,
    kind,
  }));
