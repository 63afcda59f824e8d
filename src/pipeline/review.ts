import { isLocomotion } from '../analysis/choose-clip.js';
import { judgeClip } from '../analysis/judge.js';
import { measureClip } from '../analysis/measure.js';
import type { Measurement } from '../analysis/measurement.js';
import { describeRig, type ClipReport, type FileReport } from '../analysis/report.js';
import type { Anatomy } from '../anatomy/anatomy.js';
import type { MotionSettings } from '../options/table.js';
import type { Rig } from '../rig/rig.js';
import { chooseMotion, clipMotion, profileOf, type Motion } from './motion.js';
import { anatomyOf, type Walker } from './open.js';

export interface Review {
  measurement: Measurement;
  report: ClipReport;
}

/** The one path to a verdict, for the element and the command line alike. */
export function reviewMotion(rig: Rig, anatomy: Anatomy, motion: Motion, settings: MotionSettings): Review {
  const { clip, declared, generated } = motion;
  const profile = profileOf(rig, settings);
  const measurement = measureClip(rig, anatomy, clip, declared);
  const options = { profile, ignore: settings.ignore ?? [], declared, generated };
  return { measurement, report: judgeClip(rig, anatomy, clip, measurement, options) };
}

export function reportOn(walker: Walker, anatomy: Anatomy, clips: ClipReport[]): FileReport {
  return { source: walker.source, rig: describeRig(walker.rig, anatomy), clips };
}

/** Judges the motion that the settings ask for, or else every locomotion clip. */
export function checkWalker(walker: Walker, settings: MotionSettings): FileReport {
  const { rig } = walker;
  const anatomy = anatomyOf(walker, settings);
  const isChosen = [settings.gait, settings.clip, settings.heading, settings.aim].some(
    (value) => value !== undefined,
  );
  const motions = isChosen
    ? [chooseMotion(rig, anatomy, settings)]
    : rig.clips.filter((clip) => isLocomotion(rig, anatomy, clip)).map((clip) => clipMotion(clip, settings));
  const clips = motions.map((motion) => reviewMotion(rig, anatomy, motion, settings).report);
  return reportOn(walker, anatomy, clips);
}
