import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';

export const EXIT = { fine: 0, faultFound: 1, unusableInput: 2, nothingJudged: 3 } as const;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
  ENAMETOOLONG: 'the name is too long',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is too large',
  EROFS: 'the disk is read-only',
};

export function causeOfFailure(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? (code || message);
}

export function print(text: string): void {
  try {
    // Node's stream takes it for a success when only part of the text fits in a file.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    failOutput(error);
  }
}

export function failOutput(error: unknown): void {
  // A reader such as `head` may close the pipe early, which is no fault.
  if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
  printProblem(`Standard output cannot be written: ${causeOfFailure(error)}.`);
  process.exit(EXIT.unusableInput);
}

/** Names come from files, and a control character in one could rewrite the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function printProblem(message: string): void {
  process.stderr.write(`walker-preview: ${plain(message)}\n`);
}

/** Lines in which every column but the last is padded to its widest cell. */
export function table(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map((row) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widthOf(column)) : cell)).join('  '),
  );
}
