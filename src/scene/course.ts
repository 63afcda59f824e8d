/** What the stage is given to draw a reactive walker on its terrain, all of it plain data. */
import type { Terrain } from '../terrain/terrain.js';
import type { FrameBase, StageModel, StageMotion } from './frame.js';

/** Where each value lies in one foot's slice of `Moment.feet`. They are those of a `FootStatus`. */
export const FOOT = {
  planted: 0,
  position: 1,
  normal: 4,
  home: 7,
  rayStart: 10,
  rayEnd: 13,
  size: 16,
} as const;

/**
 * The same for `Moment.focus`, all smoothed: the walker's middle, up and right, half its height on the y axis,
 * and 1 while a riser or a wall is ahead of it, else 0.
 */
export const FOCUS = { centre: 0, up: 3, right: 6, halfHeight: 9, climbing: 10, size: 11 } as const;

/** A reactive walker at one time, in terrain space and rig units. */
export interface Moment {
  /** Seconds since the start. */
  time: number;
  /** A matrix per node. */
  world: Float32Array;
  feet: Float32Array;
  focus: Float32Array;
  threshold: number;
  /** Milliseconds that one step of the simulation takes. */
  updateMs: number;
}

/** What stays the same throughout a run. Lengths are rig units. */
export interface StageCourse extends Pick<StageMotion, 'legLength' | 'bones' | 'legNodes'> {
  terrain: Terrain;
  /** Of the walker's bounding sphere. */
  radius: number;
  /** How far it reaches above the point that the camera follows. */
  headroom: number;
  soleRadii: number[];
}

/** Everything that decides one picture of a reactive walker. */
export interface CourseFrame<Model = StageModel, Course = StageCourse> extends FrameBase<Model> {
  course: Course;
  moment: Moment;
  /** Keeps the walker upright on screen, rather than the world, so that steering stays the same way round. */
  isSteered: boolean;
}
