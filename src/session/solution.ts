/** What the solver answers: all that an element needs to show one walker under one set of settings. */
import type { FileReport } from '../analysis/report.js';
import type { CallerJoint } from '../pipeline/caller-joints.js';
import type { TimeRange } from '../rig/clip.js';
import type { StageCourse } from '../scene/course.js';
import type { StageLegs, StageModel, StageMotion } from '../scene/frame.js';

export interface SolutionBase {
  model: StageModel;
  /** Its `clips` hold just the motion shown. */
  report: FileReport;
  /** The names of the rig's clips. */
  clips: string[];
  /** The gaits that fit this rig. */
  gaits: string[];
  /** True when the rig has no clip to play, so that it walks a gait even when none is named. */
  isGaitByDefault: boolean;
  /** For a clip that holds several actions: all of it, then each walk in it. */
  parts: { clip: string; range: TimeRange }[];
  notices: string[];
}

interface MotionSummary {
  name: string;
  /** Seconds that the timeline spans: one cycle, or the history that a run keeps. */
  duration: number;
  /** Frames a second. */
  fps: number;
  /** The row of the gait table, or `reactive`, when the motion is generated. */
  gait: string | undefined;
  /** Units per second at which a generated motion goes forward by default, for steering; else 0. */
  usualSpeed: number;
  /** Milliseconds that the solve took. */
  solveMs: number;
}

/** A clip or a generated gait, which loops on the treadmill. */
export interface CycleSolution extends SolutionBase, MotionSummary {
  kind: 'cycle';
  motion: StageMotion;
  legs: StageLegs;
  /** True for a clip that was chosen by its heading. */
  isDirectional: boolean;
  callerJoints: CallerJoint[];
  /** Set when `fix` has changed the clip: the clip as it was. */
  original: Ghost | undefined;
}

/** A second version of a cycle, drawn with it. */
export interface Ghost {
  /** Absent when it is the walker's own. */
  model?: StageModel;
  motion: StageMotion;
  report: FileReport;
  /** For the original of a mended clip: the part of it, in phases, that the mended one keeps. */
  kept?: { start: number; span: number };
}

/** A reactive walker on a terrain. Its poses are asked for one time after another. */
export interface RunSolution extends SolutionBase, MotionSummary {
  kind: 'run';
  course: StageCourse;
}

export type Solution = CycleSolution | RunSolution;
