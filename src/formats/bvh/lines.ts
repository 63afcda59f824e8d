import type { WalkerError } from '../../rig/errors.js';
import { invalid, quote } from '../problems.js';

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

  fault(cause: string, line = this.number): WalkerError {
    return invalid(`line ${line} ${cause}`);
  }
}
