/** Moves the treadmill's grid under a walker. */
import { chordOf, fract, toRadians, wrapDegrees } from '../math/core.js';
import type { GridPlacement, StageMotion } from './frame.js';

/**
 * Runs the grid on by `loops` of `motion`, for a walker that aims `aim` degrees clockwise. It follows an
 * arc exactly, so many small steps end where one large one would.
 */
export function advanceGrid(grid: GridPlacement, motion: StageMotion, aim: number, loops: number): void {
  const { speed, heading, turn } = motion.measurement.belt;
  const seconds = loops * motion.clip.duration;
  const squares = (speed * seconds) / (grid.square * motion.legLength);
  const chord = chordOf(squares, toRadians(turn * seconds));
  const bearing = toRadians(aim + heading - grid.angle + (turn * seconds) / 2);
  grid.along = fract(grid.along + chord * Math.cos(bearing));
  grid.across = fract(grid.across + chord * Math.sin(bearing));
  grid.angle = wrapDegrees(grid.angle - turn * seconds);
  grid.distance = fract(grid.distance + squares);
}

/** The grid at `phase` of a first loop, lined up with the direction of travel. */
export function gridAt(motion: StageMotion, aim: number, phase: number): GridPlacement {
  const square = motion.gridSquare / motion.legLength;
  const grid = { along: 0, across: 0, angle: aim + motion.measurement.belt.heading, distance: 0, square };
  advanceGrid(grid, motion, aim, phase);
  return grid;
}
