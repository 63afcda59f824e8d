import { clamp, fract, LAST_PHASE, wrapDegrees } from '../../math/core.js';
import type { Frame, GridPlacement, FrameKey, StageMotion } from '../../scene/frame.js';
import { gridAt, advanceGrid } from './grid.js';

/** Seconds over which one motion fades into the next. */
const FADE = 0.25;
/** More than this many motions at once add cost and nothing that can be seen. */
const MOST_FADING = 6;
/** Steps to a second of a stepped loop. */
const STEP_RATE = 30;
/** The parts of a square, or of a degree, within which two grids give the same picture. */
const GRID_PARTS = 200;

interface Playing {
  motion: StageMotion;
  aim: number;
  /** Its phase less that of the newest motion. */
  phaseOffset: number;
  /** Seconds since it came in. */
  age: number;
}

/** What happened while time ran: indices of the legs that touched down, in order, and whether it looped. */
export interface TickEvents {
  steps: number[];
  looped: boolean;
}

/** The clock: the phase, the grid that follows it, and the fade from one motion to the next. */
export class CyclePlayback {
  phase = 0;
  /** Oldest first. */
  private playing: Playing[] = [];
  private grid: GridPlacement = { along: 0, across: 0, angle: 0, distance: 0 };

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

  /** With a `range`, it jumps back from one end of that to the other. */
  advance(seconds: number, rate: number, range?: readonly [from: number, to: number]): TickEvents {
    const newest = this.playing.at(-1);
    if (!newest) return { steps: [], looped: false };
    for (const entry of this.playing) entry.age += seconds;
    this.playing = this.playing.slice(
      Math.max(
        0,
        this.playing.findLastIndex(({ age }) => age >= FADE),
      ),
    );

    const { duration } = newest.motion.clip;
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
    this.phase = fract(from + loops);
    return {
      steps: touchDownsBetween(newest.motion, from, loops),
      looped: loops !== 0 && Math.floor(from + loops) !== 0,
    };
  }

  /** As `describe`, at the last of a loop's even steps. Nothing, while one loop will not look like the next. */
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
      const progress = layers.length === 0 ? 1 : clamp(age / FADE, 0, 1);
      const weight = progress * progress * (3 - 2 * progress);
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

const landingsByMotion = new WeakMap<StageMotion, { leg: number; down: number }[]>();

function touchDownsBetween(motion: StageMotion, from: number, loops: number): number[] {
  const landings =
    landingsByMotion.get(motion) ??
    motion.measurement.legs
      // A foot that never lifts never lands.
      .flatMap(({ contacts }, leg) =>
        contacts.filter(([down, up]) => up - down < 1).map(([down]) => ({ leg, down })),
      )
      .sort((first, second) => first.down - second.down);
  landingsByMotion.set(motion, landings);
  const end = from + loops;
  return [
    ...landings.filter(({ down }) => down > from && down <= end),
    ...landings.filter(({ down }) => down <= from && down <= end - 1),
  ].map(({ leg }) => leg);
}
