import type { BakeProgress } from '../../formats/write/take.js';
import { wrapDegrees } from '../../math/core.js';
import { anyNumber, between, listOf, oneOf, text, type Kind } from '../../options/kinds.js';
import { OUTPUTS, type OutputFormat } from '../../options/outputs.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';

export interface BakeOptions {
  format: OutputFormat;
  /** The new animation's name. One that has it already is replaced. Automatic: the gait's or the clip's. */
  name?: string;
  /** Degrees clockwise from forward. A list bakes a gait at each, with one duration and the feet in step. */
  heading?: number | number[] | string;
  /** How many times the motion repeats. 1 by default. */
  cycles?: number;
  /** The time in seconds at which the keys begin. 0 by default. */
  start?: number;
  /** Seconds of a reactive walker to record. 10 by default. */
  duration?: number;
  /** For a GLB: what every length is multiplied by, speeds included. 1 by default. */
  scale?: number;
}

/** How the caller wants a bake to run. */
export interface BakeContext {
  /** True to refuse settings that a clip cannot follow. A page has shown the clip as it is, and only gets a note. */
  isStrict?: boolean;
  onProgress?: BakeProgress;
}

export type CheckedBakeOptions = BakeOptions &
  BakeContext & { heading?: number[]; cycles: number; start: number; scale: number };

/** The settings that bear on mending a file's own clips. */
export const FIX_SETTINGS = [
  'clip',
  'clipRange',
  'fix',
  'rootMotion',
  'speed',
  'profile',
  'legs',
  'body',
  'forward',
  'ignore',
] as const satisfies (keyof MotionSettings)[];

/** Twice what the finest blend trees use. */
const MOST_HEADINGS = 32;
const MOST_CYCLES = 1000;
/** Seconds. glTF times are 32-bit floats, which this late are already a quarter of a millisecond apart. */
const LATEST_START = 3600;

/** Seconds. A run has a key for every joint at every step, so a centipede's is 9 MB a minute. */
const LONGEST_RUN = 600;

/** From millimetres to metres and back, with room to spare. */
const MOST_SCALE = 10_000;

const cycleCount: Kind<number> = {
  expected: `a whole number from 1 to ${MOST_CYCLES}`,
  parse(raw) {
    const count = between(1, MOST_CYCLES).parse(raw);
    return Number.isInteger(count) ? count : undefined;
  },
};
const headingList: Kind<number[]> = {
  expected: `a number, or a list of up to ${MOST_HEADINGS} such as 0,90,180,-90`,
  parse(raw) {
    const list = listOf(anyNumber).parse(typeof raw === 'number' ? [raw] : raw);
    return list?.length && list.length <= MOST_HEADINGS ? list : undefined;
  },
};
const label: Kind<string> = {
  expected: 'text that is not blank',
  parse: (raw) => (text.parse(raw)?.trim() ? text.parse(raw) : undefined),
};

/** Fills in the defaults. Numbers may come as text, as they do from a command line. */
export function checkBakeOptions({
  format,
  name,
  heading,
  cycles = 1,
  start = 0,
  duration,
  scale = 1,
}: { [Name in keyof BakeOptions]?: unknown }): CheckedBakeOptions {
  const output = read('format', oneOf(...(Object.keys(OUTPUTS) as OutputFormat[])), format);
  if (Number(scale) !== 1 && output !== 'glb') {
    throw new WalkerError(
      'invalid-setting',
      `scale sets the units of a GLB, and those of a .${OUTPUTS[output].ending} file are fixed by its format.`,
    );
  }
  return {
    format: output,
    name: name === undefined ? undefined : read('name', label, name),
    heading: (heading ?? '') === '' ? undefined : distinct(read('heading', headingList, heading)),
    cycles: read('cycles', cycleCount, cycles),
    start: read('start', between(0, LATEST_START), start),
    duration: duration === undefined ? undefined : read('duration', between(0.1, LONGEST_RUN), duration),
    scale: read('scale', between(1 / MOST_SCALE, MOST_SCALE), scale),
  };
}

/** Clips are named to the degree. */
function distinct(headings: number[]): number[] {
  headings.forEach((heading, index) => {
    const twin = headings.slice(0, index).find((other) => Math.abs(wrapDegrees(other - heading)) < 1);
    if (twin !== undefined)
      throw new WalkerError(
        'invalid-setting',
        `heading lists one direction twice, as ${twin} and ${heading}.`,
      );
  });
  return headings;
}

function read<Value>(option: string, kind: Kind<Value>, raw: unknown): Value {
  const value = kind.parse(raw);
  if (value !== undefined) return value;
  throw new WalkerError('invalid-setting', `${option} must be ${kind.expected}, not "${raw}".`);
}
