import { checkLimit } from './limits.js';
import { causeOf, invalid, quote } from './problems.js';
import { decodeText } from './text.js';

const SLIPS: Record<string, string> = {
  ',': 'a comma after the last item',
  '/': 'a comment',
  "'": 'a single quote',
  '<': 'a merge conflict',
};

export function parseJson(bytes: Uint8Array): unknown {
  checkLimit('bytes of JSON', bytes.length);
  // Some GLB writers pad their JSON with zeros instead of spaces. JSON itself never holds one.
  const text = decodeText(bytes).split('\0', 1)[0].trimEnd();
  checkJsonSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = causeOf(error);
    const position = Number(/position (\d+)/.exec(cause)?.[1]);
    const isCut =
      position >= text.length || /end of (JSON|data)|unexpected EOF/i.test(cause) || !/[}\]]$/.test(text);
    const [at, fault] = findSlip(text) ?? [isCut ? text.length : position, faultOf(text, position, cause)];
    const place = Number.isNaN(at) ? '' : ` at line ${lineAt(text, at)}`;
    throw invalid(
      `its JSON is ${isCut ? 'truncated or ' : ''}malformed${place}${fault ? ` (${fault})` : ''}`,
    );
  }
}

/** Engines give either the place of the character that they stopped at, or the character. */
function faultOf(text: string, position: number, cause: string): string | undefined {
  const found = text[position] ?? /token '(.)'/.exec(cause)?.[1];
  return found && `${quote(found)} is out of place`;
}

/** The first of the things that scripts and hands put in JSON. For these, some engines give no place. */
function findSlip(text: string): [at: number, fault: string] | undefined {
  const marks = /"|'|\/[/*]|,(?=\s*[\]}])|<<<<<<<|[a-z]{2,20}/gi;
  for (let mark; (mark = marks.exec(text));) {
    if (mark[0] === '"') marks.lastIndex = endOfString(text, mark.index) + 1;
    else if (!/^(true|false|null)$/.test(mark[0]) && marks.lastIndex < text.length)
      return [mark.index, `${SLIPS[mark[0][0]] ?? mark[0]} is not allowed`];
  }
  return undefined;
}

function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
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
