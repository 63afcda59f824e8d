import { touchDownsIn, type TouchDown } from '../../clip/contacts.js';
import { FootState } from '../../analysis/measurement.js';
import { ease, fract, LAST_PHASE, wrapDegrees } from '../../math/core.js';
import {
  sampleAt,
  type Frame,
  type GridPlacement,
  type FrameKey,
  type StageMotion,
} from '../../scene/frame.js';
import { gridAt, advanceGrid } from './grid.js';
import type { Playback, TickEvents } from './playback.js';

/** Seconds over which one motion fades into the next. */
const FADE = 0.25;
/** More than this many motions at once add cost and nothing that can be seen. */
const MOST_FADING = 6;
/** Steps to a second of a stepped loop. */
const STEP_RATE = 30;
/** Grids that agree to one part in this many, of a square or a degree, give the same picture. */
const GRID_PARTS = 200;

interface Playing {
  motion: StageMotion;
  aim: number;
  /** Its phase less that of the newest motion. */
  phaseOffset: number;
  /** Seconds since it came in. */
  age: number;
}

/** Plays a cycle: the phase, the grid that follows it, and the cross-fade from one motion to the next. */
export class CyclePlayback implements Playback {
  readonly kind = 'cycle';
  phase = 0;
  /** Oldest first. */
  private playing: Playing[] = [];
  private grid: GridPlacement = { along: 0, across: 0, angle: 0, distance: 0 };

  get duration(): number {
    return this.motion?.clip.duration ?? 0;
  }

  private get motion(): StageMotion | undefined {
    return this.playing.at(-1)?.motion;
  }

  touchDowns(): TouchDown[] {
    return touchDownsIn(this.motion?.measurement.legs.map(({ contacts }) => contacts) ?? []);
  }

  isDown(leg: number): boolean {
    const states = this.motion?.measurement.legs[leg]?.states;
    return !!states && states[sampleAt(this.motion!, this.phase)] !== FootState.swing;
  }

  /** Shows `motion` at once, at the present phase. */
  cutTo(motion: StageMotion, aim: number): void {
    this.playing = [{ motion, aim, phaseOffset: 0, age: FADE }];
    this.seek(this.phase);
  }

  /** Fades `motion` in while the grid runs on unbroken. `phaseShift` lines its feet up with the last one's. */
  fadeTo(motion: StageMotion, aim: number, phaseShift = 0): void {
    for (const older of this.playing) older.phaseOffset -= phaseShift;
    this.phase = fract(this.phase + phaseShift);
    this.playing = [...this.playing.slice(1 - MOST_FADING), { motion, aim, phaseOffset: 0, age: 0 }];
  }

  clear(): void {
    this.playing = [];
  }

  /** After a seek the picture depends on the phase alone, whatever came before. */
  seek(phase: number): void {
    this.phase = phase;
    this.playing = this.playing.slice(-1);
    const [current] = this.playing;
    if (current) this.grid = gridAt(current.motion, current.aim, phase);
  }

  /** Ends any fade, as a paused picture must show the motion that was judged. */
  settle(): void {
    if (this.playing.length > 1) this.seek(this.phase);
  }

  advance(seconds: number, rate: number, range?: readonly [from: number, to: number]): TickEvents {
    if (!this.motion) return { steps: [], looped: false };
    for (const entry of this.playing) entry.age += seconds;
    this.playing = this.playing.slice(
      Math.max(
        0,
        this.playing.findLastIndex(({ age }) => age >= FADE),
      ),
    );

    const { duration } = this;
    const loops = duration > 0 ? (seconds * rate) / duration : 0;
    const length = range ? fract(range[1] - range[0]) || 1 : 1;
    const reached = fract(this.phase - (range?.[0] ?? 0)) + loops;
    if (range && length < 1 && (reached > length || reached < 0)) {
      const wasInside = reached - loops <= length;
      const overshoot = wasInside ? length * fract(reached / length) : 0;
      this.seek(fract(range[0] + overshoot));
      return { steps: [], looped: wasInside };
    }
    const { layers, aim } = this.describe();
    for (const { motion, weight } of layers) advanceGrid(this.grid, motion, aim, loops * weight);
    const from = this.phase;
    const end = from + loops;
    this.phase = fract(end);
    const touchDowns = this.touchDowns();
    const passed = [
      ...touchDowns.filter(({ phase }) => phase > from && phase <= end),
      ...touchDowns.filter(({ phase }) => phase <= from && phase <= end - 1),
    ];
    return { steps: passed.map(({ leg }) => leg), looped: loops !== 0 && Math.floor(end) !== 0 };
  }

  /** Rounds the phase down to a step. A turn or a fade differs from loop to loop, and so is not stepped. */
  describeStep(
    rate: number,
    fullSize: FrameKey['fullSize'],
  ): Pick<Frame, 'layers' | 'aim' | 'grid' | 'cacheKey'> | undefined {
    if (this.playing.length !== 1) return undefined;
    const [{ motion, aim }] = this.playing;
    const count = Math.round((STEP_RATE * motion.clip.duration) / Math.abs(rate));
    if (motion.measurement.belt.turn !== 0 || !(count > 1 && count < Infinity)) return undefined;
    const index = Math.min(Math.floor(this.phase * count), count - 1);
    const grid = { ...this.grid };
    advanceGrid(grid, motion, aim, -this.phase);
    const gridStart = [grid.along, grid.across, grid.distance].map(
      (fraction) => Math.round(fraction * GRID_PARTS) % GRID_PARTS,
    );
    gridStart.push(Math.round(grid.angle * GRID_PARTS));
    advanceGrid(grid, motion, aim, index / count);
    return {
      layers: [{ motion, phase: index / count, weight: 1 }],
      aim,
      grid,
      cacheKey: { index, count, gridStart, fullSize },
    };
  }

  /** This moment's part of a frame. There are no layers until a motion is given. */
  describe(): Pick<Frame, 'layers' | 'aim' | 'grid'> {
    const layers: Frame['layers'] = [];
    let aim = 0;
    for (const { motion, phaseOffset, age, aim: ownAim } of this.playing) {
      const weight = layers.length === 0 ? 1 : ease(age / FADE);
      for (const older of layers) older.weight *= 1 - weight;
      layers.push({
        motion,
        phase: phaseOffset === 0 ? Math.min(this.phase, LAST_PHASE) : fract(this.phase + phaseOffset),
        weight,
      });
      aim += wrapDegrees(ownAim - aim) * weight;
    }
    return { layers, aim, grid: { ...this.grid } };
  }
}
