import type { Vec3 } from '../../../math/core.js';
import { isRecord } from '../../json.js';

/** How a value is written: a number with a decimal point, a record by its shape, or just as it is. */
type Style = 'float' | 'plain' | Shape;
/** Keys in written order, each with its style and, where the format requires it, a value to fall back on. */
interface Shape {
  [key: string]: [style: Style, fallback?: unknown];
}

const PLAIN: Shape[string] = ['plain'];
const FLOAT: Shape[string] = ['float'];
const INDENT = '  ';

const PART: Shape = { name: PLAIN, parent: PLAIN, pivot: ['plain', [0, 0, 0]] };
// prettier-ignore
const JOINT: Shape = {
  name: PLAIN, part: PLAIN, kind: PLAIN, axis: PLAIN, pivot: PLAIN,
  min: FLOAT, max: FLOAT, rest: FLOAT, offset: FLOAT, orient: FLOAT, drive: ['plain', 'auto'],
};
const KEY: Shape = {
  tMs: PLAIN,
  value: FLOAT,
  interp: ['plain', 'linear'],
  outHandle: FLOAT,
  inHandle: FLOAT,
};
const ANIMATION: Shape = {
  name: PLAIN,
  periodMs: PLAIN,
  looping: PLAIN,
  autoPlay: ['plain', false],
  joints: ['plain', []],
  tracks: [{ joint: PLAIN, keyframes: [KEY] }, []],
  extras: [{ speed: FLOAT, heading: FLOAT, turn: FLOAT, events: [{ name: PLAIN, time: FLOAT, leg: PLAIN }] }],
};
const RIG: Shape = { parts: [PART], joints: [JOINT], animations: [ANIMATION, []] };

/** A `rig.json` as the format's own tools write it. Keys that it does not define follow those it does. */
export function rigJsonText(doc: object): string {
  return `${write(doc, RIG, '')}\n`;
}

function write(value: unknown, style: Style, indent: string): string {
  const inner = indent + INDENT;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length > 0 ? `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}` : open + close;
  if (style === 'float' && typeof value === 'number') return floatLiteral(value);
  if (style !== 'plain' && Array.isArray(value))
    return block(
      '[',
      value.map((item) => write(item, style, inner)),
      ']',
    );
  if (typeof style === 'string' || !isRecord(value)) {
    return JSON.stringify(value, null, INDENT).replaceAll('\n', `\n${indent}`);
  }
  const line = (key: string, field: unknown, fieldStyle: Style): string =>
    `${JSON.stringify(key)}: ${write(field, fieldStyle, inner)}`;
  const known = Object.entries(style).flatMap(([key, [fieldStyle, fallback]]) => {
    const field = value[key] ?? fallback;
    const isZeroMount =
      style === JOINT &&
      (key === 'offset' || key === 'orient') &&
      !(field as Vec3 | undefined)?.some(Boolean);
    return field === undefined || isZeroMount ? [] : [line(key, field, fieldStyle)];
  });
  const unknown = Object.keys(value).filter((key) => !Object.hasOwn(style, key) && value[key] !== undefined);
  return block('{', known.concat(unknown.map((key) => line(key, value[key], 'plain'))), '}');
}

function floatLiteral(value: number): string {
  const digits = Object.is(value, -0) ? '-0' : String(value);
  return /[.e]/.test(digits) ? digits : `${digits}.0`;
}
