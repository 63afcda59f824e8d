// Decompresses deflate and gzip data, never beyond its declared size or the limit.
import { Gunzip, Inflate } from 'fflate';
import { joinBytes } from '../bytes.js';
import { crc32 } from '../crc32.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';

/** Deflate never packs tighter than this. */
const BEST_RATIO = 1032;
/** Fed at a time, so that a stream which outgrows its declared size is stopped within 4 MiB. */
const STEP_BYTES = 4096;
/** No block needs this much input before it yields something; more is junk after the stream's end. */
const LONGEST_SILENCE = 2 ** 17;
const DAMAGED = 'its compressed data is truncated or damaged';

/** The `size` bytes that `packed` is declared to hold, or just the first `wanted` of them. */
export function inflate(packed: Uint8Array, size: number, wanted: number): Uint8Array {
  if (size > packed.length * BEST_RATIO) throw invalid(DAMAGED);
  checkLimit('bytes', wanted);
  const bytes = new Uint8Array(wanted);
  let filled = 0;
  for (const chunk of chunksOf(packed, new Inflate())) {
    if (filled < wanted) bytes.set(chunk.subarray(0, wanted - filled), filled);
    filled += chunk.length;
    if (filled > size) throw invalid(`it unpacks to more than the ${size} bytes that it declares`);
    if (wanted < size && filled >= wanted) return bytes;
  }
  if (filled < size) throw invalid(DAMAGED);
  return bytes;
}

/** The members of a gzip file, joined. Nothing in it gives the size of them all. */
export function gunzip(packed: Uint8Array): Uint8Array {
  if (packed.length < 18) throw invalid('the file is truncated within its header');
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  // Most files have one member, so its size spares unpacking one that is too large.
  const lastSize = view.getUint32(packed.length - 4, true);
  if (lastSize > packed.length * BEST_RATIO) throw invalid(DAMAGED);
  checkLimit('bytes', lastSize);

  const ends: number[] = [];
  const decoder = Object.assign(new Gunzip(), { onmember: (start: number) => void ends.push(start) });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (const chunk of chunksOf(packed, decoder)) {
    checkLimit('bytes', (size += chunk.length));
    chunks.push(chunk);
  }
  const bytes = joinBytes(chunks);

  let start = 0;
  for (const end of [...ends, packed.length]) {
    // A member ends with its checksum and its size.
    const member = bytes.subarray(start, (start += view.getUint32(end - 4, true)));
    if (start > size) throw invalid(DAMAGED);
    verified(member, view.getUint32(end - 8, true));
  }
  if (start < size) throw invalid(DAMAGED);
  return bytes;
}

function* chunksOf(packed: Uint8Array, decoder: Inflate | Gunzip): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  decoder.ondata = (chunk) => chunk.length > 0 && chunks.push(chunk);
  for (let start = 0, silence = 0; start < packed.length && silence <= LONGEST_SILENCE; start += STEP_BYTES) {
    try {
      decoder.push(packed.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= packed.length);
    } catch {
      throw invalid(DAMAGED);
    }
    silence = chunks.length > 0 ? 0 : silence + STEP_BYTES;
    yield* chunks.splice(0);
  }
}

/** Damage often still inflates, and would show as a subtly wrong model. */
export function verified(bytes: Uint8Array, checksum: number): Uint8Array {
  if (crc32(bytes) !== checksum) throw invalid('its data is damaged: the checksum is wrong');
  return bytes;
}
