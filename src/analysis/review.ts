import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { judgeClip, type JudgeOptions } from './judge.js';
import { measureClip } from './measure.js';
import type { Measurement } from './measurement.js';
import { hintAtNegating } from './negated-keys.js';
import type { ClipReport } from './report.js';

export interface Review {
  measurement: Measurement;
  report: ClipReport;
}

/** Measures a clip and judges it. Where one change of its keys might cure it, that is tried, to word the hints. */
export function reviewClip(character: Character, clip: Clip, options: JudgeOptions = {}): Review {
  const review = (version: Clip): Review => {
    const measurement = measureClip(character, version, options.declared, options.profile);
    return { measurement, report: judgeClip(character, version, measurement, options) };
  };
  const { measurement, report } = review(clip);
  if (options.generated) return { measurement, report };
  const findings = hintAtNegating(character.rig, clip, report.findings, (negated) => review(negated).report);
  return { measurement, report: { ...report, findings } };
}
