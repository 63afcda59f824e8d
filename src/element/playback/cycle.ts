import { touchDownsIn, type TouchDown } from '../../clip/contacts.js';
import { FootState } from '../../analysis/measurement.js';
import { fract, LAST_PHASE } from '../../math/core.js';
import {
  sampleAt,
  type Frame,
  type GridPlacement,
  type FrameKey,
  type StageMotion,
} from '../../scene/frame.js';
import { gridAt, advanceGrid } from '../../scene/grid.js';
import type { CycleSolution } from '../../session/solution.js';
import type { Transition } from '../../transition/transition.js';
import { spanOf } from './frames.js';
import type { PhaseRange, Playback, TickEvents } from './playback.js';

/** Steps to a second of a stepped loop. */
const STEP_RATE = 30;
/** Grids that agree to one part in this many, of a square or a degree, give the same picture. */
const GRID_PARTS = 200;

/** Plays a cycle: the phase, the grid that follows it, and any transition from the motions before. */
export class CyclePlayback implements Playback {
  readonly kind = 'cycle';
  readonly start = 0;
  phase = 0;
  private motion: StageMotion | undefined;
  private aim = 0;
  private transition: Transition | undefined;
  /** Set with the first motion. */
  private grid!: GridPlacement;

  get duration(): number {
    return this.motion?.clip.duration ?? 0;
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
    this.motion = motion;
    this.aim = aim;
    this.seek(this.phase);
  }

  /** Goes over to a motion of the same walker while the grid runs on unbroken. The phase may shift, unless `keepsPhase`. */
  fadeTo(Fade: typeof Transition, solution: CycleSolution, aim: number, keepsPhase = false): void {
    this.transition ??= new Fade(solution, { motion: this.motion!, phase: this.phase, aim: this.aim });
    this.phase = this.transition.add((this.motion = solution.motion), (this.aim = aim), keepsPhase);
  }

  clear(): void {
    this.motion = this.transition = undefined;
  }

  /** After a seek the picture depends on the phase alone, whatever came before. */
  seek(phase: number): void {
    this.phase = phase;
    this.transition = undefined;
    if (this.motion) this.grid = gridAt(this.motion, this.aim, phase);
  }

  /** Ends any transition, as a paused picture must show the motion that was judged. */
  settle(): void {
    if (this.transition) this.seek(this.phase);
  }

  advance(seconds: number, rate: number, range?: PhaseRange): TickEvents {
    const { motion, duration, transition } = this;
    if (!motion) return { steps: [], looped: false };
    const loops = transition?.advance(seconds, rate, this.grid) ?? (seconds * rate) / (duration || Infinity);
    if (!transition) advanceGrid(this.grid, motion, this.aim, loops);
    else if (transition.isOver) this.transition = undefined;
    const length = range ? spanOf(range) : 1;
    const reached = fract(this.phase - (range?.[0] ?? 0)) + loops;
    if (range && length < 1 && (reached > length || reached < 0)) {
      const wasInside = reached - loops <= length;
      const overshoot = wasInside ? length * fract(reached / length) : rate < 0 ? length : 0;
      this.seek(fract(range[0] + overshoot));
      return { steps: [], looped: wasInside };
    }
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

  /** Rounds the phase down to a step. A turn or a transition differs from loop to loop, and so is not stepped. */
  describeStep(
    rate: number,
    fullSize: FrameKey['fullSize'],
  ): Pick<Frame, 'layers' | 'aim' | 'grid' | 'cacheKey'> | undefined {
    const { motion, aim } = this;
    if (!motion || this.transition) return undefined;
    const count = Math.round((STEP_RATE * motion.clip.duration) / Math.abs(rate));
    if (motion.measurement.belt.turn !== 0 || !(count > 1 && count < Infinity)) return undefined;
    const index = Math.min(Math.floor(this.phase * count), count - 1);
    // Only the motion's own squares come round with each loop.
    this.grid.square = motion.gridSquare / motion.legLength;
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
  describe(): Pick<Frame, 'layers' | 'aim' | 'grid' | 'blend'> {
    const { motion, aim } = this;
    const layers = motion ? [{ motion, phase: Math.min(this.phase, LAST_PHASE), weight: 1 }] : [];
    return { layers, aim, ...this.transition?.describe(), grid: { ...this.grid } };
  }
}
