// Decodes the TGA images that the game uses where alpha is not opacity.
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';

export interface Pixels {
  width: number;
  height: number;
  /** Red, green, blue and alpha, row by row from the top. */
  data: Uint8Array;
}

const HEADER = { idLength: 0, hasPalette: 1, type: 2, width: 12, height: 14, depth: 16, flags: 17, end: 18 };
const TYPE = { plain: 2, runLength: 10 };
const FLAG = { fromRight: 0x10, fromTop: 0x20 };
/** A packet's first byte counts up to this many pixels. With this bit set, they are all alike. */
const RUN = 0x80;
const TRUNCATED = 'its TGA is truncated';

export function decodeTga(bytes: Uint8Array): Pixels {
  if (bytes.length < HEADER.end) throw invalid(TRUNCATED);
  const [width, height] = [HEADER.width, HEADER.height].map((at) => bytes[at] + 256 * bytes[at + 1]);
  const [type, size, flags] = [bytes[HEADER.type], bytes[HEADER.depth] / 8, bytes[HEADER.flags]];
  if (
    bytes[HEADER.hasPalette] ||
    !Object.values(TYPE).includes(type) ||
    ![3, 4].includes(size) ||
    !(width * height)
  )
    throw invalid('it is not a PNG, or a TGA of 24 or 32 bits');
  checkLimit('pixels along a texture', Math.max(width, height));
  if (width * height > bytes.length * RUN) throw invalid(TRUNCATED);

  const data = new Uint8Array(4 * width * height);
  let at = HEADER.end + bytes[HEADER.idLength];
  let [left, repeats] = [type === TYPE.plain ? Infinity : 0, false];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (left === 0) [left, repeats] = [(bytes[at] % RUN) + 1, bytes[at++] >= RUN];
    if (at + size > bytes.length) throw invalid(TRUNCATED);
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    const x = flags & FLAG.fromRight ? width - 1 - column : column;
    const to = 4 * (x + width * (flags & FLAG.fromTop ? row : height - 1 - row));
    for (let channel = 0; channel < 3; channel++) data[to + channel] = bytes[at + 2 - channel];
    data[to + 3] = size === 4 ? bytes[at + 3] : 255;
    if (--left === 0 || !repeats) at += size;
  }
  return { width, height, data };
}
