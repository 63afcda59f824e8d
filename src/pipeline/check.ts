import type { ClipReport, FileReport } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { settingsFor, type Plan } from '../options/plan.js';
import type { MotionSettings } from '../options/table.js';
import { describeError } from '../rig/errors.js';
import { withBorrowedClips } from './borrow-clips.js';
import { chooseMotion, clipMotion, withRepairs } from './motion.js';
import { characterOf, type Walker } from './open.js';
import { plannedWalks, settingsOfChosen } from './planned.js';
import { reportOn, reviewMotion } from './review.js';

/** Judges the motion that the plan asks for, or else every locomotion clip. A bad file gives an `error` entry. */
export async function checkModel(
  source: string,
  open: () => Promise<Walker>,
  plan: Plan,
): Promise<FileReport> {
  try {
    const walker = await withBorrowedClips(await open(), plan.settings);
    const character = characterOf(walker, plan.settings);
    const { clips, skipped } = await (picksMotion(plan.settings) ? judgeChosen : judgeWalks)(character, plan);
    return {
      ...reportOn(walker, character, clips),
      ...(skipped.length > 0 && { skippedClips: skipped }),
      ...(!!plan.clips?.length && { clipNames: walker.rig.clips.map(({ name }) => name) }),
    };
  } catch (error) {
    return { source, error: describeError(error) };
  }
}

export function picksMotion({ gait, clip, clipRange, heading, aim }: MotionSettings): boolean {
  return [gait, clip, clipRange, heading, aim].some((value) => value !== undefined);
}

interface Judged {
  clips: ClipReport[];
  skipped: string[];
}

async function judgeChosen(character: Character, plan: Plan): Promise<Judged> {
  const settings = await settingsOfChosen(character, plan);
  const motion = await chooseMotion(character, settings);
  return { clips: [reviewMotion(character, motion, settings).report], skipped: [] };
}

async function judgeWalks(character: Character, plan: Plan): Promise<Judged> {
  const { parts, skipped } = plannedWalks(character, plan);
  const clips: ClipReport[] = [];
  for (const part of parts) {
    const settings = settingsFor(plan, part.whole.name);
    const motion = await withRepairs(character, clipMotion(part, settings), settings);
    clips.push(reviewMotion(character, motion, settings).report);
  }
  return { clips, skipped };
}
