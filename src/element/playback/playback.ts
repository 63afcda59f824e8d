/** What playing a cycle and playing a reactive run have in common. */
import type { TouchDown } from '../../clip/contacts.js';
import type { CourseFrame, Moment } from '../../scene/course.js';
import type { DrawnSize, Frame } from '../../scene/frame.js';

/** The part of a frame that time decides. */
export type FrameTime =
  Pick<Frame, 'layers' | 'aim' | 'grid' | 'cacheKey'> | Pick<CourseFrame, 'course' | 'moment' | 'isSteered'>;

/** What happened while time ran: indices of the legs that touched down, in order, and whether it looped. */
export interface TickEvents {
  steps: number[];
  looped: boolean;
}

/** It wraps if it starts after it ends. */
export type PhaseRange = readonly [from: number, to: number];

/** A timeline of `duration` seconds, and the playhead's place on it. */
export interface Timeline {
  readonly duration: number;
  /** Seconds from the start of the motion to phase 0. Only a run's timeline moves on from 0. */
  readonly start: number;
  /** From 0 to 1. A seek sets it exactly, as the element's `phase` must read back what it was given. */
  readonly phase: number;
  /** Those on the timeline, earliest first. */
  touchDowns(): TouchDown[];
  isDown(leg: number): boolean;
}

export interface Playback extends Timeline {
  /** Set while the pose at the playhead is being fetched. It never rejects. */
  readonly work?: Promise<void>;
  seek(phase: number): void;
  /** Lets `seconds` pass at `rate`. Only a cycle can be held within a `range` of phases. */
  advance(seconds: number, rate: number, range?: PhaseRange): TickEvents;
  /** Undefined until there is a pose to show. */
  describe(isSteered: boolean): FrameTime | undefined;
  /** As `describe`, in even steps whose pictures can be cached. Undefined unless the motion repeats. */
  describeStep?(rate: number, fullSize: DrawnSize): FrameTime | undefined;
}

/** Seconds since the start of a run; `up` is infinite while the foot is still down. */
export type StanceInterval = [down: number, up: number];

/** A run's timeline is a window that rolls on with the latest time reached. */
export interface RunTimeline extends Timeline {
  readonly kind: 'run';
  /** Per leg, oldest first. */
  readonly stances: readonly (readonly StanceInterval[])[];
  readonly moment: Moment | undefined;
}

/** What the controls may read of a playback. */
export type PlaybackState = (Timeline & { readonly kind: 'cycle' }) | RunTimeline;
