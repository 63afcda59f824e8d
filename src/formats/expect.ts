// Small validators that narrow parsed JSON to a type.
import { isRecord } from './json.js';
import { invalid, quote } from './problems.js';

/** Gives the value found at `place` with its type proven, or throws an error that names the place. */
export type Validator<Value> = (value: unknown, place: string) => Value;

export function expecting<Value>(wanted: string, accepts: (value: unknown) => boolean): Validator<Value> {
  return (value, place) => {
    if (accepts(value)) return value as Value;
    throw invalid(`${place} must be ${wanted}, but is ${quote(value)}`);
  };
}

export const text = expecting<string>('a string', (value) => typeof value === 'string');
export const flag = expecting<boolean>('true or false', (value) => typeof value === 'boolean');
export const number = expecting<number>('a finite number', Number.isFinite);
export const anyList = expecting<unknown[]>('a list', Array.isArray);
export const anyRecord = expecting<Record<string, unknown>>('an object', isRecord);

export function numbers<Tuple extends number[]>(length: Tuple['length']): Validator<Tuple> {
  const sized = expecting(
    `a list of ${length} numbers`,
    (value) => Array.isArray(value) && value.length === length,
  );
  return (value, place) => list(number)(sized(value, place), place) as Tuple;
}

export function oneOf<const Word extends string>(words: readonly Word[]): Validator<Word> {
  return expecting(`one of ${words.join(', ')}`, (value) => words.includes(value as Word));
}

export function optional<Value, Fallback = undefined>(
  check: Validator<Value>,
  fallback?: Fallback,
): Validator<Value | Fallback> {
  return (value, place) =>
    value === undefined || value === null ? (fallback as Fallback) : check(value, place);
}

export function list<Item>(check: Validator<Item>): Validator<Item[]> {
  return (value, place) => anyList(value, place).map((item, index) => check(item, `${place}[${index}]`));
}

/** Keys that `fields` does not list are dropped. */
export function record<Shape>(fields: { [Key in keyof Shape]: Validator<Shape[Key]> }): Validator<Shape> {
  const checks = Object.entries(fields) as [string, Validator<unknown>][];
  return (value, place) => {
    const found = anyRecord(value, place);
    const checked: Record<string, unknown> = {};
    for (const [key, check] of checks) checked[key] = check(found[key], place ? `${place}.${key}` : key);
    return checked as Shape;
  };
}
