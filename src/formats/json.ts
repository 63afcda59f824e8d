// Parses JSON within the limits, and says where a malformed file goes wrong.
import { checkLimit } from './limits.js';
import { invalid, quote } from './problems.js';
import { decodeText } from './text.js';

/** By their first character. */
const MISTAKES: Record<string, string> = {
  '/': 'a comment',
  "'": 'a single quote',
  '<': 'a merge conflict',
};

const VALUE = '{["0';

/** What only the files of a Minecraft pack hold. */
const PACK_FIELD =
  /"(minecraft:(geometry|client_entity)|(geometry|animation|controller)\.[^"]{1,200}|animation_length)"\s*:/;
const STRING_OR_COMMENT = /"[^"\\]*(?:\\[^][^"\\]*)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** The game allows comments, and line breaks in strings. So does this in its files, which `isOfPack` vouches for. */
export function parseJson(bytes: Uint8Array, isOfPack = false): unknown {
  checkLimit('bytes of JSON', bytes.length);
  const padded = decodeText(bytes);
  if (/^\0?([^\0]\0){2}[^\0]/.test(padded))
    throw invalid(
      'its text has a zero byte after each letter, as UTF-16 with no byte-order mark has; save it as UTF-8',
    );
  // Some GLB writers pad their JSON with zeros instead of spaces. JSON itself never holds one.
  const text = padded.split('\0', 1)[0].trimEnd();
  return parseText(isOfPack || PACK_FIELD.test(text) ? text.replace(STRING_OR_COMMENT, blanked) : text);
}

/** A comment leaves its line breaks, so that a fault is still found at its line. */
function blanked(token: string): string {
  return token[0] === '"' ? token.replace(/[\t\r\n]/g, ' ') : token.replace(/.+/g, ' ');
}

function parseText(text: string): unknown {
  checkJsonSize(text);
  try {
    return JSON.parse(text);
  } catch {
    throw invalid(describeFault(text, ...findFault(text)));
  }
}

/**
 * The offset and length of the first token that is out of place. Engines differ in what they say of that, and a
 * parser that tells would add 3 kB to every page.
 */
export function findFault(text: string): [offset: number, length: number] {
  const tokens = /[ \t\r\n]*([{}[\],:"]|[^ \t\r\n{}[\],:"]*)/y;
  const closers: string[] = [];
  // Marks stand for themselves, a quote for a string, and 0 for any other value.
  let expected = VALUE;
  for (;;) {
    let token = tokens.exec(text)![1];
    const offset = tokens.lastIndex - token.length;
    if (token === '"') token = text.slice(offset, (tokens.lastIndex = endOfString(text, offset) + 1));
    const kind = /^[{}[\],:]$/.test(token) ? token : !isValue(token) ? '?' : token[0] === '"' ? '"' : '0';
    if (!expected.includes(kind)) return [offset, token.split('\n', 1)[0].length];
    if (kind === '{' || kind === '[') closers.push(kind === '{' ? '}' : ']');
    else if (kind === closers.at(-1)) closers.pop();
    const closer = closers.at(-1);
    const isKey = kind === '"' && !expected.includes('0');
    const after = { '{': '"}', '[': `${VALUE}]`, ':': VALUE, ',': closer === '}' ? '"' : VALUE }[kind];
    expected = after ?? (isKey ? ':' : closer ? `,${closer}` : '');
  }
}

function isValue(token: string): boolean {
  try {
    return JSON.parse(token) !== undefined;
  } catch {
    return false;
  }
}

function describeFault(text: string, offset: number, length: number): string {
  const isAtEnd = offset + length >= text.length;
  const isCut = length === 0 || !/[}\]]$/.test(text) || (isAtEnd && text[offset] === '"');
  const before = text.slice(0, offset);
  const isTrailingComma = before.trimEnd().endsWith(',') && /[}\]]/.test(text.charAt(offset));
  const line = (isTrailingComma ? before.trimEnd() : before).replace(/[^\n]+/g, '').length + 1;
  const place = `its JSON is ${isCut ? 'truncated or ' : ''}malformed at line ${line}`;
  if (isCut && isAtEnd) return place;
  const word = /^-?(?!true|false|null)[a-z]{2,20}/i.exec(text.slice(offset))?.[0];
  const mistake = isTrailingComma ? 'a comma after the last item' : (MISTAKES[text[offset]] ?? word);
  if (mistake) return `${place} (${mistake} is not allowed)`;
  return `${place} (${quote(text.slice(offset, offset + length))} is out of place)`;
}

const [QUOTE, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('",[]{}', (mark) =>
  mark.charCodeAt(0),
);

/** `JSON.parse` cannot be stopped once it has begun. */
function checkJsonSize(text: string): void {
  let [depth, containers, values] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === COMMA) values++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      checkLimit('levels of nesting', ++depth);
      checkLimit('JSON objects and lists', ++containers);
    }
  }
  checkLimit('JSON values', values);
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
