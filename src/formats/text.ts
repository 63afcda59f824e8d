import { causeOf, invalid } from './problems.js';

/** Room for the comments and blank lines that can come before the first tag of a page. */
const OPENING_BYTES = 1024;

/** UTF-8, or UTF-16 of either byte order. A byte-order mark is dropped. */
function decodeText(bytes: Uint8Array): string {
  // JSON and HTML open with ASCII, so without a mark the zero byte shows the order.
  const isLittle = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0);
  const isBig = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0);
  return new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** The start of a file as text, without leading white space. */
export function openingOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, OPENING_BYTES)).trimStart();
}

export function isHtmlPage(bytes: Uint8Array): boolean {
  return /^(?=<)[^]*<(!doctype html|html|head|body|meta|title|script|div|h1|p)[\s>]/i.test(openingOf(bytes));
}

export function parseJson(bytes: Uint8Array): unknown {
  // Some GLB writers pad their JSON with zeros instead of spaces. JSON itself never holds one.
  const text = decodeText(bytes).split('\0', 1)[0].trimEnd();
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = causeOf(error);
    const position = Number(/position (\d+)/.exec(cause)?.[1]);
    const isCut =
      position >= text.length || /end of (JSON|data)|unexpected EOF/i.test(cause) || !/[}\]]$/.test(text);
    throw invalid(`its JSON is ${isCut ? 'truncated or ' : ''}malformed (${cause})`);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
