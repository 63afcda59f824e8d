// Walks the records of a binary FBX before the parser does, since that trusts every size it is given.
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';
import { checkFbxLimit } from './limits.js';

const HEADER = { isBigEndian: 22, version: 23, end: 27 };
/** From this version on, a record's header has fields of 64 bits. */
const WIDE_VERSION = 7500;
/** By type code: the bytes of a value, and of an array's element. */
const VALUE_BYTES: Record<string, number> = { C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ELEMENT_BYTES: Record<string, number> = { b: 1, c: 1, i: 4, f: 4, d: 8, l: 8 };
/** An array's count, encoding and stored length. */
const ARRAY_HEADER_BYTES = 12;
/** Deflate cannot shrink anything by more. */
const BEST_COMPRESSION = 1032;

export function scanBinary(bytes: Uint8Array): void {
  if (bytes.length < HEADER.end) throw invalid('the file is truncated within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = bytes[HEADER.isBigEndian] === 0;
  const wordAt = (at: number): number => view.getUint32(at, isLittleEndian);
  const width = wordAt(HEADER.version) >= WIDE_VERSION ? 8 : 4;
  const fieldAt = (at: number): number =>
    width === 8 ? Number(view.getBigUint64(at, isLittleEndian)) : wordAt(at);
  let [items, inflated] = [0, 0];

  /** Where the value at `at` ends, or NaN for one that makes no sense. */
  function skipValue(at: number, end: number): number {
    const type = String.fromCharCode(bytes[at++]);
    if (type in VALUE_BYTES) return at + VALUE_BYTES[type];
    if ((type === 'S' || type === 'R') && at + 4 <= end) return at + 4 + wordAt(at);
    if (!(type in ELEMENT_BYTES && at + ARRAY_HEADER_BYTES <= end)) return NaN;
    const [size, stored] = [wordAt(at) * ELEMENT_BYTES[type], wordAt(at + 8)];
    checkLimit('bytes', (inflated += size));
    return size <= stored * BEST_COMPRESSION ? at + ARRAY_HEADER_BYTES + stored : NaN;
  }

  function scanRecords(at: number, limit: number, depth: number): void {
    checkFbxLimit('levels of records', depth);
    while (at < limit) {
      const name = at + 3 * width + 1;
      const end = name <= bytes.length ? fieldAt(at) : Infinity;
      if (end === 0) return;
      if (end > bytes.length)
        throw invalid(`the file is truncated: the record at byte ${at} runs past its end`);
      const count = fieldAt(at + width);
      checkFbxLimit('records and values', (items += 1 + count));
      let next = name + bytes[name - 1];
      for (let value = 0; value < count && next <= end; value++) next = skipValue(next, end);
      if (!(next <= end && end <= limit)) throw invalid(`the record at byte ${at} is damaged`);
      scanRecords(next, end, depth + 1);
      at = end;
    }
  }
  scanRecords(HEADER.end, bytes.length, 0);
}
