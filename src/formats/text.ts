// Turns bytes into text, and tells what a text file is from its opening.
import type { WalkerError } from '../rig/errors.js';
import { invalid } from './problems.js';

/** Room for the comments and blank lines that can come before the first tag of a page. */
export const OPENING_BYTES = 1024;

const ENCODING_BY_MARK: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** UTF-8, unless a byte-order mark says UTF-16. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(ENCODING_BY_MARK[bytes.subarray(0, 2).join()]).decode(bytes);
}

/** The start of a file as text, without leading white space. */
export function openingOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, OPENING_BYTES)).trimStart();
}

export function isHtmlPage(bytes: Uint8Array): boolean {
  return /^(?=<)[^]*<(!doctype html|html|head|body|meta|title|script|div|h1|p)[\s>]/i.test(openingOf(bytes));
}

/** Undefined unless the file is a Git LFS pointer. */
export function lfsPointerError(bytes: Uint8Array): WalkerError | undefined {
  if (!openingOf(bytes).startsWith('version https://git-lfs')) return undefined;
  return invalid('this is a Git LFS pointer, not the file itself; run "git lfs pull"');
}

/** Comments, and the zeros of UTF-16 without a mark, pass so that the parser can name the fault. */
export function isJsonLike(bytes: Uint8Array): boolean {
  return /^[\s\0]*([{[]|\/[/*])/.test(openingOf(bytes));
}

export function isJsonObject(bytes: Uint8Array): boolean {
  return /^[\s\0]*\{/.test(openingOf(bytes));
}
