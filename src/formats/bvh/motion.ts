// Parses the MOTION section of a BVH file.
import { checkLimit } from '../limits.js';
import { quote } from '../problems.js';
import type { Lines } from './lines.js';

export interface Motion {
  frames: number;
  /** Seconds. */
  frameTime: number;
  columns: number;
  /** Row by row. */
  values: Float32Array;
}

/** A frame time written to four digits, as 0.0333 is, is this near to that of its whole frame rate. */
const ROUNDED_RATE = 0.0011;
/** Seconds. Keys outside this range would run together, or span days. */
const FRAME_TIMES = [1e-4, 60];

/** The rows decide how many frames there are, since editors that trim a take often leave its count. */
export function parseMotion(lines: Lines, columns: number, warnings: string[]): Motion {
  if (lines.isAtEnd || columns === 0) return { frames: 0, frameTime: 0, columns, values: new Float32Array() };
  const declared = parseField(lines, 'Frames', /^Frames\s*:?\s*(.*)/i);
  const written = parseField(lines, 'Frame Time', /^Frame\s*Time\s*:?\s*(.*)/i);

  // A number takes a digit and a space at least, so a false count cannot reserve more than the file could fill.
  let values = new Float32Array(Math.max(0, Math.min(declared * columns, lines.left / 2, 2 ** 24)));
  let count = 0;
  const headerLine = lines.number;
  let isWrapped: boolean | undefined;
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    const words = line.split(/\s+/, columns + 1);
    const room = columns - (count % columns);
    // Some exporters break every row over several lines. In any other file a short row would shift all after it.
    isWrapped ??= words.length < columns;
    if (words.length > room || (words.length < room && !isWrapped && !lines.isAtEnd)) {
      const found = isWrapped
        ? 'numbers that do not make up whole frames'
        : `${line.split(/\s+/).length} numbers`;
      throw lines.fault(`has ${found}, and the hierarchy has ${columns} channels`);
    }
    if (count + words.length > values.length) {
      checkLimit('keys', Math.ceil((count + columns) / 3));
      const grown = new Float32Array(2 * (count + columns));
      grown.set(values);
      values = grown;
    }
    for (const word of words) values[count++] = lines.numberFrom(word);
  }

  const frames = Math.floor(count / columns);
  if (frames > 1 && !(written >= FRAME_TIMES[0] && written <= FRAME_TIMES[1]))
    throw lines.fault(
      `gives a Frame Time of ${written} s, where 0.033333 would be 30 frames a second`,
      headerLine,
    );
  if (count % columns > 0) warnings.push('The file ends in the middle of a frame, which is left out.');
  if (frames !== declared)
    warnings.push(`The file declares ${declared} frames and holds ${frames}, which are played.`);
  const rate = Math.round(1 / written);
  const frameTime = Math.abs(rate * written - 1) < ROUNDED_RATE ? 1 / rate : written;
  return { frames, frameTime, columns, values: values.subarray(0, frames * columns) };
}

function parseField(lines: Lines, name: string, pattern: RegExp): number {
  const line = lines.next();
  const match = pattern.exec(line ?? '');
  if (!match) throw lines.fault(`has ${line ? quote(line) : 'nothing'} where "${name}:" belongs`);
  return lines.numberFrom(match[1]);
}
