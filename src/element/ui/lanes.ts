/** The geometry of the footfall chart: one lane a leg, and the spans of stance in it. */
import type { LegMeasurement } from '../../analysis/measurement.js';
import type { Contact } from '../../clip/contacts.js';
import { FootState } from '../../analysis/measurement.js';

/** A stretch of phase that does not wrap. */
export interface Span {
  from: number;
  to: number;
  kind: 'planted' | 'sliding' | 'sinking';
}

/** Stance first, then the faults that are painted over it. */
export function spansOf({ contacts, states }: Pick<LegMeasurement, 'contacts' | 'states'>): Span[] {
  const faults = (['sliding', 'sinking'] as const).flatMap((kind) =>
    runsOf(states, (state) => state === FootState[kind]).map(([from, to]) => ({ from, to, kind })),
  );
  return [...contacts.flatMap(unwrap).map(([from, to]): Span => ({ from, to, kind: 'planted' })), ...faults];
}

/** The stretches of phase over which the samples pass `test`. */
export function runsOf(states: Uint8Array, test: (state: number) => boolean): Contact[] {
  const runs: Contact[] = [];
  states.forEach((state, sample) => {
    if (!test(state)) return;
    if (sample === 0 || !test(states[sample - 1])) runs.push([sample / states.length, 0]);
    runs[runs.length - 1][1] = (sample + 1) / states.length;
  });
  return runs;
}

export function unwrap([down, up]: Contact): Contact[] {
  if (up >= down) return [[down, up]];
  return [
    [down, 1],
    [0, up],
  ];
}

/** CSS pixels. */
const TALLEST_LANE = { compact: 10, full: 15 };
const SIDE_GAP = 3;
/** The lanes never take more of the element's height than this. */
const HEIGHT_FRACTION = { compact: 0.25, full: 0.3 };

export interface Lane {
  leg: number;
  name: string;
  side: string;
  /** CSS pixels. */
  top: number;
  height: number;
}

/** Left legs, then right ones, each front to back: a wave along the body then reads as a diagonal. */
export function layOutLanes(
  legs: readonly { name: string; side: string }[],
  elementHeight: number,
  isCompact: boolean,
): { lanes: Lane[]; pitch: number; height: number } {
  const size = isCompact ? 'compact' : 'full';
  const room = Math.max(24, HEIGHT_FRACTION[size] * elementHeight - SIDE_GAP);
  const fitting = Math.min(TALLEST_LANE[size], room / Math.max(1, legs.length));
  const pitch = fitting >= 2 ? Math.floor(fitting) : fitting;
  const height = pitch - (pitch >= 12 ? 3 : pitch >= 8 ? 2 : pitch >= 3 ? 1 : 0);
  const lanes = legs
    .map(({ name, side }, leg) => ({ leg, name, side }))
    .sort((first, second) => Number(first.side > second.side) - Number(first.side < second.side))
    .map((lane, row) => ({
      ...lane,
      height,
      top: row * pitch + (lane.side === 'right' && legs.length > 2 ? SIDE_GAP : 0),
    }));
  const last = lanes.at(-1);
  return { lanes, pitch, height: last ? Math.ceil(last.top + height) : 8 };
}
