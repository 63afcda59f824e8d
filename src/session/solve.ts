import type { Measurement } from '../analysis/measurement.js';
import type { Anatomy } from '../anatomy/anatomy.js';
import { gaitsFor } from '../gait/table.js';
import type { MotionSettings } from '../options/table.js';
import { fract } from '../math/core.js';
import { callerJointsOf } from '../pipeline/caller-joints.js';
import { chooseMotion, defaultClip, usualSpeedOf, type SelectedClip } from '../pipeline/motion.js';
import { checkNames } from '../pipeline/names.js';
import { anatomyOf, type Walker } from '../pipeline/open.js';
import { reportOn, reviewMotion } from '../pipeline/review.js';
import type { CycleSolution, SolutionBase } from './solution.js';
import { stageModelOf, stageMotionOf } from './staging.js';

const STAND_IN_NOTICE = 'No meshes were found, so this is a stand-in.';

/** A walker under one set of settings, selected and judged. */
export interface Examined {
  base: SolutionBase;
  settings: MotionSettings;
  anatomy: Anatomy;
  motion: SelectedClip;
  measurement: Measurement;
}

/** The first step of a solve, for a cycle and a run alike. `playing` names the clip now on screen. */
export async function examine(walker: Walker, given: MotionSettings, playing?: string): Promise<Examined> {
  const { rig } = walker;
  const { settings, problems } = checkNames(given);
  const anatomy = anatomyOf(walker, settings);
  const motion = chooseMotion(rig, anatomy, settings, playing);
  const { measurement, report } = reviewMotion(rig, anatomy, motion, settings);
  const model = await stageModelOf(walker, anatomy);
  const legCount = anatomy.legs.length;
  const notices = [
    ...problems,
    anatomy.doubt ?? motion.notice,
    rig.meshes.length > 0 ? undefined : STAND_IN_NOTICE,
    ...walker.warnings,
  ];
  const base = {
    model,
    report: reportOn(walker, anatomy, [report]),
    clips: rig.clips.map(({ name }) => name),
    gaits: legCount > 0 ? [...gaitsFor(legCount).map(({ name }) => name), 'reactive'] : [],
    isGaitByDefault: !defaultClip(anatomy, rig),
    notices: notices.filter((notice) => notice !== undefined),
  };
  return { base, settings, anatomy, motion, measurement };
}

/** Solves a clip or a generated gait. */
export async function solve(walker: Walker, given: MotionSettings, playing?: string): Promise<CycleSolution> {
  const started = performance.now();
  const { rig } = walker;
  const { base, settings, anatomy, motion, measurement } = await examine(walker, given, playing);
  const { clip, generated } = motion;
  return {
    ...base,
    kind: 'cycle',
    motion: stageMotionOf(rig, base.model, anatomy, clip, measurement),
    name: clip.name,
    duration: clip.duration,
    gait: generated?.gait,
    usualSpeed: generated ? usualSpeedOf(rig, anatomy, settings) : 0,
    footPhase: motion.isDirectional ? midStanceOf(measurement) : undefined,
    callerJoints: callerJointsOf(rig, clip),
    solveMs: performance.now() - started,
  };
}

function midStanceOf({ legs }: Measurement): number {
  const [down, up] = legs[0]?.contacts[0] ?? [0, 0];
  return fract(down + fract(up - down) / 2);
}
