import Parser from 'molangjs/dist/molang.esm.js';
import { checkLimit } from '../limits.js';
import { quote } from '../problems.js';
import { LARGEST_NUMBER, recordsAt, textOr, toNumber, type Fields } from './fields.js';
import { normalize, prepare, type Prepared } from './molang-text.js';

const CLOCKS = new Set(['query.anim_time', 'query.life_time', 'query.state_time', 'query.time', 'time']);
/** Seconds in a frame, and the other queries that have a value in the editor. */
export const FRAME = 1 / 60;
const CONSTANTS = new Map([
  ['query.delta_time', FRAME],
  ['query.model_scale', 1 / 16],
]);
/** The game's ticks in a second, to which `query.time_stamp` is rounded down. */
const TICKS = 20;
/** A slower clock is as good as stopped. */
export const SLOWEST = 0.01;
const TEXT = /^'[^']*'$/;
/** Controls of Blockbench's own preview, which only placeholders may call. */
const CONTROLS = new Set(['slider', 'toggle', 'impulse']);
/** Operators in an expression and the placeholders that it is in the middle of. A worker's stack holds these. */
const DEEPEST = 500;
/** What a call costs beyond its characters. */
const CALL_WORK = 20;
/** Parsing costs about one step for this many pairs of characters. */
const PAIRS_A_STEP = 50;

/** Evaluates one file's expressions, and records unknown names and failures. */
export class Molang {
  /** Names that were read and have no value. They count as 0. Clear it between clips. */
  readonly unknowns = new Set<string>();
  /** For each expression that failed, and so counts as 0, why. Clear it between clips. */
  readonly faults = new Map<string, string>();
  private readonly parser = new Parser();
  private readonly prepared = new Map<string, Prepared>();
  private readonly placeholders = new Map<string, string>();
  private readonly controls: Map<string, number>;
  /** The expression being evaluated, then the placeholders that it has reached. */
  private readonly stack: string[] = [];
  private time = 0;
  private work = 0;
  private foreseen = 0;

  /** `supply` is asked for each name first. */
  constructor(json: Fields, supply?: (name: string) => number | undefined) {
    const lines = textOr(json.variable_placeholders ?? json.animation_variable_placeholders, '').split('\n');
    for (const line of lines) {
      const equals = line.indexOf('=');
      if (equals > 0)
        this.placeholders.set(unquoted(normalize(line.slice(0, equals))), line.slice(equals + 1));
    }
    const buttons = recordsAt(json.variable_placeholder_buttons, 'variable_placeholder_buttons');
    this.controls = new Map(buttons.map(({ id, value }) => [normalize(textOr(id, '')), toNumber(value)]));
    this.parser.variableHandler = (name, _, values) =>
      supply?.(name) ?? (this.lookUp(name, values) as number);
  }

  /** What has been assigned since the time last changed. */
  get variables(): Record<string, number> {
    return (this.parser as unknown as Pick<Molang, 'variables'>).variables;
  }

  /** Refuses work that is sure to pass the limit, before any of it is done. */
  foresee(sources: readonly string[], evaluations: number): void {
    for (const source of sources) {
      const { work, fault } = this.admit(source);
      if (!fault) this.foreseen += evaluations * (work + CALL_WORK);
    }
    checkLimit('steps of Molang', this.work + this.foreseen);
  }

  evaluate(source: string, time: number): number {
    // What one instant assigned must not leak into another, or the order of sampling would matter.
    if (time !== this.time) this.parser.resetVariables();
    this.time = time;
    return this.run(source);
  }

  /** Whether it can be evaluated with no value of a game's. */
  knows(source: string): boolean {
    this.unknowns.clear();
    this.faults.clear();
    this.evaluate(source, 0);
    return this.unknowns.size + this.faults.size === 0;
  }

  /** For an expression that gives a clip's next time: how fast that runs, if it runs steadily forward. */
  rateOf(clock: string): number | undefined {
    const [rate, later] = [0, 1].map((time) => (this.evaluate(clock, time) - time) / FRAME);
    return this.knows(clock) && rate > SLOWEST && Math.abs(later / rate - 1) < 1e-6
      ? Number(rate.toPrecision(6))
      : undefined;
  }

  private run(source: string): number {
    const { text, work, depth, fault } = this.admit(source);
    if (fault) return this.fail(source, fault);
    const { stack } = this;
    if (stack.includes(source)) return this.fail(source, 'its placeholders refer to each other in a circle');
    if (stack.reduce((sum, outer) => sum + this.admit(outer).depth + 1, depth) > DEEPEST)
      return this.fail(source, `it has over ${DEEPEST} operators`);
    checkLimit('steps of Molang', (this.work += work + CALL_WORK));
    stack.push(source);
    const value: unknown = this.parser.parse(text);
    stack.pop();
    const isSound = typeof value === 'number' && Math.abs(value) <= LARGEST_NUMBER;
    return isSound ? value : this.fail(source, 'it gives no finite number');
  }

  private admit(source: string): Prepared {
    if (!this.prepared.has(source)) {
      const prepared = prepare(source);
      this.work += prepared.text.length ** 2 / PAIRS_A_STEP;
      this.prepared.set(source, prepared);
    }
    return this.prepared.get(source)!;
  }

  private fail(source: string, fault: string): number {
    this.faults.set(this.stack[0] ?? source, fault);
    return 0;
  }

  /** Undefined for an unknown name, which lets `??` supply its fallback. */
  private lookUp(name: string, values: unknown[] = []): number | string | undefined {
    if (CLOCKS.has(name)) return this.time;
    if (name === 'this') return 0;
    const [first, second, third] = values.map(Number);
    if (name === 'mean.random') return (first + second) / 2;
    if (name === 'mean.die_roll') return (first * (second + third)) / 2;
    if (CONTROLS.has(name)) return this.controls.get(unquoted(String(values[0]))) || 0;
    if (name.startsWith('math.')) return this.fail(name, `there is no function ${quote(name)}`);
    if (TEXT.test(name)) return name;
    const placeholder =
      this.placeholders.get(unquoted(`${name}(${values.join()})`)) ?? this.placeholders.get(name);
    if (placeholder !== undefined)
      return TEXT.test(normalize(placeholder)) ? normalize(placeholder) : this.run(placeholder);
    if (name === 'query.time_stamp') return Math.floor(TICKS * this.time) / TICKS;
    if (CONSTANTS.has(name)) return CONSTANTS.get(name);
    this.unknowns.add(name);
    return undefined;
  }
}

function unquoted(text: string): string {
  return text.replaceAll("'", '');
}
