import type { Measurement } from '../analysis/measurement.js';
import type { FileReport } from '../analysis/report.js';
import { gaitsFor } from '../gait/table.js';
import type { MotionSettings } from '../options/table.js';
import { fract } from '../math/core.js';
import type { StageCourse } from '../stage/course/moment.js';
import type { StageModel, StageMotion } from '../stage/frame.js';
import { callerJointsOf, type CallerJoint } from './caller-joints.js';
import { chooseMotion, defaultClip, usualSpeedOf } from './motion.js';
import { checkNames } from './names.js';
import { characterOf, type Walker } from './open.js';
import { reportOn, reviewMotion } from './review.js';
import { stageModelOf, stageMotionOf } from './staging.js';

const STAND_IN_NOTICE = 'No meshes were found, so this is a stand-in.';

/** All that an element needs to show one walker under one set of settings. */
export interface Solution {
  model: StageModel;
  motion: StageMotion;
  /** Set for a reactive walker, whose `motion` only stands still. */
  course?: StageCourse;
  /** Its `clips` hold just the motion shown. */
  report: FileReport;
  /** The row of the gait table, or `reactive`, when the motion is generated. */
  gait: string | undefined;
  /** The names of the rig's clips. */
  clips: string[];
  /** The gaits that fit this rig. */
  gaits: string[];
  /** Units per second at which a generated gait goes forward when left to itself, for steering; else 0. */
  usualSpeed: number;
  /** True when the rig has no clip to play, so that it walks a gait even when none is named. */
  isGaitByDefault: boolean;
  /** Set for a directional clip: the phase at which its first leg is in mid-stance, to line clips up by. */
  footPhase: number | undefined;
  callerJoints: CallerJoint[];
  notices: string[];
}

export async function solve(walker: Walker, given: MotionSettings, playing?: string): Promise<Solution> {
  const { rig } = walker;
  const { settings, problems } = checkNames(given);
  const anatomy = characterOf(walker, settings);
  const motion = chooseMotion(anatomy, settings, playing);
  const { measurement, report } = reviewMotion(anatomy, motion, settings);
  const model = await stageModelOf(walker, anatomy);
  const legCount = anatomy.legs.length;
  const notices = [
    ...problems,
    anatomy.unsupportedReason ?? motion.notice,
    rig.meshes.length > 0 ? undefined : STAND_IN_NOTICE,
    ...walker.warnings,
  ];
  return {
    model,
    motion: stageMotionOf(rig, model, anatomy, motion.clip, measurement),
    report: reportOn(walker, anatomy, [report]),
    gait: settings.gait === 'reactive' ? settings.gait : motion.generated?.gait,
    clips: rig.clips.map(({ name }) => name),
    gaits: legCount > 0 ? [...gaitsFor(legCount).map(({ name }) => name), 'reactive'] : [],
    usualSpeed: motion.generated ? usualSpeedOf(anatomy, settings) : 0,
    isGaitByDefault: !defaultClip(anatomy),
    footPhase: motion.isDirectional ? midStanceOf(measurement) : undefined,
    callerJoints: callerJointsOf(rig, motion.clip),
    notices: notices.filter((notice) => notice !== undefined),
  };
}

function midStanceOf({ legs }: Measurement): number {
  const [down, up] = legs[0]?.contacts[0] ?? [0, 0];
  return fract(down + fract(up - down) / 2);
}
