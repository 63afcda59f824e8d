// Decompresses deflate and gzip data, never beyond its declared size.
import { Gunzip, Inflate } from 'fflate';
import { crc32 } from '../crc32.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';

/** Deflate never packs tighter than this. */
const BEST_RATIO = 1032;
/** Fed at a time, so that a stream which outgrows its declared size is stopped within 4 MiB. */
const STEP_BYTES = 4096;
/** No block needs this much input before it yields something; more is junk after the stream's end. */
const LONGEST_SILENCE = 2 ** 17;

/** The `size` bytes that `packed` is declared to hold, or just the first `wanted` of them. */
export function inflate(
  packed: Uint8Array,
  size: number,
  wanted = size,
  Decoder: typeof Inflate | typeof Gunzip = Inflate,
): Uint8Array {
  const damage = invalid('its compressed data is truncated or damaged');
  if (size > packed.length * BEST_RATIO) throw damage;
  checkLimit('bytes', wanted);
  const bytes = new Uint8Array(wanted);
  let [filled, silence] = [0, 0];
  const decoder = new Decoder((chunk) => {
    if (filled < wanted) bytes.set(chunk.subarray(0, wanted - filled), filled);
    if (chunk.length > 0) silence = 0;
    filled += chunk.length;
  });
  for (let start = 0; start < packed.length; start += STEP_BYTES) {
    try {
      decoder.push(packed.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= packed.length);
    } catch {
      throw damage;
    }
    if (filled > size) throw invalid(`it unpacks to more than the ${size} bytes that it declares`);
    if (wanted < size && filled >= wanted) return bytes;
    if ((silence += STEP_BYTES) > LONGEST_SILENCE) break;
  }
  if (filled < size) throw damage;
  return bytes;
}

/** A gzip file ends with its checksum and its size. */
export function gunzip(packed: Uint8Array): Uint8Array {
  if (packed.length < 18) throw invalid('the file is truncated within its header');
  const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - 8, 8);
  const size = trailer.getUint32(4, true);
  return verified(inflate(packed, size, size, Gunzip), trailer.getUint32(0, true));
}

/** Damage often still inflates, and would show as a subtly wrong model. */
export function verified(bytes: Uint8Array, checksum: number): Uint8Array {
  if (crc32(bytes) !== checksum) throw invalid('its data is damaged: the checksum is wrong');
  return bytes;
}
