import { bakeRecordOf, isStepEvent, type BakeRecord, type StepEvent } from '../bake-record.js';
import { isRecord } from '../json.js';
import { isOnce, tidy, type Take } from './take.js';

type Extras = Record<string, unknown>;

export const PACE_KEYS = ['speed', 'heading', 'turn'] as const;

/** Only an object can take more keys, so any other value moves under one. */
export function asRecord(extras: unknown = {}): Extras {
  return isRecord(extras) ? extras : { value: extras };
}

/** A clip's `extras` without what an earlier bake added. A value that was edited since is the author's. */
export function ownExtras(extras: unknown): Extras {
  const own = { ...asRecord(extras) };
  const record = bakeRecordOf(extras);
  if (!record) return own;
  delete own.walkerPreview;
  for (const key of PACE_KEYS) {
    if (own[key] === record[key] && !(Array.isArray(record.kept) && record.kept.includes(key)))
      delete own[key];
  }
  const steps = new Set(record.steps);
  if (Array.isArray(own.events))
    own.events = own.events.filter((event) => !(isStepEvent(event) && steps.has(event.time)));
  return own;
}

/** The keys under which the author's value stands where the bake's would go. */
export function keptKeys(own: Extras): string[] {
  const hasOtherEvents = 'events' in own && !Array.isArray(own.events);
  return [...PACE_KEYS.filter((key) => key in own), ...(hasOtherEvents ? ['events'] : [])];
}

/** The author's `extras`, and beside them what a game needs to move the walker. */
export function extrasOf(take: Take, files?: BakeRecord['files']): Extras {
  const { own, order } = take;
  // `turn` is undefined, and so not written, on a straight course.
  const pace = { speed: tidy(take.speed), heading: tidy(take.heading), turn: tidy(take.turn) || undefined };
  const steps = stepsOf(take);
  const kept = keptKeys(own);
  const record: BakeRecord = {
    order,
    isOwn: take.isOwn,
    ...pace,
    steps: steps.map(({ time }) => time),
    kept: kept.length > 0 ? kept : undefined,
    judged: take.judged,
    files,
  };
  if (kept.includes('events')) return { ...pace, ...own, walkerPreview: { ...record, events: steps } };

  const given = (own.events ?? []) as unknown[];
  const timed = given.filter(isTimed);
  const events = [
    ...given.filter((event) => !isTimed(event)),
    ...[...(isOnce(take) ? timed : repeated(timed, take)), ...steps].sort(byTime),
  ];
  return { ...pace, ...own, events, walkerPreview: record };
}

export function stepsOf(take: Take): StepEvent[] {
  const { clip, touchDowns } = take;
  return repeated(
    touchDowns.map(({ leg, phase }): StepEvent => ({ name: 'sfx_step', time: phase * clip.duration, leg })),
    take,
  ).sort(byTime);
}

/** An animation's `extras` for a model that is `scale` times the size. */
export function scaledExtras<Value>(extras: Value, scale: number): Value {
  if (!isRecord(extras) || scale === 1) return extras;
  const scaled = (length: unknown): unknown => (typeof length === 'number' ? tidy(length * scale) : length);
  const withSpeed = (holder: Extras): Extras => ({ ...holder, speed: scaled(holder.speed) });
  const { walkerPreview: record } = extras;
  if (!isRecord(record)) return withSpeed(extras) as Value;
  const judged = isRecord(record.judged) ? withSpeed(record.judged) : undefined;
  // The seconds of a stride, and its length.
  if (Array.isArray(judged?.fingerprint))
    judged.fingerprint = [judged.fingerprint[0], scaled(judged.fingerprint[1])];
  return { ...withSpeed(extras), walkerPreview: { ...withSpeed(record), judged } } as Value;
}

interface Timed {
  /** Seconds. */
  time: number;
}

export function isTimed(event: unknown): event is Timed {
  return isRecord(event) && typeof event.time === 'number';
}

function byTime(first: Timed, second: Timed): number {
  return first.time - second.time;
}

function repeated<Event extends Timed>(events: Event[], { clip, cycles, start }: Take): Event[] {
  return Array.from({ length: cycles }, (_, cycle) =>
    events.map((event) => ({ ...event, time: tidy(start + cycle * clip.duration + event.time) })),
  ).flat();
}
