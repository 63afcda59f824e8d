// Typed access to the loosely typed JSON of a Blockbench project.
import { newVec3, type Vec3 } from '../../math/core.js';
import { isRecord } from '../json.js';
import { invalid, quote } from '../problems.js';

export type Fields = Record<string, unknown>;

/** Far beyond any model, and small enough that squares and products still fit a 32-bit float. */
export const LARGEST_NUMBER = 1e9;

/** Plugins and hand edits leave numbers as strings. NaN when the value is neither, or is out of range. */
export function toNumber(value: unknown): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof number === 'number' && Math.abs(number) <= LARGEST_NUMBER ? number : NaN;
}

export function numberAt(value: unknown, place: string, fallback?: number): number {
  const number = toNumber(value ?? fallback);
  if (Number.isNaN(number)) throw invalid(`${place} holds ${quote(value)} where a finite number belongs`);
  return number;
}

export function numbersAt(value: unknown, count: number, place: string): number[] {
  if (!Array.isArray(value) || value.length < count)
    throw invalid(`${place} must be a list of ${count} numbers`);
  return value.slice(0, count).map((item) => numberAt(item, place));
}

export function vectorAt(value: unknown, place: string, fallback = newVec3()): Vec3 {
  return numbersAt(value ?? fallback, 3, place) as Vec3;
}

/** An absent list is an empty one. */
export function listAt(value: unknown, place: string): unknown[] {
  const list = value ?? [];
  if (!Array.isArray(list)) throw invalid(`${place} must be a list, but is ${quote(value)}`);
  return list;
}

/** An absent object is an empty one. */
export function recordAt(value: unknown, place: string): Fields {
  const record = value ?? {};
  if (!isRecord(record)) throw invalid(`${place} must be an object, but is ${quote(value)}`);
  return record;
}

export function recordsAt(value: unknown, place: string): Fields[] {
  return listAt(value, place).map((item, index) => recordAt(item, `${place}[${index}]`));
}

export function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' && value ? value : fallback;
}

/** Whether the file was saved in a format before `major.minor`. 4.10 comes after 4.5. */
export function isOlderThan(json: Fields, major: number, minor: number): boolean {
  const version = recordAt(json.meta, 'meta').format_version;
  const parts = typeof version === 'object' ? null : /^(\d+)(?:\.(\d+))?/.exec(String(version));
  if (!parts) throw invalid(`meta.format_version must be like "4.10", but is ${quote(version)}`);
  return (Number(parts[1]) - major || Number(parts[2] ?? 0) - minor) < 0;
}

/** The uuids of the animators, among those of `animations`, that have a key which `picks` accepts. */
export function uuidsKeyedIn(animations: Fields[], picks: (key: unknown) => boolean): Set<unknown> {
  return new Set(
    animations
      .flatMap(({ animators }) => Object.entries(isRecord(animators) ? animators : {}))
      .filter(
        ([, animator]) =>
          isRecord(animator) && Array.isArray(animator.keyframes) && animator.keyframes.some(picks),
      )
      .map(([uuid]) => uuid),
  );
}

/** The kind of project, such as `free` or `modded_entity`. */
export function formatOf(json: Fields): string {
  return textOr(recordAt(json.meta, 'meta').model_format, '');
}

/** Hytale's plugin has rules of its own for loops, rotations and scales. */
export function isHytale(json: Fields): boolean {
  return formatOf(json).startsWith('hytale_');
}
