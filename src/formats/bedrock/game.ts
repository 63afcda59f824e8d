// Stands in for the game: the values that Molang reads of a creature that walks straight ahead, or stands.
import type { Value } from '../bbmodel/keys.js';
import { FRAME, Molang, SLOWEST } from '../bbmodel/molang.js';
import type { Entity } from './entity.js';
import { Scripts } from './scripts.js';

/** Of `query.modified_distance_moved`, a second. Blockbench previews at this pace too. */
export const PACE = 8;
/** `query.modified_move_speed` is what that distance gains in one of a second's 20 ticks. */
export const MOVE_SPEED = PACE / 20;
/** Blocks a second, if that distance counts four to a block, as the Java edition's does. */
const GROUND_SPEED = PACE / 4;

/** What each grows by in a second of walking. */
const DISTANCES = new Map([
  ['query.modified_distance_moved', PACE],
  ['query.limb_swing', PACE],
  ['query.walk_distance', GROUND_SPEED],
]);
const WHILE_WALKING = new Map([
  ['query.modified_move_speed', MOVE_SPEED],
  ['query.limb_swing_amount', MOVE_SPEED],
  ['query.ground_speed', GROUND_SPEED],
  ['query.is_moving', 1],
]);
/** A healthy adult on the ground. Any other query is a state that it is not in, and so is 0. */
const ALWAYS = new Map([
  ['query.is_on_ground', 1],
  ['query.is_alive', 1],
  ['query.health', 20],
  ['query.max_health', 20],
  ['query.model_scale', 1],
  ['query.scale', 1],
  ['variable.gliding_speed_value', 1],
]);
/** Frames over which a clock must keep its rate, and by what fraction it may stray. */
const STEADY = { frames: 60, within: 1e-3 };

/** What an expression is evaluated for. */
interface Moment {
  /** Seconds. */
  time: number;
  /** The clip's own clock. */
  animTime: number;
  /** Molang's `this`: what the channel holds so far. */
  current: number;
}

export class Game {
  readonly molang = new Molang({}, (name) => this.lookUp(name, this.moment) ?? this.variable(name));
  readonly scripts: Scripts | undefined;
  private moment: Moment = { time: 0, animTime: 0, current: 0 };

  constructor(
    readonly isWalking: boolean,
    entity?: Entity,
  ) {
    this.scripts =
      entity && new Scripts(entity, (name, time) => this.lookUp(name, { time, animTime: time, current: 0 }));
  }

  evaluate(value: Value, time = 0, animTime = time, current = 0): number {
    if (typeof value === 'number') return value;
    this.moment = { time, animTime, current };
    return this.molang.evaluate(value, time);
  }

  /** How fast an `anim_time_update` runs, if it runs steadily forward. */
  rateOf(source: string): number | undefined {
    // A script may work it out from the clip's own time, which is only known here.
    const clock = this.scripts?.formulaOf(source) ?? source;
    const times = [this.evaluate(clock, 0, 0)];
    while (times.length <= STEADY.frames)
      times.push(this.evaluate(clock, times.length * FRAME, times.at(-1)));
    const rates = times.slice(1).map((time, frame) => (time - times[frame]) / FRAME);
    const isSteady = rates.every((rate) => rate > SLOWEST && Math.abs(rate / rates[0] - 1) < STEADY.within);
    return isSteady ? Number(rates.at(-1)!.toPrecision(6)) : undefined;
  }

  private lookUp(name: string, { time, animTime, current }: Moment): number | undefined {
    if (name === 'this') return current;
    if (name === 'query.anim_time') return animTime;
    if (name === 'query.life_time') return time;
    const moving = DISTANCES.has(name) ? DISTANCES.get(name)! * time : WHILE_WALKING.get(name);
    return moving === undefined ? ALWAYS.get(name) : this.isWalking ? moving : 0;
  }

  private variable(name: string): number | undefined {
    return name.startsWith('variable.') ? this.scripts?.valueAt(name, this.moment.time) : undefined;
  }
}
