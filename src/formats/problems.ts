// Helpers for the errors and warnings of the readers.
import { WalkerError } from '../rig/errors.js';

/** Enough names to recognise a fault by, few enough for one line. */
const NAMES_SHOWN = 4;
const QUOTE_LENGTH = 80;

/** A reader states only the cause. `readRig` puts the file's name before it. */
export function invalid(cause: string): WalkerError {
  return new WalkerError('invalid-file', cause);
}

/** A failed connection or server says nothing of the model, and its message names the URL already. */
export function isOutage(error: unknown): boolean {
  return error instanceof WalkerError && (error.code === 'network' || error.code === 'http-error');
}

/** Why a file beside the model is left out. An outage is thrown on, since half a model must not be judged. */
export function whyLeftOut(error: unknown): string {
  if (isOutage(error)) throw error;
  return causeOf(error);
}

/** Runs `step`, and puts the file's name before the cause of a `WalkerError`. */
export async function naming<Result>(name: string, step: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await step();
  } catch (error) {
    if (!(error instanceof WalkerError) || isOutage(error)) throw error;
    const named = new WalkerError(error.code, `${name.replace(/\s/g, ' ')}: ${causeOf(error)}.`);
    throw Object.assign(named, error);
  }
}

/** A value from a file, made fit for a one-line message. */
export function quote(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'object' && value) return Array.isArray(value) ? 'a list' : 'an object';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH)}…` : text;
}

/** Adds one warning for all of `names`, or none when there are none. */
export function warnOf(warnings: string[], sentence: string, names: Iterable<string>): void {
  const unique = [...new Set(names)];
  if (unique.length === 0) return;
  const more = unique.length > NAMES_SHOWN ? ` and ${unique.length - NAMES_SHOWN} more` : '';
  warnings.push(`${sentence}: ${unique.slice(0, NAMES_SHOWN).join(', ')}${more}.`);
}

/** The message of anything thrown, on one line and without its full stop. */
export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, ' ').replace(/\.$/, '');
}

/** `list[index]`, where the file gave `index` at `place`. */
export function itemAt<Item>(
  list: readonly Item[] | undefined,
  index: unknown,
  place: string,
): NonNullable<Item> {
  const item = typeof index === 'number' ? list?.[index] : undefined;
  if (index === undefined) throw invalid(`${place} is missing`);
  if (item === undefined || item === null)
    throw invalid(`${place} refers to ${quote(index)}, which does not exist`);
  return item;
}

export function checkFinite(values: ArrayLike<number>, place: string): void {
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index]))
      throw invalid(`${place} holds ${quote(values[index])} where a finite number belongs`);
  }
}
