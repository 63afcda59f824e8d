import { ALPHA_CUTOFF } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';

/** What the geometry needs to know of an image. The browser decodes its colours. */
export interface Coverage {
  width: number;
  height: number;
  /** Per pixel, row by row: 1 where it is drawn. Absent when all of them are taken to be. */
  drawn?: Uint8Array;
}

const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const FRAME_BYTES = 12;
const HEADER_BYTES = 13;
const PALETTE = 3;
/** By colour type: grey, RGB, palette, grey with alpha, RGBA. */
const CHANNELS: Record<number, number | undefined> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

/** The size of a PNG and where its holes are. `reserve` is told the pixels before they are unpacked. */
export async function readPng(bytes: Uint8Array, reserve: (pixels: number) => void): Promise<Coverage> {
  const chunks = chunksOf(bytes);
  const header = chunks.get('IHDR')?.[0];
  const data = chunks.get('IDAT');
  if (header?.length !== HEADER_BYTES || !data) throw invalid('its PNG is truncated');
  const [width, height] = [wordAt(header, 0), wordAt(header, 4)];
  const [depth, colorType, , , isInterlaced] = header.subarray(8);
  const channels = CHANNELS[colorType];
  if (!channels || !width || !height || ![1, 2, 4, 8, 16].includes(depth))
    throw invalid('its PNG is damaged');
  checkLimit('pixels along a texture', Math.max(width, height));
  reserve(width * height);
  if (isInterlaced) return { width, height };

  const pixelBits = channels * depth;
  const rowBytes = 1 + Math.ceil((width * pixelBits) / 8);
  const rows = await inflate(data, rowBytes * height);
  const opacities = colorType === PALETTE ? chunks.get('tRNS')?.[0] : undefined;
  if (colorType <= PALETTE && !opacities) return { width, height };
  unfilter(rows, rowBytes, Math.ceil(pixelBits / 8));
  const drawn = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // The last channel is the alpha or the palette index.
      const bit = (x + 1) * pixelBits - depth;
      const byte = rows[y * rowBytes + 1 + (bit >> 3)];
      const sample = depth < 8 ? (byte >> (8 - depth - (bit & 7))) & (2 ** depth - 1) : byte;
      drawn[y * width + x] = Number((opacities ? (opacities[sample] ?? 255) : sample) >= 255 * ALPHA_CUTOFF);
    }
  }
  return { width, height, drawn };
}

function wordAt(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(at);
}

function chunksOf(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const chunks = new Map<string, Uint8Array[]>();
  for (let at = SIGNATURE_BYTES; !chunks.has('IEND');) {
    const end = at + FRAME_BYTES > bytes.length ? Infinity : at + FRAME_BYTES + wordAt(bytes, at);
    if (end > bytes.length) throw invalid('its PNG is truncated');
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (!chunks.has(name)) chunks.set(name, []);
    chunks.get(name)!.push(bytes.subarray(at + 8, end - 4));
    at = end;
  }
  return chunks;
}

/** Stops at `length`, however much more the stream would give. */
async function inflate(pieces: Uint8Array[], length: number): Promise<Uint8Array> {
  const reader = new Blob(pieces as BlobPart[])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  const bytes = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const piece = await reader.read().catch(() => undefined);
    if (!piece?.value) throw invalid('its PNG is damaged');
    bytes.set(piece.value.subarray(0, length - filled), filled);
    filled += piece.value.length;
  }
  await reader.cancel().catch(() => undefined);
  return bytes;
}

/** Each row opens with the number of the rule by which its bytes were predicted from their neighbours. */
function unfilter(rows: Uint8Array, rowBytes: number, pixelBytes: number): void {
  for (let start = 0; start < rows.length; start += rowBytes) {
    const rule = rows[start];
    for (let at = start + 1; rule > 0 && at < start + rowBytes; at++) {
      const hasLeft = at - start > pixelBytes;
      const left = hasLeft ? rows[at - pixelBytes] : 0;
      const above = start > 0 ? rows[at - rowBytes] : 0;
      const corner = start > 0 && hasLeft ? rows[at - rowBytes - pixelBytes] : 0;
      if (rule < 3) rows[at] += rule === 1 ? left : above;
      else rows[at] += rule === 3 ? (left + above) >> 1 : paeth(left, above, corner);
    }
  }
}

function paeth(left: number, above: number, corner: number): number {
  const leftMiss = Math.abs(above - corner);
  const aboveMiss = Math.abs(left - corner);
  const cornerMiss = Math.abs(left + above - 2 * corner);
  if (leftMiss <= aboveMiss && leftMiss <= cornerMiss) return left;
  return aboveMiss <= cornerMiss ? above : corner;
}
