import type { WalkerError } from '../../rig/errors.js';
import { invalid, quote } from '../problems.js';

const MINUS = 45;
const POINT = 46;
const ZERO = 48;

/** Control characters and the no-break space count too. */
function isSpace(code: number): boolean {
  return code <= 32 || code === 160;
}

/** Walks through a text a line at a time, so that a long take is never split into strings all at once. */
export class Lines {
  /** Of the line last given, from 1. */
  number = 0;
  private readonly pattern = /([^\r\n]*)(?:\r\n?|\n|$)/y;

  constructor(private readonly text: string) {}

  /** Characters not yet read. */
  get left(): number {
    return this.text.length - this.pattern.lastIndex;
  }

  /** Whether only white space is left. */
  get isAtEnd(): boolean {
    return !/\S/.test(this.text.slice(this.pattern.lastIndex));
  }

  /** The next line that is not blank, trimmed. */
  next(): string | undefined {
    while (this.left > 0) {
      this.number++;
      const line = this.pattern.exec(this.text)![1].trim();
      if (line) return line;
    }
    return undefined;
  }

  /** `word` as a number. BVH has no lists or digit groups, so a comma can only be a locale's decimal mark. */
  numberFrom(word: string | undefined): number {
    const value = word?.includes(',') ? Number(word.replace(',', '.')) : Number(word);
    if (word && Number.isFinite(Math.fround(value))) return value;
    throw this.fault(word ? `has ${quote(word)} where a number belongs` : 'lacks a number');
  }

  /** Counts the numbers of a line, and writes those that fit into `out`. A take has millions, so plain decimals make no strings. */
  numbersFrom(line: string, out: Float32Array): number {
    let count = 0;
    for (let at = 0; at < line.length; at++) {
      if (isSpace(line.charCodeAt(at))) continue;
      const start = at;
      const sign = line.charCodeAt(at) === MINUS ? -1 : 1;
      let digits = 0;
      let divisor = 0;
      for (at += sign < 0 ? 1 : 0; at < line.length; at++) {
        const code = line.charCodeAt(at);
        if (code >= ZERO && code <= ZERO + 9) {
          digits = 10 * digits + (code - ZERO);
          divisor *= 10;
        } else if (code === POINT && divisor === 0) divisor = 1;
        else if (isSpace(code)) break;
        else digits = NaN;
      }
      const isPlain = digits < Number.MAX_SAFE_INTEGER && line.charCodeAt(at - 1) >= ZERO;
      out[count++] = isPlain ? (sign * digits) / (divisor || 1) : this.numberFrom(line.slice(start, at));
    }
    return count;
  }

  fault(cause: string, line = this.number): WalkerError {
    return invalid(`line ${line} ${cause}`);
  }
}
