// Judges a clip as it comes out of the file that was written, where writing may have changed it.
import { slideOf } from '../../analysis/fixable.js';
import type { ClipReport, Finding } from '../../analysis/report.js';
import { clipMotion } from '../motion.js';
import { characterOf, openFile, type Walker } from '../open.js';
import { reviewMotion } from '../review.js';
import type { BakePlan } from './plan.js';

/** Opens `main` in the place of the walker's own file. `beside` come before the files that that was read with. */
export function reopen(
  { source, original }: Walker,
  main: Uint8Array,
  beside = new Map<string, Uint8Array>(),
): Promise<Walker> {
  const readSidecar = async (path: string): Promise<Uint8Array | undefined> =>
    beside.get(path) ?? original?.sidecars.get(path);
  return openFile({ name: original?.source.name ?? source, readMain: async () => main, readSidecar }, source);
}

/** The verdict that `check` gives the plan's clip in `written`, with what the plan knows of how it was made. */
export function judgeWritten(written: Walker, { take, review, settings }: BakePlan): ClipReport {
  const { range, used, fix } = review.report;
  const clip = written.rig.clips.find(({ name }) => name === take.clip.name);
  // A recording is not judged, and only its record says that it is one.
  if (!clip || take.clip.isRecording) return review.report;
  const motion = clipMotion({ clip, whole: clip }, {});
  const { report } = reviewMotion(characterOf(written, settings), motion, settings);
  const hints = new Map(review.report.findings.map(({ code, hint }) => [code, hint]));
  return {
    ...report,
    ...(range && { range }),
    ...(used && { used }),
    ...(fix && {
      findings: report.findings.map((finding) => ({
        ...finding,
        hint: hints.get(finding.code) ?? finding.hint,
      })),
      fix: { ...fix, slide: { ...fix.slide, after: slideOf(report) } },
    }),
  };
}

/** Whether writing has added a finding, or more than `slide` of a stride to the slide. */
export function isWorse(written: ClipReport, meant: ClipReport, slide: number): boolean {
  const isNew = ({ code }: Finding): boolean => !meant.findings.some((finding) => finding.code === code);
  return (slideOf(written) ?? 0) > (slideOf(meant) ?? 0) + slide || written.findings.some(isNew);
}
