import { quat, vec3 } from 'gl-matrix';
import { transformPoint } from '../math/rigid-transform.js';
import { fract } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import type { Body } from './body.js';
import type { Proportions } from './proportions.js';
import type { Bvh } from '../terrain/bvh.js';
import { Foot } from './foot.js';
import { Foothold } from './foothold.js';
import { Stray } from './home.js';
import { DUTY } from './step-defaults.js';
import type { Steering } from './steering.js';
import { FootholdSearch } from './foothold-search.js';
import { STEP } from './state.js';
import { LEAD, StepTiming } from './step-timing.js';

/** Cycles a second: a swing then lasts six steps, the fewest that still read as an arc. */
export const FASTEST_CADENCE = (1 - DUTY) / (6 * STEP);
/** The share of a cycle in which a foot may lift. With the swing it makes a half, so two groups never overlap. */
const TURN = DUTY - 0.5;
/** Pairs of legs in one wave of a long body. */
const WAVE = 8;
/** Shares of the threshold: a stopped walker tidies a foot beyond the first; none is left to pass the second. */
const UNTIDY = 0.25;
const OVERDUE = 1.2;
/** After this share of a swing it is too late to make for somewhere else. */
const COMMITTED = 0.6;

/** Shares of the usual cadence: the least there is, and above which a stopping walker is not yet at rest. */
const SLOWEST = 0.01;
const COASTING = 0.1;
/** The share of a cycle in which the walker makes most of a change of pace. */
const RESPONSE = 0.3;
/** A change of turn that moves the homes by this share of the usual speed is worth looking again for. */
const NEW_COURSE = 0.05;
/** Enough for the body to sink onto its feet before anyone sees it. */
const SETTLING_STEPS = 20;

/** What is remembered of each foot between steps. */
class Habit {
  /** Whether it has stepped in this turn, and since the walker came to rest. */
  hasStepped = false;
  isTidy = true;
  /** Whether the leg has held it properly since it landed. One that never could gains nothing by hurrying. */
  wasHeld = false;
  isStale = false;
}

/** Decides when each foot steps, and where to. */
export class StepScheduler {
  readonly feet: Foot[];
  readonly tempo = new StepTiming();
  /** Passes the turn from group to group. It runs with the distance walked. */
  private phase = 0;
  private readonly usualCadence: number;
  private readonly habits: Habit[];
  /** Per leg, the phase at which its turn opens. */
  private readonly slots: Float64Array;
  private readonly stray = new Stray();
  private readonly scout: FootholdSearch;
  private readonly next = new Foothold();
  /** The pilot's turn when the feet in the air last looked where to land. */
  private steering = 0;
  private isHalting = true;
  private isCoasting = false;
  private isOverdue = false;
  /** Cycles a second at which turns are passing now. */
  private rate = 0.5;

  constructor(
    private readonly build: Proportions,
    private readonly pilot: Steering,
    private readonly body: Body,
    bvh: Bvh,
  ) {
    const { legs } = build.figure.character;
    this.usualCadence = (build.usualSpeed * DUTY) / (2 * build.halfStance);
    this.scout = new FootholdSearch(build, bvh);
    const lag = legs.length > 8 ? 1 / Math.min(WAVE, legs.length / 2) : 0.5;
    this.slots = Float64Array.from(legs, ({ pair, side }) => fract((side === 'left' ? 0 : 0.5) - pair * lag));
    this.habits = legs.map(() => new Habit());
    this.feet = legs.map((_, leg) => new Foot(build, leg, this.tempo, bvh));
    this.feet.forEach((foot, leg) => {
      for (const moment of this.scout.frames) body.foresee(leg, moment);
      if (!this.scout.find(leg, foot.sole, this.next)) this.hover(leg, this.next);
      foot.plant(this.next);
    });
  }

  /** Poses the legs where the feet were first put. */
  stand(pose: Pose): void {
    const { feet, body } = this;
    for (let count = 0; count < SETTLING_STEPS; count++) body.step(feet);
    feet.forEach((foot, leg) => {
      foot.solve(body.carrierOf(leg));
      foot.write(pose, body.placement);
      foot.homing.rest(body.frameOf(leg));
    });
  }

  /** Has feet in the air look again for where to land. */
  reconsider(): void {
    for (let leg = 0; leg < this.habits.length; leg++) this.habits[leg].isStale = true;
  }

  /** Sets the cadence for the pilot's speed. */
  keepTime(): void {
    const { tempo } = this;
    // Seconds. Below the usual pace a swing gets no slower, so feet are down for more of the cycle.
    const stance = (2 * (1 - LEAD) * tempo.threshold) / this.pilot.footSpeed;
    const cycle = stance + (1 - DUTY) * Math.min(stance / DUTY, 1 / this.usualCadence);
    this.isHalting = this.pilot.isHalting;
    tempo.cadence = Math.min(Math.max(1 / cycle, SLOWEST * this.usualCadence), FASTEST_CADENCE);
    this.isCoasting = tempo.cadence > COASTING * this.usualCadence;
    const brisk = Math.max(tempo.cadence, this.usualCadence);
    // A slow walker does not keep a foot waiting for a turn that nobody is using.
    this.rate = this.isHalting || this.isOverdue ? brisk : tempo.cadence;
    tempo.pace = (brisk * STEP) / (1 - DUTY);
    tempo.duty = 1 - ((1 - DUTY) * tempo.cadence) / brisk;
    this.pilot.response = RESPONSE / brisk;
    if (Math.abs(this.pilot.steering - this.steering) * this.pilot.lever < NEW_COURSE * this.build.usualSpeed)
      return;
    this.steering = this.pilot.steering;
    this.reconsider();
  }

  /** Moves the feet that are in the air. The body follows them, so this comes before it. */
  swing(): void {
    const { feet } = this;
    this.phase += this.rate * STEP;
    this.phase -= Math.floor(this.phase);
    for (let leg = 0; leg < feet.length; leg++) if (!feet[leg].isPlanted) feet[leg].advance();
  }

  /** Lifts the feet that are due, then solves every leg into `pose`. */
  step(pose: Pose): void {
    const { feet, body, habits } = this;
    this.isOverdue = false;
    for (let leg = 0; leg < feet.length; leg++) {
      const foot = feet[leg];
      const habit = habits[leg];
      foot.follow(body.frameOf(leg), this.stray);
      const isDue = this.isDue(leg);
      if (foot.isPlanted ? isDue : habit.isStale && foot.swing.progress < COMMITTED) this.send(leg);
      foot.solve(body.carrierOf(leg));
      const { isHeld } = foot;
      // A planted foot that its leg loses steps at once, out of turn.
      if (foot.isPlanted && habit.wasHeld && !isHeld && this.canSpare(leg)) {
        this.send(leg);
        foot.solve(body.carrierOf(leg));
      }
      habit.wasHeld = foot.isPlanted && (isHeld || habit.wasHeld);
      foot.write(pose, body.placement);
    }
  }

  /** Whether the walker can stand without this foot: the other of a pair of legs must be down. */
  private canSpare(leg: number): boolean {
    const { feet } = this;
    return this.build.figure.limbs[leg].solver.hasKnee && (feet.length !== 2 || feet[1 - leg].isPlanted);
  }

  /** Whether the foot, if planted, should leave for its home. */
  private isDue(leg: number): boolean {
    const { now: stray, later: nextStray } = this.stray;
    const habit = this.habits[leg];
    const slot = this.slots[leg];
    const tick = this.rate * STEP;
    const waited = this.phase - slot + (this.phase < slot ? 1 : 0);
    if (!this.isHalting) habit.isTidy = false;
    if (waited >= TURN + tick) {
      habit.hasStepped = false;
      this.isOverdue ||= stray > OVERDUE && nextStray > stray;
      return false;
    }
    if (habit.hasStepped) return false;
    if (this.isHalting) return !habit.isTidy && stray > (this.isCoasting ? 2 * UNTIDY : UNTIDY);
    // At the end of its turn, a foot that could not wait for the next one goes too.
    return stray > 1 || (waited + tick >= TURN && (this.pilot.speed > 0 || nextStray > OVERDUE));
  }

  /** Sends a foot to where its home will be half-way through its next stance. */
  private send(leg: number): void {
    const { scout, body, next, tempo } = this;
    const foot = this.feet[leg];
    const habit = this.habits[leg];

    const lands = ((1 - (foot.isPlanted ? tempo.pace : foot.swing.progress)) * STEP) / tempo.pace;
    const cadence = this.isHalting ? this.rate : tempo.cadence;
    const cycles = this.slots[leg] + TURN / 2 - this.phase - lands * cadence - TURN;
    const wait = cycles - Math.floor(cycles) + TURN;
    const stands = Math.min(wait, 1 - lands * cadence + TURN / 2) / cadence;
    const { frames } = scout;
    frames[0].seconds = lands;
    // A stopping walker's last step goes where it will come to rest.
    frames[1].seconds = lands + stands * (this.isHalting ? 1.5 : 0.5);
    frames[2].seconds = lands + stands + TURN / 2 / cadence;
    for (let moment = 0; moment < frames.length; moment++) body.foresee(leg, frames[moment]);
    if (!scout.find(leg, foot.sole, next)) this.hover(leg, next);
    foot.swingTo(next);
    habit.hasStepped = true;
    habit.isTidy = this.isHalting && !this.isCoasting;
    habit.isStale = false;
  }

  /** With no ground in reach, a foot keeps its place under the body. */
  private hover(leg: number, hold: Foothold): void {
    const frame = this.scout.frames[1];
    transformPoint(hold.position, frame, this.build.homes[leg]);
    vec3.transformQuat(hold.normal, UP, frame.rotation);
    quat.multiply(hold.rotation, frame.rotation, this.build.figure.limbs[leg].squaring);
    vec3.copy(hold.rayEnd, vec3.copy(hold.rayStart, hold.position));
  }
}
