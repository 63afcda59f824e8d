import { styleText } from 'node:util';

export const EXIT = { fine: 0, faultFound: 1, unusableInput: 2, nothingJudged: 3 } as const;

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
