// Fits the walker's velocity and turn to its planted feet.
import { toDegrees, toRadians, type Vec3 } from '../math/core.js';
import type { Level } from './foot-loop.js';
import { indicesOf, mean, percentile, type Run } from '../math/series.js';
import type { Traces } from './trace.js';

/** The walker's motion over the ground that best explains its planted feet. */
export interface BeltFit {
  /** Rig units per second, of the middle of the rest stance. */
  velocity: Level;
  /** Degrees per second, clockwise. */
  turn: number;
  /** The quartiles of the planted feet's own speeds along `velocity`. */
  range: [low: number, high: number];
}

/**
 * The fraction of a straight belt's squared error that a turn may leave. One side stepping further than
 * the other looks a little like a turn too, but leaves a sixth or more.
 */
const TURN_LEAVES = 0.05;
/** Degrees over the clip: less is rounding. */
const LEAST_TURN = 1;

/** A least-squares fit over every planted step. `knownTurn` is in degrees per second, and `course` a known unit direction. */
export function fitBelt(
  { feet, samples }: Traces,
  contacts: readonly Run[][],
  centre: Vec3,
  duration: number,
  knownTurn?: number,
  course?: Level,
): BeltFit | undefined {
  // Per planted step and axis: the walker's velocity that it implies, and what one radian a second adds to that.
  const implied: number[][] = [[], []];
  const levers: number[][] = [[], []];
  feet.forEach((foot, leg) => {
    for (const step of contacts[leg].flatMap((run) => indicesOf(run, samples))) {
      implied[0].push((-foot.stepX[step] * samples) / duration);
      implied[1].push((-foot.stepZ[step] * samples) / duration);
      levers[0].push(centre[2] - foot.touchZ[step]);
      levers[1].push(foot.touchX[step] - centre[0]);
    }
  });
  if (implied[0].length === 0) return undefined;
  const found = knownTurn === undefined ? findTurn(implied, levers) : 0;
  const turn = knownTurn ?? (Math.abs(found * duration) >= LEAST_TURN ? found : 0);
  const [alongX, alongZ] = implied.map((values, axis) =>
    values.map((value, index) => value - toRadians(turn) * levers[axis][index]),
  );
  const free: Level = [mean(alongX), mean(alongZ)];
  const velocity = (course?.map((part) => part * (free[0] * course[0] + free[1] * course[1])) ??
    free) as Level;
  const speed = Math.hypot(...velocity) || 1;
  const speeds = alongX.map((x, index) => (x * velocity[0] + alongZ[index] * velocity[1]) / speed);
  return { velocity, turn, range: [percentile(speeds, 0.25), percentile(speeds, 0.75)] };
}

function findTurn(implied: number[][], levers: number[][]): number {
  let error = 0;
  let leverage = 0;
  let product = 0;
  for (const axis of [0, 1]) {
    const [meanImplied, meanLever] = [mean(implied[axis]), mean(levers[axis])];
    implied[axis].forEach((value, index) => {
      const lever = levers[axis][index] - meanLever;
      error += (value - meanImplied) ** 2;
      leverage += lever ** 2;
      product += (value - meanImplied) * lever;
    });
  }
  return product ** 2 > (1 - TURN_LEAVES) * error * leverage ? toDegrees(product / leverage) : 0;
}
