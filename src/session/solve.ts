import type { Measurement } from '../analysis/measurement.js';
import { rounded } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { evenFrameRate, frameRateOf } from '../clip/frame-rate.js';
import { gaitsFor } from '../gait/table.js';
import type { MotionSettings } from '../options/table.js';
import { callerJointsOf } from '../pipeline/caller-joints.js';
import { chooseMotion, defaultClip, usualSpeedOf } from '../pipeline/motion.js';
import type { SelectedClip } from '../pipeline/selected-clip.js';
import { checkNames } from '../pipeline/names.js';
import { characterOf, type Walker } from '../pipeline/open.js';
import { reportOn, reviewMotion } from '../pipeline/review.js';
import { partsOf } from '../pipeline/walks.js';
import type { Clip, TimeRange } from '../rig/clip.js';
import type { CycleSolution, SolutionBase } from './solution.js';
import { stageLegsOf, stageModelOf, stageMotionOf } from './staging.js';

const STAND_IN_NOTICE = 'No meshes were found, so this is a stand-in.';

/** A walker under one set of settings, selected and judged. */
export interface Examined {
  base: SolutionBase;
  settings: MotionSettings;
  character: Character;
  motion: SelectedClip;
  measurement: Measurement;
}

/** The first step of a solve, for a cycle and a run alike. `playing` names the clip now on screen. */
export async function examine(walker: Walker, given: MotionSettings, playing?: string): Promise<Examined> {
  const { rig } = walker;
  const { settings, problems } = checkNames(given);
  const character = characterOf(walker, settings);
  const motion = await chooseMotion(character, settings, playing);
  const { measurement, report } = reviewMotion(character, motion, settings);
  const model = await stageModelOf(walker, character);
  const legCount = character.legs.length;
  const notices = [
    ...problems,
    motion.notice,
    ...character.notes,
    rig.meshes.length > 0 ? undefined : STAND_IN_NOTICE,
    ...walker.warnings,
  ];
  const base = {
    model,
    report: reportOn(walker, character, [report]),
    clips: rig.clips.map(({ name }) => name),
    gaits: legCount > 0 ? [...gaitsFor(legCount).map(({ name }) => name), 'auto', 'reactive'] : [],
    isGaitByDefault: !defaultClip(character),
    // Searching every clip would hold up the first picture.
    parts: [...new Set([defaultClip(character), motion.whole])].flatMap((clip) =>
      clip ? rangesOf(character, clip) : [],
    ),
    notices: notices.filter((notice) => notice !== undefined),
  };
  return { base, settings, character, motion, measurement };
}

/** Solves a clip or a generated gait. */
export async function solve(walker: Walker, given: MotionSettings, playing?: string): Promise<CycleSolution> {
  const started = performance.now();
  const { rig } = walker;
  const { base, settings, character, motion, measurement } = await examine(walker, given, playing);
  const { clip, generated, original, fix } = motion;
  const staged = stageMotionOf(base.model, character, clip, measurement);
  return {
    ...base,
    kind: 'cycle',
    motion: staged,
    legs: stageLegsOf(character),
    name: clip.name,
    duration: clip.duration,
    fps: fpsOf(motion),
    gait: generated?.gait,
    usualSpeed: generated ? await usualSpeedOf(character, settings) : 0,
    isDirectional: motion.isDirectional ?? false,
    callerJoints: callerJointsOf(rig, clip),
    // `root-motion` alone has no ghost, since the belt holds a walker in place either way.
    original:
      original && fix?.report.mended.length
        ? (await import('./original.js')).ghostOfOriginal(
            { ...base, motion: staged },
            original,
            fix.start,
            character,
            settings,
          )
        : undefined,
    solveMs: performance.now() - started,
  };
}

/** The animator's rate, from before any cutting or mending. A gait's keys are only samples. */
function fpsOf({ clip, whole = clip, original, generated }: SelectedClip): number {
  const source = original ? (original.whole ?? original.clip) : whole;
  return (generated || source.isDerived ? undefined : frameRateOf(source)) ?? evenFrameRate(clip.duration);
}

function rangesOf(character: Character, clip: Clip): SolutionBase['parts'] {
  const walks = partsOf(character, clip).map(({ range }) => range!);
  const ranges: TimeRange[] = walks.length > 0 ? [[0, clip.duration], ...walks] : [];
  return ranges.map(([from, to]) => ({ clip: clip.name, range: [rounded(from), rounded(to)] }));
}
