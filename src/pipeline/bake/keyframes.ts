// Writes takes as keyframes: as few as still give each its verdict when the file is read back.
import type { ClipReport } from '../../analysis/report.js';
import type { Fit } from '../../formats/write/keyframes/key-take.js';
import { isOnce, type Take } from '../../formats/write/take.js';
import type { Walker } from '../open.js';
import { isWorse, judgeWritten } from './read-back.js';
import { toleranceFor } from './tolerance.js';
import type { WriteJob, Written } from './job.js';

/** `open` gives the model with the file's animations. */
type Encode = (takes: Take[], fits: Fit[], notes: string[]) => { bytes: Uint8Array; open(): Promise<Walker> };

/** From the fewest keys to the closest fit. `slack` multiplies the tolerance of `toleranceFor`. */
const FITS = [
  { frames: 12, slack: 4 },
  { frames: 30, slack: 3 },
  { frames: 60, slack: 1.5 },
  { frames: 96, slack: 0.5 },
];
/** Of a stride: the slide that sparse keys may add. */
const ADDED_SLIDE = 0.01;
/** The fraction by which they may change the speed. */
const SPEED_CHANGE = 0.008;

export async function writeKeyframes(job: WriteJob, path: string, encode: Encode): Promise<Written> {
  const { character, plans, options, notes } = job;
  const tolerances = plans.map(({ review }) => toleranceFor(character, review.measurement));
  const fitsAt = (levels: number[]): Fit[] =>
    levels.map((level, index) => ({
      frames: FITS[level].frames,
      tolerance: (joint) => {
        const toleranceAt = tolerances[index](joint);
        return (phase) => FITS[level].slack * toleranceAt(phase);
      },
    }));

  // It is one cycle that is judged. A take that repeats is never keyed over its source, and nor is its trial.
  const trials = plans.map(({ take }) =>
    isOnce(take) ? take : { ...take, cycles: 1, start: 0, source: undefined },
  );
  const tried = plans.map((): ClipReport[] => []);
  let open = [...plans.keys()];
  for (let level = 0; level < FITS.length && open.length > 0; level++) {
    options.onProgress?.('Fitting keys', level / FITS.length);
    const levels = plans.map((_, index) => (open.includes(index) ? level : tried[index].length - 1));
    const written = await encode(trials, fitsAt(levels), []).open();
    open = open.filter((index) => {
      tried[index].push(judgeWritten(written, plans[index]));
      return isSpoilt(tried[index][level], plans[index].review.report);
    });
  }
  // What the closest fit does not cure is no reason for more keys.
  const levels = tried.map((reports, index) =>
    open.includes(index)
      ? reports.findIndex((report) => !isSpoilt(report, reports.at(-1)!))
      : reports.length - 1,
  );
  const takes = plans.map(({ take }) => take);
  const { bytes } = encode(takes, fitsAt(levels), notes);
  return { files: [{ path, bytes }], reports: levels.map((level, index) => tried[index][level]) };
}

function isSpoilt(written: ClipReport, meant: ClipReport): boolean {
  const [speed, meantSpeed] = [written.speed ?? 0, meant.speed ?? 0];
  return isWorse(written, meant, ADDED_SLIDE) || Math.abs(speed - meantSpeed) > SPEED_CHANGE * meantSpeed;
}
