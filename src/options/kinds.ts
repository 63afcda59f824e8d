import type { LegHint } from '../anatomy/anatomy.js';
import type { Axis } from '../rig/conventions.js';

/** One type of value. It reads attribute text, fragment text, flags and property values alike. */
export interface Kind<Value> {
  /** Completes "must be …". */
  expected: string;
  /** The control that suits it, if not a text field. */
  type?: 'flag' | 'number' | 'list';
  /** The words that it takes by name; for a list, that each entry does. */
  values?: readonly string[];
  /** Inclusive bounds of a number. */
  min?: number;
  max?: number;
  /** Undefined when `raw` is not a legal value. */
  parse(raw: unknown): Value | undefined;
}

export const text: Kind<string> = {
  expected: 'text',
  parse: (raw) =>
    typeof raw === 'string' || typeof raw === 'number' || raw instanceof URL ? String(raw) : undefined,
};

/** Presence means true, as in HTML, but a link or a framework that spells out false is believed. */
export const flag: Kind<boolean> = {
  expected: 'present or absent',
  type: 'flag',
  parse: (raw) => (typeof raw === 'string' ? !/^(false|0)$/i.test(raw.trim()) : Boolean(raw)),
};

const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

function numberWhere(expected: string, accepts: (value: number) => boolean): Kind<number> {
  return {
    expected,
    type: 'number',
    parse(raw) {
      const value = typeof raw === 'string' && DECIMAL.test(raw) ? Number(raw) : raw;
      return typeof value === 'number' && Number.isFinite(value) && accepts(value) ? value : undefined;
    },
  };
}

export const anyNumber = numberWhere('a number', () => true);
export const nonNegative: Kind<number> = {
  ...numberWhere('a number, 0 or more', (value) => value >= 0),
  min: 0,
};
export const positive = numberWhere('a number above 0', (value) => value > 0);

export function between(min: number, max: number): Kind<number> {
  return {
    ...numberWhere(`a number from ${min} to ${max}`, (value) => value >= min && value <= max),
    min,
    max,
  };
}

function wordOf(raw: unknown): string | undefined {
  return typeof raw === 'string' ? raw.trim().toLowerCase() : undefined;
}

export const word: Kind<string> = { expected: 'a name', parse: wordOf };

export function oneOf<const Word extends string>(...words: Word[]): Kind<Word> {
  return {
    expected: `one of ${words.join(', ')}`,
    values: words,
    parse: (raw) => words.find((candidate) => candidate === wordOf(raw)),
  };
}

/** A bare word that is none of the names is taken for a typing error, not for a file. */
export function nameOrUrl(names: Kind<string>): Kind<string> {
  return {
    expected: `${names.expected}, or a URL`,
    values: names.values,
    parse: (raw) => names.parse(raw) ?? (/[./\\:]/.test(text.parse(raw) ?? '') ? text.parse(raw) : undefined),
  };
}

export function listOf<Value>(item: Kind<Value>): Kind<Value[]> {
  return {
    expected: `a list, each ${item.expected}`,
    type: 'list',
    values: item.values,
    parse(raw) {
      const entries: unknown = typeof raw === 'string' ? raw.split(/[\s,]+/).filter(Boolean) : raw;
      if (!Array.isArray(entries)) return undefined;
      const values = entries.map((entry) => item.parse(entry));
      return values.includes(undefined) ? undefined : (values as Value[]);
    },
  };
}

/** A list that is kept as text, as a class list is. */
export function wordsOf<const Word extends string>(...words: Word[]): Kind<Word | `${Word} ${string}`> {
  const list = listOf(oneOf(...words));
  return { ...list, parse: (raw) => list.parse(raw)?.join(' ') as Word | undefined };
}

/** A list of numbers with one place for each of `parts`. */
export function tupleOf<Value extends number[]>(
  expected: string,
  parts: Kind<number>[],
  accepts: (value: Value) => boolean = () => true,
): Kind<Value> {
  return {
    expected,
    parse(raw) {
      const numbers = listOf(anyNumber).parse(raw) as Value | undefined;
      const fits =
        numbers?.length === parts.length &&
        parts.every((part, index) => part.parse(numbers[index]) !== undefined);
      return fits && accepts(numbers) ? numbers : undefined;
    },
  };
}

/** Names may hold spaces, so commas separate the pairs when there are any. */
export const namedNumbers: Kind<Record<string, number>> = {
  expected: 'a list of name:number',
  parse(raw) {
    const pairs =
      typeof raw === 'string'
        ? raw
            .split(raw.includes(',') ? ',' : /\s+/)
            .filter((pair) => pair.trim())
            .map((pair) => /^\s*(.+):([^:]+)$/.exec(pair)?.slice(1) ?? [])
        : typeof raw === 'object' && raw && Object.entries(raw);
    const parsed = pairs ? pairs.map(([name, value]) => [name, anyNumber.parse(value)]) : [[]];
    return parsed.every(([, value]) => value !== undefined) ? Object.fromEntries(parsed) : undefined;
  },
};

/** A plus sign in a URL arrives as a space, so both are accepted. */
export const axis: Kind<Axis> = {
  expected: 'one of x, -x, z, -z',
  values: ['x', '-x', 'z', '-z'],
  parse(raw) {
    const match = /^([+-]?)([xz])$/.exec(wordOf(raw) ?? '');
    return match ? (`${match[1] || '+'}${match[2]}` as Axis) : undefined;
  },
};

const LEG_FIELDS: Record<keyof LegHint, Kind<unknown>> = {
  foot: text,
  side: { expected: 'left or right', parse: (raw) => ['left', 'right'].find(startsWith(raw)) },
  end: oneOf('front', 'middle', 'hind'),
  hip: text,
  reach: positive,
  bias: anyNumber,
  roll: between(0, 90),
};

function startsWith(raw: unknown): (candidate: string) => boolean {
  const start = wordOf(raw);
  return (candidate) => Boolean(start && candidate.startsWith(start));
}

const leg: Kind<LegHint> = {
  expected: 'a foot',
  parse(raw) {
    if (typeof raw === 'string') return { foot: raw };
    if (typeof raw !== 'object' || raw === null) return undefined;
    const given = raw as Record<string, unknown>;
    // Gait tools commonly call the foot node `target`.
    const fields: Record<string, unknown> = { ...given, foot: given.foot ?? given.target ?? given.name };
    if (Object.keys(given).some((field) => !(field in LEG_FIELDS) && field !== 'target' && field !== 'name'))
      return undefined;
    const hint: Record<string, unknown> = {};
    for (const [field, kind] of Object.entries(LEG_FIELDS)) {
      if (fields[field] === undefined) continue;
      hint[field] = kind.parse(fields[field]);
      if (hint[field] === undefined) return undefined;
    }
    return hint.foot === undefined ? undefined : (hint as unknown as LegHint);
  },
};

/** Names may hold spaces, so commas separate them when there are any. Objects come as an array or as JSON. */
export const legs: Kind<LegHint[]> = {
  expected: `foot node names, or objects with ${Object.keys(LEG_FIELDS).join(', ')}`,
  parse(raw) {
    if (typeof raw !== 'string') return listOf(leg).parse(raw);
    if (!raw.trim().startsWith('[')) {
      const names = raw.split(raw.includes(',') ? ',' : /\s+/);
      return listOf(leg).parse(names.map((name) => name.trim()).filter(Boolean));
    }
    try {
      return listOf(leg).parse(JSON.parse(raw));
    } catch {
      return undefined;
    }
  },
};
