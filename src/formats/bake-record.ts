// The metadata that a bake stores with its clip, by which a later bake recognises it.
import type { Clip } from '../rig/clip.js';
import { isRecord } from './json.js';

/** Under `extras.walkerPreview` of a baked clip. It tells what a bake added from what the author wrote. */
export interface BakeRecord {
  /**
   * Higher than that of any clip baked into the file before. 0 where the record is only implied.
   * A clip that was only fixed has none, and still counts as the author's.
   */
  order?: number;
  /** Set on the author's own clip, baked in its own place. */
  isOwn?: boolean;
  speed: number;
  heading: number;
  turn?: number;
  /** Seconds: the times of the step events that were added. */
  steps: number[];
  /** Those of `speed`, `heading`, `turn` and `events` that keep the author's value instead of the bake's. */
  kept?: string[];
  /** How it was judged. The pipeline writes and reads it. */
  judged?: unknown;
  /** The CRC-32 of each file that was written beside a `rig.json`, by path. */
  files?: Record<string, number>;
}

export interface StepEvent {
  name: 'sfx_step';
  /** Seconds. */
  time: number;
  leg: string;
}

export function isStepEvent(event: unknown): event is StepEvent {
  return isRecord(event) && event.name === 'sfx_step' && typeof event.leg === 'string';
}

/** The first release wrote no record, so there one is implied by the exact fields that it did write. */
export function bakeRecordOf(extras: unknown): BakeRecord | undefined {
  if (!isRecord(extras)) return undefined;
  const { walkerPreview: record, speed, heading, turn, events } = extras;
  if (isRecord(record) && Number.isSafeInteger(record.order ?? 0) && Array.isArray(record.steps))
    return record as unknown as BakeRecord;
  if (typeof speed !== 'number' || typeof heading !== 'number') return undefined;
  if (turn !== undefined && typeof turn !== 'number') return undefined;
  if (!Array.isArray(events) || !events.every(isStepEvent)) return undefined;
  return { order: 0, speed, heading, turn, steps: events.map(({ time }) => time) };
}

/** What a clip takes from the `extras` that its file gives it. */
export function fromExtras(extras: unknown): Pick<Clip, 'extras' | 'bakeOrder' | 'isDerived'> {
  if (extras === undefined || extras === null) return {};
  const record = bakeRecordOf(extras);
  const bakeOrder = record?.order ?? undefined;
  return { extras, bakeOrder, ...(bakeOrder !== undefined && !record?.isOwn && { isDerived: true }) };
}

/** A Bedrock animation has no `extras`, so this statement in its timeline says that a bake added it. */
export const ADDED_BY_BAKE = 'temp.walker_added = 1;';
