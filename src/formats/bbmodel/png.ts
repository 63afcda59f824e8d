// Finds the transparent pixels of a PNG, by which faces are trimmed.
import { convertIndexedToRgb, decode, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import { ALPHA_CUTOFF } from '../../rig/rig.js';
import { joinBytes } from '../bytes.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';

/** What the geometry needs to know of an image. The browser decodes its colours. */
export interface Coverage {
  width: number;
  height: number;
  /** Per pixel, row by row: 1 where it is drawn. Absent when all of them are taken to be. */
  drawn?: Uint8Array;
}

/** Offsets of the header's fields, which open every PNG. */
const HEADER = { width: 16, height: 20, depth: 24, colorType: 25, interlace: 28, end: 33 };
const PALETTE = 3;
/** A chunk's length, name and checksum. */
const FRAME_BYTES = 12;
/** Inflated at a time, so that an oversized stream is stopped within 4 MiB. */
const STEP_BYTES = 4096;
const DAMAGED = 'its PNG is damaged';

/** The size of a PNG and where its holes are. `reserve` is told the pixels before they are unpacked. */
export function readPng(bytes: Uint8Array, reserve: (pixels: number) => void): Coverage {
  const png = decodePng(bytes, reserve);
  const [width, height] = [wordAt(bytes, HEADER.width), wordAt(bytes, HEADER.height)];
  try {
    return { width, height, ...(png && { drawn: drawnPixels(png) }) };
  } catch {
    throw invalid(DAMAGED);
  }
}

/** Undefined for the few that only a browser decodes. */
export function decodePng(bytes: Uint8Array, reserve: (pixels: number) => void): DecodedPng | undefined {
  const chunks = pixelChunks(bytes);
  const [width, height] = [wordAt(bytes, HEADER.width), wordAt(bytes, HEADER.height)];
  checkLimit('pixels along a texture', Math.max(width, height));
  reserve(width * height);
  // fast-png misreads interlaced images of under a byte a pixel.
  if (bytes[HEADER.interlace] && bytes[HEADER.depth] < 8) return undefined;
  try {
    // Four channels, and the filter bytes of the rows of every interlacing pass.
    checkInflatedSize(chunks, height * (4 * width * Math.ceil(bytes[HEADER.depth] / 8) + 7));
    return decode(joinBytes([bytes.subarray(0, HEADER.end), ...chunks]));
  } catch {
    throw invalid(DAMAGED);
  }
}

function drawnPixels(png: DecodedPng): Uint8Array | undefined {
  const { width, height, palette } = png;
  const channels = palette?.[0].length ?? png.channels;
  if (channels % 2 === 1) return undefined;
  const samples = palette ? convertIndexedToRgb(png) : png.data;
  const cutoff = ALPHA_CUTOFF * (png.depth === 16 ? 65535 : 255);
  return new Uint8Array(width * height).map((_, pixel) =>
    Number(samples[(pixel + 1) * channels - 1] >= cutoff),
  );
}

/** The chunks that give the pixels. fast-png would also inflate a colour profile, and obey a second header. */
function pixelChunks(bytes: Uint8Array): Uint8Array[] {
  const wanted = ['IDAT', 'IEND', ...(bytes[HEADER.colorType] === PALETTE ? ['PLTE', 'tRNS'] : [])];
  const chunks: Uint8Array[] = [];
  for (let at = HEADER.end; at + FRAME_BYTES <= bytes.length;) {
    const chunk = bytes.subarray(at, (at += FRAME_BYTES + wordAt(bytes, at)));
    if (wanted.includes(nameOf(chunk))) chunks.push(chunk);
    if (nameOf(chunk) === 'IEND') return chunks;
  }
  throw invalid('its PNG is truncated');
}

/** fast-png inflates all that it is given, which can be a thousand times the size of the file. */
function checkInflatedSize(chunks: Uint8Array[], mostBytes: number): void {
  let size = 0;
  const inflater = new Unzlib((piece) => (size += piece.length));
  const data = joinBytes(
    chunks.filter((chunk) => nameOf(chunk) === 'IDAT').map((chunk) => chunk.subarray(8, -4)),
  );
  for (let at = 0; at < data.length && size <= mostBytes; at += STEP_BYTES)
    inflater.push(data.subarray(at, at + STEP_BYTES));
  if (size === 0 || size > mostBytes) throw new RangeError('The pixels do not match the header.');
}

function nameOf(chunk: Uint8Array): string {
  return String.fromCharCode(...chunk.subarray(4, 8));
}

function wordAt(bytes: Uint8Array, at: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(at);
}
