import { measureClip } from '../../src/analysis/measure.js';
import { reviewClip } from '../../src/analysis/review.js';
import { characterFrom } from '../../src/character/character.js';

export function measure({ rig, anatomy, clip, declared }, profile) {
  return measureClip(characterFrom(rig, anatomy), clip, declared, profile);
}

export function review(walker, profile = 'machine', ignore = []) {
  const { rig, anatomy, clip, declared, generated } = walker;
  return reviewClip(characterFrom(rig, anatomy), clip, { profile, ignore, declared, generated }).report;
}

/** The codes of a report's findings, each once. */
export function codesOf(report) {
  return [...new Set(report.findings.map((finding) => finding.code))];
}

/** The distance between two phases, the short way round. */
export function phaseDistance(first, second) {
  return Math.abs(first - second - Math.round(first - second));
}
