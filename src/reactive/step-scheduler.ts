import { quat, vec3 } from 'gl-matrix';
import { newTransform, transformPoint } from '../math/rigid-transform.js';
import { fract } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import { UP } from '../math/vector.js';
import type { Body } from './body.js';
import type { Proportions } from './proportions.js';
import type { Bvh } from '../terrain/bvh.js';
import { Foot } from './foot.js';
import { Foothold } from './foothold.js';
import { DUTY } from './step-defaults.js';
import type { Steering } from './steering.js';
import { FootholdSearch, type StanceFrames } from './foothold-search.js';
import { STEP } from './state.js';
import { LEAD, StepTiming } from './step-timing.js';

/** Cycles a second: a swing then lasts six steps, the fewest that still read as an arc. */
export const FASTEST_CADENCE = (1 - DUTY) / (6 * STEP);
/** A foot's window: the fraction of a cycle in which it may lift. With the swing it makes a half, so two groups never overlap. */
const WINDOW = DUTY - 0.5;
/** Pairs of legs in one wave of a long body. */
const WAVE = 8;
/** Fractions of the threshold: a stopped walker steps a foot home from beyond the first; none is left past the second. */
const UNSETTLED = 0.25;
const OVERDUE = 1.2;
/** After this fraction of a swing it is too late to make for somewhere else. */
const COMMITTED = 0.6;

/** Fractions of the usual cadence: the least there is, and above which a stopping walker is not yet at rest. */
const SLOWEST = 0.01;
const COASTING = 0.1;
/** The fraction of a cycle in which the walker makes most of a change of pace. */
const RESPONSE = 0.3;
/** A change of turn that moves the homes by this fraction of the usual speed is worth looking again for. */
const NEW_COURSE = 0.05;
/** Enough for the body to sink onto its feet before anyone sees it. */
const SETTLING_STEPS = 20;
/** Rounds of giving way in one step. */
const PASSES = { gentle: 3, all: 8 };
/** In leg lengths: strain that the body need not move for, and that it makes up at once for a landing foot. */
const RELIEVED = 5e-5;
const NEARLY_HELD = 0.01;
/** In steps: how long a foot hovers over one foothold, and over all that it tries. */
const HOVERING = 24;
const MOST_LANDINGS = 6 * HOVERING;

/** A foot's place in the schedule. */
class FootState {
  /** Whether it has stepped in this window, and since the walker came to rest. */
  hasStepped = false;
  isSettled = true;
  /** Whether the leg has held it properly since it landed. */
  wasHeld = false;
  /** Whether the foothold that it is making for must be found again. */
  isStale = false;
  /** Whether it is in the air out of turn, and the cycle waits for it. */
  isAwaited = false;
  /** How many more landings it may put off. Only being held renews them, so a leg that never can hold walks on. */
  landingsLeft = 0;
}

/** Decides when each foot steps, and where to. */
export class StepScheduler {
  readonly feet: Foot[];
  readonly timing = new StepTiming();
  /** From 0 to 1 through the cycle, which opens a window for each group of legs in turn. */
  private phase = 0;
  private readonly usualCadence: number;
  /** Whether the body and the cycle wait for a leg in trouble. With many legs, the rest go on without it. */
  private readonly needsEveryLeg: boolean;
  private readonly states: FootState[];
  /** Per leg, the phase at which its window opens. */
  private readonly windowStarts: Float64Array;
  private readonly frames: StanceFrames = [newTransform(), newTransform(), newTransform()];
  private readonly search: FootholdSearch;
  private readonly next = new Foothold();
  /** The turn rate when the feet in the air last looked for footholds. */
  private turnRate = 0;
  private isHalting = true;
  private isCoasting = false;
  private isOverdue = false;
  /** Cycles a second at which the phase is running now. */
  private rate = 0;

  constructor(
    private readonly proportions: Proportions,
    private readonly steering: Steering,
    private readonly body: Body,
    bvh: Bvh,
  ) {
    const { legs } = proportions.controlRig.character;
    this.usualCadence = (proportions.usualSpeed * DUTY) / (2 * proportions.halfStance);
    this.needsEveryLeg = legs.length <= 4;
    this.search = new FootholdSearch(proportions, bvh);
    const lag = legs.length > 8 ? 1 / Math.min(WAVE, legs.length / 2) : 0.5;
    this.windowStarts = Float64Array.from(legs, ({ pair, side }) =>
      fract((side === 'left' ? 0 : 0.5) - pair * lag),
    );
    this.states = legs.map(() => new FootState());
    const previous = new Pose(proportions.controlRig.rest.skeleton);
    this.feet = legs.map((_, leg) => new Foot(proportions, leg, this.timing, bvh, previous));
    for (const foot of this.feet) foot.plant(this.findFoothold(foot, [0, 0, 0]));
  }

  /** Poses the legs where the feet were first put. */
  stand(pose: Pose): void {
    const { feet, body } = this;
    for (let count = 0; count < SETTLING_STEPS; count++) body.step(feet);
    feet.forEach((foot, leg) => {
      foot.solve(body.parentOf(leg));
      foot.write(pose, body.placement, true);
      foot.homeTracker.reset(body.frameOf(leg));
    });
  }

  /** Has feet in the air look again for where to land. */
  reconsider(): void {
    for (let leg = 0; leg < this.states.length; leg++) this.states[leg].isStale = true;
  }

  /** Sets the cadence for the walker's speed. */
  updateTiming(): void {
    const { timing } = this;
    // Seconds. Below the usual pace a swing gets no slower, so feet are down for more of the cycle.
    const stance = (2 * (1 - LEAD) * timing.threshold) / this.steering.footSpeed;
    const cycle = stance + (1 - DUTY) * Math.min(stance / DUTY, 1 / this.usualCadence);
    this.isHalting = this.steering.isHalting;
    timing.cadence = Math.min(Math.max(1 / cycle, SLOWEST * this.usualCadence), FASTEST_CADENCE);
    this.isCoasting = timing.cadence > COASTING * this.usualCadence;
    const brisk = Math.max(timing.cadence, this.usualCadence);
    // A slow walker does not keep a foot waiting for its window while no other foot is stepping.
    this.rate = this.isHalting || this.isOverdue ? brisk : timing.cadence;
    timing.swingStep = (brisk * STEP) / (1 - DUTY);
    timing.duty = 1 - ((1 - DUTY) * timing.cadence) / brisk;
    this.steering.response = RESPONSE / brisk;
    if (
      Math.abs(this.steering.turnRate - this.turnRate) * this.steering.lever <
      NEW_COURSE * this.proportions.usualSpeed
    )
      return;
    this.turnRate = this.steering.turnRate;
    this.reconsider();
  }

  /** Moves the feet that are in the air. The body follows them, so this comes before it. */
  swing(): void {
    const { feet } = this;
    if (!this.states.some(({ isAwaited }) => isAwaited)) this.phase = fract(this.phase + this.rate * STEP);
    for (let leg = 0; leg < feet.length; leg++) if (!feet[leg].isPlanted) feet[leg].advance();
  }

  /** Lifts the feet that are due, then solves every leg into `pose`. */
  step(pose: Pose): void {
    const { feet, body, states } = this;
    this.isOverdue = false;
    for (const foot of feet) {
      const { leg } = foot;
      foot.homeTracker.update(body.frameOf(leg), foot.foothold.position, foot.position);
      const isDue = this.isDue(leg) && this.canSpare(leg);
      if (foot.isPlanted ? isDue : states[leg].isStale && foot.swing.progress < COMMITTED)
        this.startStep(leg);
    }
    this.solveLegs();
    for (const foot of feet) if (foot.isPlanted && !foot.isHeld && this.release(foot)) this.solveLegs();
    for (const foot of feet) {
      const state = states[foot.leg];
      state.wasHeld = foot.isPlanted && (foot.isHeld || state.wasHeld);
      state.isAwaited &&= !foot.isPlanted;
      if (state.wasHeld) state.landingsLeft = MOST_LANDINGS;
      foot.clear(body.parentOf(foot.leg));
      foot.write(pose, body.placement);
    }
  }

  /** Solves every leg. The body gives way to those that fall short: gently to all, then to those that bear it. */
  private solveLegs(): void {
    const { feet, body, states } = this;
    for (let pass = 0, hasMoved = true; hasMoved; pass++) {
      for (const foot of feet) foot.solve(body.parentOf(foot.leg));
      if (!this.needsEveryLeg || pass === PASSES.all) return;
      const isUrgent = pass >= PASSES.gentle;
      hasMoved = false;
      for (const foot of feet) {
        const isBearing = foot.isPlanted && (states[foot.leg].wasHeld || foot.strain < NEARLY_HELD);
        if (foot.strain < RELIEVED || !this.hasKnee(foot.leg) || (isUrgent && !isBearing)) continue;
        body.giveWay?.(foot, isUrgent);
        hasMoved = true;
      }
    }
  }

  /**
   * Takes a foot that its leg cannot hold off the ground, so that it is not dragged. One that was standing steps
   * at once, outside its window. One that is landing hovers while the body gives way, and now and then looks again.
   */
  private release(foot: Foot): boolean {
    const { leg } = foot;
    const state = this.states[leg];
    if (!this.hasKnee(leg) || !(state.wasHeld ? this.canSpare(leg) : state.landingsLeft > 0)) return false;
    if (state.wasHeld || --state.landingsLeft % HOVERING === 0) this.startStep(leg);
    else foot.hover();
    state.isAwaited = this.needsEveryLeg;
    return true;
  }

  private hasKnee(leg: number): boolean {
    return this.proportions.controlRig.limbs[leg].solver.hasKnee;
  }

  /** Whether the walker can stand without this foot: the other of a pair of legs must be down. */
  private canSpare(leg: number): boolean {
    return this.feet.length !== 2 || this.feet[1 - leg].isPlanted;
  }

  /** Whether the foot, if planted, should leave for its home. */
  private isDue(leg: number): boolean {
    const { error, nextError } = this.feet[leg].homeTracker;
    const state = this.states[leg];
    const windowStart = this.windowStarts[leg];
    const tick = this.rate * STEP;
    const waited = this.phase - windowStart + (this.phase < windowStart ? 1 : 0);
    if (!this.isHalting) state.isSettled = false;
    if (waited >= WINDOW + tick) {
      state.hasStepped = false;
      this.isOverdue ||= error > OVERDUE && nextError > error;
      return false;
    }
    if (state.hasStepped) return false;
    if (this.isHalting) return !state.isSettled && error > (this.isCoasting ? 2 * UNSETTLED : UNSETTLED);
    // At the end of its window, a foot that could not wait for the next one goes too.
    return error > 1 || (waited + tick >= WINDOW && (this.steering.speed > 0 || nextError > OVERDUE));
  }

  /** Sends a foot to where its home will be half-way through its next stance. */
  private startStep(leg: number): void {
    const { timing } = this;
    const foot = this.feet[leg];
    const state = this.states[leg];

    const lands = ((1 - (foot.isPlanted ? timing.swingStep : foot.swing.progress)) * STEP) / timing.swingStep;
    const cadence = this.isHalting ? this.rate : timing.cadence;
    const cycles = this.windowStarts[leg] + WINDOW / 2 - this.phase - lands * cadence - WINDOW;
    const wait = cycles - Math.floor(cycles) + WINDOW;
    const stands = Math.min(wait, 1 - lands * cadence + WINDOW / 2) / cadence;
    // A stopping walker's last step goes where it will come to rest.
    const midStance = lands + stands * (this.isHalting ? 1.5 : 0.5);
    foot.swingTo(this.findFoothold(foot, [lands, midStance, lands + stands + WINDOW / 2 / cadence]));
    state.hasStepped = true;
    state.isSettled = this.isHalting && !this.isCoasting;
    state.isStale = false;
  }

  /** `times` are the seconds until landing, mid-stance and lift-off. The next call overwrites the answer. */
  private findFoothold(foot: Foot, times: number[]): Foothold {
    const { frames, next, proportions } = this;
    frames.forEach((frame, moment) => this.body.predict(frame, foot.leg, times[moment]));
    if (this.search.find(next, foot, frames)) return next;
    // With no ground in reach, a foot keeps its place under the body.
    transformPoint(next.position, frames[1], proportions.homes[foot.leg]);
    vec3.transformQuat(next.normal, UP, frames[1].rotation);
    quat.multiply(next.rotation, frames[1].rotation, proportions.controlRig.limbs[foot.leg].squaring);
    vec3.copy(next.rayEnd, vec3.copy(next.rayStart, next.position));
    return next;
  }
}
