import type { Contact, LegMeasurement } from '../../analysis/measurement.js';
import { FootState } from '../../analysis/measurement.js';

/** A stretch of phase that does not wrap. */
export interface Span {
  from: number;
  to: number;
  kind: 'planted' | 'sliding' | 'sinking';
}

/** Stance first, then the faults that are painted over it. */
export function spansOf({ contacts, states }: LegMeasurement): Span[] {
  const spans = contacts.flatMap(unwrap).map(([from, to]): Span => ({ from, to, kind: 'planted' }));
  let start = 0;
  for (let sample = 1; sample <= states.length; sample++) {
    if (states[sample] === states[start]) continue;
    const kind =
      states[start] === FootState.sliding ? 'sliding' : states[start] === FootState.sinking && 'sinking';
    if (kind) spans.push({ from: start / states.length, to: sample / states.length, kind });
    start = sample;
  }
  return spans;
}

function unwrap([down, up]: Contact): Contact[] {
  if (up >= down) return [[down, up]];
  return [
    [down, 1],
    [0, up],
  ];
}

/** Left legs, then right ones, each front to back: a wave along the body then reads as a diagonal. */
export function laneOrder(legs: readonly { side: string }[]): number[] {
  const onSide = (side: string): number[] => legs.flatMap((leg, index) => (leg.side === side ? [index] : []));
  return [...onSide('left'), ...onSide('right')];
}
