// Finds the loop length of motion that Molang drives, by comparing it with itself at each lag.
import { fract, wrapDegrees } from '../../math/core.js';

/** One value that Molang drives. */
export interface Signal {
  valueAt(time: number): number;
  /** Degrees, so that a wheel that spins on and on repeats with every turn. */
  isAngle: boolean;
}

export interface Period {
  /** Seconds; 0 when nothing moves. */
  duration: number;
  /** False when some of the motion does not repeat in that time. */
  isExact: boolean;
}

interface Rhythm {
  /** Seconds; Infinity when it never repeats. */
  period: number;
  /** How much it shows, in degrees. */
  weight: number;
}

/** Seconds. Vanilla walks are timed by distance, and take about 9.4 to repeat when played by the clock. */
const LONGEST = 12;
/** Seconds shown of a motion that never repeats. */
const UNREPEATING = 4;
/** Lags tried a second: a dozen or more to the quickest stride. */
const RATE = 60;
/** More than a centipede has. */
const MOST_SIGNALS = 256;
const PROBES = 24;
const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;
/** Fractions of the greatest mismatch: a minimum worth refining, and one that counts as a repeat. */
const NEAR_MATCH = 0.2;
const MATCH = 1e-5;
const MOST_DIPS = 12;
/** Golden sections that narrow a lag to under a microsecond. */
const SECTIONS = 24;
/** A fraction of a cycle: rounded constants, such as 57.3 for 180/π, leave equal periods this far apart. */
const SLIP = 0.004;
const MOST_CYCLES = 8;
/** Degrees that show as much as one unit of travel, on a limb about 12 units long. */
const DEGREES_A_UNIT = 5;
/** Degrees: a spinning rotor must not outweigh the legs. */
const HEAVIEST = 45;
/** The fraction of the motion that must loop when not all of it can. */
const MAIN_FRACTION = 2 / 3;

/** The shortest time in which all the signals repeat, or failing that, in which the strongest do. */
export function findPeriod(signals: Signal[]): Period {
  const rhythms = signals
    .slice(0, MOST_SIGNALS)
    .map(rhythmOf)
    .filter(({ weight }) => weight > 0);
  if (rhythms.length === 0) return { duration: 0, isExact: true };
  const weightOf = (some: Rhythm[]): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const closes = (duration: number, { period }: Rhythm): boolean =>
    duration > period / 2 && Math.abs(duration / period - Math.round(duration / period)) < SLIP;
  const candidates = [...new Set(rhythms.map(({ period }) => period))]
    .flatMap((period) => Array.from({ length: MOST_CYCLES }, (_, cycle) => period * (cycle + 1)))
    .filter((duration) => duration <= LONGEST)
    .sort((first, second) => first - second)
    .map((duration) => ({ duration, closed: rhythms.filter((rhythm) => closes(duration, rhythm)) }));
  const exact = candidates.find(({ closed }) => closed.length === rhythms.length);
  if (exact) return { duration: exact.duration, isExact: true };
  const most = candidates.reduce((heaviest, { closed }) => Math.max(heaviest, weightOf(closed)), 0);
  const main = candidates.find(({ closed }) => weightOf(closed) >= MAIN_FRACTION * most);
  return { duration: main?.duration ?? UNREPEATING, isExact: false };
}

function rhythmOf({ valueAt, isAngle }: Signal): Rhythm {
  const lags = LONGEST * RATE + 2;
  const samples = Float64Array.from({ length: 2 * lags }, (_, sample) => valueAt(sample / RATE));
  // Unevenly spaced, so that they alias with no period.
  const probes = Array.from({ length: PROBES }, (_, probe) =>
    Math.floor(lags * fract(probe * GOLDEN_SECTION)),
  );
  const mismatchOf = (later: (probe: number) => number, among = probes): number =>
    among.reduce((sum, probe) => {
      const change = later(probe) - samples[probe];
      return sum + (isAngle ? wrapDegrees(change) : change) ** 2 / among.length;
    }, 0);
  const mismatches = Array.from({ length: lags }, (_, lag) => mismatchOf((probe) => samples[probe + lag]));
  const greatest = Math.max(...mismatches);
  const weight = Math.min(HEAVIEST, Math.sqrt(greatest) * (isAngle ? 1 : DEGREES_A_UNIT));
  const mismatchAt = (time: number): number => mismatchOf((probe) => valueAt(probe / RATE + time));

  const isDip = (lag: number): boolean =>
    mismatches[lag] < Math.min(NEAR_MATCH * greatest, mismatches[lag - 1]) &&
    mismatches[lag] <= mismatches[lag + 1];
  const all = [...mismatches.keys()];
  const fullMismatch = (lag: number): number => mismatchOf((sample) => samples[sample + lag], all);
  for (let lag of all.filter(isDip).slice(0, MOST_DIPS)) {
    // A few probes can miss the edges of a square wave, and then match a little too early.
    while (fullMismatch(lag + 1) < fullMismatch(lag)) lag++;
    const period = lowestPoint(mismatchAt, (lag - 1) / RATE, (lag + 1) / RATE);
    const best = mismatches[lag] <= mismatchAt(period) ? lag / RATE : period;
    if (mismatchAt(best) < MATCH * greatest) return { period: Number(best.toFixed(6)), weight };
  }
  return { period: Infinity, weight };
}

function lowestPoint(heightAt: (at: number) => number, low: number, high: number): number {
  let best = low + GOLDEN_SECTION * (high - low);
  let least = heightAt(best);
  for (let section = 0; section < SECTIONS; section++) {
    const trial = low + high - best;
    const height = heightAt(trial);
    const worse = height < least ? best : trial;
    if (height < least) [best, least] = [trial, height];
    if (worse < best) low = worse;
    else high = worse;
  }
  return best;
}
