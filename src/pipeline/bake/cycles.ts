import type { Measurement } from '../../analysis/measurement.js';
import { netTurnOf } from '../../analysis/root-motion.js';
import type { Character } from '../../character/character.js';
import { quote } from '../../formats/problems.js';
import { wrapDegrees } from '../../math/core.js';
import type { Clip } from '../../rig/clip.js';
import { WalkerError } from '../../rig/errors.js';
import type { CheckedBakeOptions } from './options.js';

/** Refuses to repeat a clip whose next cycle could not begin where the last one ends. */
export function checkCycles(
  character: Character,
  clip: Clip,
  { rootMotion, locomotion }: Measurement,
  { cycles, format }: CheckedBakeOptions,
): void {
  if (cycles === 1) return;
  // Whole turns end where they began.
  const turn = Math.round(wrapDegrees(netTurnOf(character, clip, rootMotion || locomotion)));
  const fault = clip.isRecording
    ? 'it is a recording. Record a longer run'
    : turn !== 0
      ? `it turns the body ${Math.abs(turn)}°, and turns do not add up. Bake one cycle, or a gait with a turn`
      : rootMotion &&
        format === 'rig-json' &&
        'it travels, and joints have limits. Bake one cycle, or bake it to .glb';
  if (fault)
    throw new WalkerError('unsupported', `The clip ${quote(clip.name)} cannot be repeated: ${fault}.`);
}
