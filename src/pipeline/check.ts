import type { FileReport } from '../analysis/report.js';
import type { MotionSettings } from '../options/table.js';
import { describeError } from '../rig/errors.js';
import { withBorrowedClips } from './borrow-clips.js';
import { chooseMotion, clipMotion, withRepairs } from './motion.js';
import { characterOf, type Walker } from './open.js';
import { reportOn, reviewMotion } from './review.js';
import { walksOf } from './walks.js';

/** Judges the motion that the settings ask for, or else every locomotion clip. A bad file gives an `error` entry. */
export async function checkModel(
  source: string,
  open: () => Promise<Walker>,
  settings: MotionSettings,
): Promise<FileReport> {
  try {
    const walker = await withBorrowedClips(await open(), settings);
    const character = characterOf(walker, settings);
    const isChosen = [settings.gait, settings.clip, settings.clipRange, settings.heading, settings.aim].some(
      (value) => value !== undefined,
    );
    const motions = isChosen
      ? [await chooseMotion(character, settings)]
      : await Promise.all(
          walksOf(character).map((part) => withRepairs(character, clipMotion(part, settings), settings)),
        );
    const clips = motions.map((motion) => reviewMotion(character, motion, settings).report);
    return reportOn(walker, character, clips);
  } catch (error) {
    return { source, error: describeError(error) };
  }
}
