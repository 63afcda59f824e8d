import { mat4, vec3 } from 'gl-matrix';
import { describeUsed, type UsedReport } from '../analysis/report.js';
import type { MotionSettings } from '../options/table.js';
import { clamp, lerp, newMat4, newVec3, type Vec3 } from '../math/core.js';
import { FOCUS, FOOT, type Moment } from '../scene/course.js';
import { isClimbing } from '../reactive/climbing.js';
import type { Simulation } from '../reactive/simulation.js';
import { STEP } from '../reactive/state.js';
import { steppingSettingsOf } from '../pipeline/reactive/setup.js';

/** Seconds in which the camera closes half its distance to the walker's position, and to its orientation. */
const POSITION_HALF_LIFE = 0.12;
const ORIENTATION_HALF_LIFE = 0.45;
/** The same for its swing round to the risers, which is slow so that it reads as one move. */
const CLIMBING_HALF_LIFE = 0.7;
/** Steps over which the update time is averaged: one is shorter than a browser's clock can resolve. */
const TIMED_STEPS = 120;

/** A foot landed or lifted. */
export interface Footfall {
  leg: number;
  /** Seconds since the start. */
  time: number;
  isDown: boolean;
}

const matrix = newMat4();
const point = newVec3();

/** A simulation that runs on when asked for a later time, and remembers its last few seconds. */
export class LiveRun {
  /** One row per step, reused in a ring: node matrices, then feet, then the camera's focus. */
  private readonly rows: Float32Array[] = [];
  private readonly capacity: number;
  private readonly feetAt: number;
  private readonly focusAt: number;
  private blended: Float32Array | undefined;
  private newest = 0;
  private footfalls: Footfall[] = [];
  private readonly wasPlanted: boolean[] = [];
  private readonly focus: Record<'centre' | 'up' | 'right', Vec3> = {
    centre: newVec3(),
    up: newVec3(),
    right: newVec3(),
  };
  private halfHeight = 0;
  private climbing = 0;
  private updateMs = 0;

  /** `history` is in seconds, and `usualClearance` in rig units. */
  constructor(
    private readonly simulation: Simulation,
    history: number,
    private readonly usualClearance: number,
  ) {
    const { pose, feet } = simulation;
    this.capacity = Math.ceil(history / STEP) + 3;
    this.feetAt = pose.world.length * 16;
    this.focusAt = this.feetAt + feet.length * FOOT.size;
    this.record();
  }

  configure(settings: MotionSettings): void {
    this.simulation.configure(steppingSettingsOf(settings));
  }

  /** What `settings` came to, once it is configured with them. */
  used({ clearance = this.usualClearance }: MotionSettings): UsedReport {
    const { speed, threshold } = this.simulation;
    return describeUsed({ speed, clearance, stepThreshold: threshold });
  }

  /**
   * The walker at `time`, in arrays that the next call overwrites, and the footfalls since the last call.
   * Only whole steps are taken, whatever is asked.
   */
  at(time: number): { moment: Moment; footfalls: Footfall[] } {
    while (this.newest < time / STEP) this.step();
    const position = clamp(time / STEP, Math.max(0, this.newest - this.capacity + 1), this.newest);
    const [before, after] = [Math.floor(position), Math.ceil(position)].map(
      (step) => this.rows[step % this.capacity],
    );
    const row = (this.blended ??= new Float32Array(before.length));
    const t = position % 1;
    for (let index = 0; index < row.length; index++)
      row[index] = before[index] + (after[index] - before[index]) * t;
    const { footfalls, simulation } = this;
    this.footfalls = [];
    const moment: Moment = {
      time,
      world: row.subarray(0, this.feetAt),
      feet: row.subarray(this.feetAt, this.focusAt),
      focus: row.subarray(this.focusAt),
      threshold: simulation.threshold,
      updateMs: this.updateMs,
    };
    return { moment, footfalls };
  }

  private step(): void {
    const started = performance.now();
    this.simulation.step();
    this.newest++;
    this.updateMs = lerp(this.updateMs, performance.now() - started, 1 / Math.min(this.newest, TIMED_STEPS));
    this.record();
  }

  private record(): void {
    const { pose, placement, feet, bearing } = this.simulation;
    const row = (this.rows[this.newest % this.capacity] ??= new Float32Array(this.focusAt + FOCUS.size));
    let halfHeight = 0;
    for (const node of pose.updateWorld().skeleton.order) {
      row.set(mat4.multiply(matrix, placement, pose.world[node]), node * 16);
      halfHeight = Math.max(halfHeight, Math.abs(mat4.getTranslation(point, matrix)[1] - bearing.centre[1]));
    }

    feet.forEach((foot, leg) => {
      const at = this.feetAt + leg * FOOT.size;
      row[at + FOOT.planted] = Number(foot.isPlanted);
      for (const field of ['position', 'normal', 'home', 'rayStart', 'rayEnd'] as const)
        row.set(foot[field], at + FOOT[field]);
      if (foot.isPlanted !== (this.wasPlanted[leg] ?? false)) {
        this.footfalls.push({ leg, time: this.newest * STEP, isDown: foot.isPlanted });
      }
      this.wasPlanted[leg] = foot.isPlanted;
    });

    this.follow(row, halfHeight);
  }

  /** The camera is smoothed here, step by step, so that it too is the same at any frame rate. */
  private follow(row: Float32Array, halfHeight: number): void {
    const { feet, bearing } = this.simulation;
    const closing = (halfLife: number): number => (this.newest === 0 ? 1 : 1 - 0.5 ** (STEP / halfLife));
    // A long body is on two surfaces at once, and its head's would hide the rest.
    const up = feet.reduce((sum, { normal }) => vec3.add(sum, sum, normal), [...bearing.up] as Vec3);
    const goals = {
      centre: bearing.centre,
      up: vec3.normalize(up, up),
      right: vec3.cross(point, bearing.ahead, bearing.up),
    };
    for (const field of ['centre', 'up', 'right'] as const) {
      const t = closing(field === 'centre' ? POSITION_HALF_LIFE : ORIENTATION_HALF_LIFE);
      row.set(vec3.lerp(this.focus[field], this.focus[field], goals[field], t), this.focusAt + FOCUS[field]);
    }
    this.halfHeight = lerp(this.halfHeight, halfHeight, closing(ORIENTATION_HALF_LIFE));
    row[this.focusAt + FOCUS.halfHeight] = this.halfHeight;
    this.climbing = lerp(this.climbing, Number(isClimbing(this.simulation)), closing(CLIMBING_HALF_LIFE));
    row[this.focusAt + FOCUS.climbing] = this.climbing;
  }
}
