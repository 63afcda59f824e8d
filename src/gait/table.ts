import { WalkerError } from '../rig/errors.js';
import { fract } from '../math/core.js';
import type { Profile } from '../rig/conventions.js';
import { counted } from '../rig/counted.js';

/** Where a leg sits on the body. A `Leg` satisfies this type. */
export interface LegPlace {
  side: 'left' | 'right';
  /** 0 for the front pair. */
  pair: number;
}

/** One row of the gait table. Lengths are leg lengths. */
export interface Gait {
  name: string;
  /** The fewest and the most legs it fits. */
  legs: [fewest: number, most: number];
  /** The phase at which `leg`, one of `legs`, lands, before wrapping into [0, 1). */
  phaseOf(leg: LegPlace, legs: readonly LegPlace[]): number;
  /** The fraction of the cycle that a foot is down. */
  duty: number;
  /** Leg lengths a second. */
  speed: number;
  /** The c of frequency = c·√(speed / leg length). */
  cadence: number;
  /** A machine keeps its feet level and has no shoulders, so it takes shorter steps. */
  machine: Pick<Gait, 'speed' | 'cadence'>;
  clearance: number;
  bob: number;
  /** Degrees. */
  pitch: number;
  /** A running gait may leave the ground, and sinks on its loaded legs where a walk vaults over them. */
  flies: boolean;
}

type Phasing = Gait['phaseOf'];
type RowValues = [
  duty: number,
  speed: number,
  cadence: number,
  clearance: number,
  bob: number,
  pitch: number,
];

/** Phases in the order left front, right front, left hind, right hind. */
function listed(...phases: number[]): Phasing {
  return ({ side, pair }) => phases[(pair * 2 + (side === 'right' ? 1 : 0)) % phases.length];
}

/** Each pair lands `lag` after the one behind it, and each right leg `across` after its left one. */
function metachronal(lag: number, across = 0.5): Phasing {
  return ({ side, pair }, legs) => (lastPair(legs) - pair) * lag + (side === 'right' ? across : 0);
}

export function lastPair(legs: readonly LegPlace[]): number {
  return legs.reduce((last, { pair }) => Math.max(last, pair), 0);
}

const alternating: Phasing = ({ side, pair }) => pair / 2 + (side === 'right' ? 0.5 : 0);

/** Evenly spaced, up the left side from the rear and then up the right, so that odd counts work too. */
const oneByOne: Phasing = ({ side, pair }, legs) =>
  legs.filter((other) => (other.side === side ? other.pair > pair : other.side === 'left')).length /
  legs.length;

/** Ten pairs to a wave, but never less than one whole wave on a side, or that side would lift at once. */
function longWave(direction: 1 | -1): Phasing {
  return (leg, legs) => metachronal(direction * Math.max(0.1, 1 / (lastPair(legs) + 1)))(leg, legs);
}

/** A third of a cycle between neighbours on short bodies, easing to a sixth on long ones. */
const anyWave: Phasing = (leg, legs) => {
  const pairs = lastPair(legs) + 1;
  return metachronal(pairs < 3 ? 1 / 4 : 1 / Math.min(pairs, 6))(leg, legs);
};

function row(
  name: string,
  legs: number | Gait['legs'],
  phaseOf: Phasing,
  [duty, speed, cadence, clearance, bob, pitch]: RowValues,
  [machineSpeed, machineCadence] = [speed, cadence],
): Gait {
  const range: Gait['legs'] = typeof legs === 'number' ? [legs, legs] : legs;
  // Many legs keep the body up even though each is mostly in the air.
  const flies = duty < 0.5 && range[1] <= 4;
  const machine = { speed: machineSpeed, cadence: machineCadence };
  return { name, legs: range, phaseOf, duty, speed, cadence, machine, clearance, bob, pitch, flies };
}

const lateral = metachronal(1 / 4);

/** Where two rows have the same footfalls on some rig, the better-known name comes first. */
// prettier-ignore
export const GAITS: readonly Gait[] = [
  row('biped_walk', 2, alternating, [0.6, 1.45, 0.8, 0.035, 0.025, 0], [1.2, 0.9]),
  row('biped_run', 2, alternating, [0.35, 3.2, 0.85, 0.22, 0.04, 0], [3, 1.1]),
  row('walk', 4, lateral, [0.63, 1.45, 0.92, 0.12, 0.018, 1.5], [1, 1.25]),
  row('crawl', 4, lateral, [0.8, 0.6, 0.9, 0.12, 0.01, 0.5], [0.5, 1.3]),
  row('trot', 4, alternating, [0.42, 3.2, 1, 0.2, 0.03, 1.5], [2.2, 1.3]),
  row('walking_trot', 4, alternating, [0.6, 1.45, 0.95, 0.12, 0.022, 1], [1, 1.25]),
  row('pace', 4, metachronal(0), [0.45, 2.8, 1, 0.16, 0.03, 1], [2, 1.3]),
  row('canter', 4, listed(0.55, 0.3, 0.3, 0), [0.37, 4.6, 1, 0.24, 0.045, 5], [3, 1.2]),
  row('gallop', 4, listed(0.55, 0.45, 0, 0.1), [0.27, 6.5, 1, 0.3, 0.045, 7], [4.5, 1.15]),
  row('gallop_transverse', 4, listed(0.32, 0.48, 0, 0.12), [0.29, 6.5, 1, 0.3, 0.045, 7], [4.5, 1.15]),
  row('bound', 4, listed(0.45, 0.45, 0, 0), [0.31, 5, 1, 0.3, 0.06, 9], [3.5, 1.15]),
  row('tripod', 6, alternating, [0.55, 2, 1.2, 0.2, 0.015, 0.5], [1.5, 2.5]),
  row('wave', [5, 8], oneByOne, [0.75, 0.8, 1.3, 0.18, 0.01, 0.3], [0.8, 2]),
  row('wave_strict', [3, 8], oneByOne, [0.85, 0.5, 1.3, 0.18, 0.01, 0.3], [0.5, 2]),
  row('ripple', 6, metachronal(1 / 3), [0.7, 1.2, 1.3, 0.18, 0.01, 0.3], [1, 2.2]),
  row('tetrapod', 6, metachronal(1 / 3, 2 / 3), [0.7, 1.2, 1.3, 0.18, 0.01, 0.3], [1, 2.2]),
  row('tetrapod8', 8, alternating, [0.6, 2, 1.2, 0.2, 0.01, 0.3], [1.2, 2.2]),
  row('metachronal', [3, Infinity], anyWave, [0.7, 0.8, 2, 0.18, 0.01, 0.3]),
  row('centipede', [9, Infinity], longWave(-1), [0.4, 0.8, 2, 0.18, 0.01, 0.3]),
  row('millipede', [9, Infinity], longWave(1), [0.7, 0.8, 2, 0.18, 0.01, 0.3]),
  row('hop', 1, alternating, [0.45, 1.5, 1.6, 0.2, 0.07, 0]),
];

/** For `gaits` and the manual. Kept out of the rows, so that a page does not download them. */
export const SUMMARIES: Record<string, string> = {
  biped_walk: 'Left, right, with a foot always down',
  biped_run: 'Left, right, with a flight after each',
  walk: 'Four beats: a hind foot, then the forefoot on its side',
  crawl: 'A slow walk with three feet always down',
  trot: 'Diagonal pairs, with two flights',
  walking_trot: 'Diagonal pairs with no flight, as heavy machines walk',
  pace: 'Both legs of a side together',
  canter: 'Three beats and a flight',
  gallop: 'The rotary gallop of dogs and cats, with two flights',
  gallop_transverse: 'The gallop of horses, with one flight',
  bound: 'Hind legs together, then forelegs together',
  tripod: 'Two alternating tripods',
  wave: 'Rear to front, one side after the other',
  wave_strict: 'A slow wave; up to six legs lift one at a time',
  ripple: 'A wave on each side, half a cycle apart',
  tetrapod: 'Three diagonal pairs in turn',
  tetrapod8: 'Two alternating sets of four, as spiders walk',
  metachronal: 'A wave from tail to head, for any number of pairs',
  centipede: 'A long wave from head to tail, with few feet down',
  millipede: 'A long wave from tail to head, with most feet down',
  hop: 'One leg, with a flight',
};

/** What `walk` and `run` mean, by leg count. */
const WALK_AND_RUN: Readonly<Record<number, [walk: string, run: string]>> = {
  1: ['hop', 'hop'],
  2: ['biped_walk', 'biped_run'],
  3: ['wave_strict', 'metachronal'],
  4: ['walk', 'gallop'],
  5: ['wave_strict', 'wave'],
  6: ['tripod', 'tripod'],
  7: ['metachronal', 'metachronal'],
  8: ['tetrapod8', 'tetrapod8'],
};

/** A four-beat walk keeps three feet down only from 0.75; the rest is time to shift the weight. */
const SUPPORTED_WALK_DUTY = 0.78;
/** How much faster `run` goes where it has the same footfalls as `walk`. */
const RUN_SPEEDUP = 2;

export function gaitsFor(legs: number): Gait[] {
  return GAITS.filter(({ legs: [fewest, most] }) => legs >= fewest && legs <= most);
}

/** The row for `name` on a rig with this many legs. Throws `no-legs` or `unfit-gait`. */
export function resolveGait(name: string, legs: number, profile: Profile = 'creature'): Gait {
  if (legs < 1) {
    throw new WalkerError(
      'no-legs',
      `The gait "${name}" needs legs, and none were found; name the feet in "legs".`,
    );
  }
  const [walk, run] = WALK_AND_RUN[legs] ?? ['metachronal', 'centipede'];
  const wanted = name === 'walk' ? walk : name === 'run' ? run : name;
  const fitting = gaitsFor(legs);
  const gait = fitting.find((candidate) => candidate.name === wanted);
  if (!gait) {
    const names = new Set(['walk', 'run', 'auto', ...fitting.map((candidate) => candidate.name)]);
    const count = counted(legs, 'leg');
    const fault = GAITS.some((known) => known.name === name)
      ? `The gait "${name}" does not fit ${count}`
      : `There is no gait "${name}" for ${count}`;
    throw new WalkerError('unfit-gait', `${fault}; these fit: ${[...names].join(', ')}.`);
  }
  const duty = gait.name === 'walk' ? SUPPORTED_WALK_DUTY : gait.duty;
  const own = profile === 'machine' ? { ...gait, ...gait.machine, duty } : gait;
  return name === 'run' && legs > 4 ? { ...own, speed: own.speed * RUN_SPEEDUP } : own;
}

/** Per leg, the phase in [0, 1) at which it lands. */
export function touchDownsOf(gait: Gait, legs: readonly LegPlace[]): number[] {
  return legs.map((leg) => fract(gait.phaseOf(leg, legs)));
}

/** Whether the upper body moves as in a run. In a trot or a pace it moves as in a walk, since left and right alternate. */
export function isRunLike(gait: Gait): boolean {
  const pair: LegPlace[] = [
    { side: 'left', pair: 0 },
    { side: 'right', pair: 0 },
  ];
  const [left, right] = touchDownsOf(gait, pair);
  return gait.flies && (gait.legs[1] <= 2 || Math.abs(left - right) !== 0.5);
}
