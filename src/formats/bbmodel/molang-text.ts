// Checks and normalises Molang source before molangjs evaluates it.

/** An expression as the library needs it, and what it costs. */
export interface Prepared {
  text: string;
  /** Characters gone through in one evaluation, loops included. */
  work: number;
  /** How many calls deep the library may go: one for each operator and bracket. */
  depth: number;
  /** Why it cannot be evaluated. */
  fault?: string;
}

/** The library parses in time that grows with the square of the length. */
const LONGEST = 4000;
/** The language's own limit on one loop. */
const MOST_ROUNDS = 1024;
/** Of one evaluation: room for a full loop around a short body, but not for one loop inside another. */
const MOST_WORK = 200_000;
const PREFIXES: Record<string, string> = { q: 'query', v: 'variable', t: 'temp', c: 'context' };

/** Lower case, with no spaces, and `q.` and its like written out. */
export function normalize(source: string): string {
  return source
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/(?<![\w.])([qvtc])\./g, (_, letter: string) => `${PREFIXES[letter]}.`);
}

/** The library reads any text as some number, so what is not Molang has to be caught here. */
export function prepare(source: string): Prepared {
  const plain = normalize(source);
  if (plain.length > LONGEST)
    return { text: '', work: 1, depth: 0, fault: `it is over ${LONGEST} characters long` };
  const text = plain
    // It misreads `.5`, `5.`, `5f` and `1e-3`.
    .replace(/(?<![\w.])((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)f?(?![\w.])/g, (number, digits: string) =>
      /^\d+(\.\d+)?$/.test(number) ? number : Number(digits).toFixed(12),
    )
    // Random values would make verdicts differ between runs, and `die_roll` can loop a billion times.
    .replace(/math\.(random|die_roll)(_integer)?\(/g, 'mean.$1(');
  let work = text.length;
  for (const [, rounds] of text.matchAll(/loop\((?:(\d+),)?/g)) {
    work *= Math.min(Number(rounds ?? MOST_ROUNDS) || 1, MOST_ROUNDS);
  }
  const depth = text.match(/[-+*/!?<>=&|({]/g)?.length ?? 0;
  return { text, work, depth, fault: work > MOST_WORK ? 'it loops too many times' : faultIn(text) };
}

function faultIn(text: string): string | undefined {
  const code = text.replace(/'[^']*'/g, '0');
  const stray = /[^\w.+\-*/()[\]{}<>=!&|?:;,]/.exec(code);
  if (stray) return `${JSON.stringify(stray[0])} is not Molang`;
  const open: string[] = [];
  for (const [bracket] of code.matchAll(/[()[\]{}]/g)) {
    if ('([{'.includes(bracket)) open.push(bracket);
    else if (!['()', '[]', '{}'].includes(open.pop() + bracket)) return 'its brackets do not match';
  }
  if (open.length > 0) return 'its brackets do not match';
  if (/[-+*/<>=&|?:,]($|[*/),;])|(^|\()[*/]/.test(code)) return 'an operator lacks a value';
  return /(?<![\w.])(nan|infinity|undefined)(?![\w.])/.test(code) ? 'it is not a number' : undefined;
}
