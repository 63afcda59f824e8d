// The GLB container: a header, a JSON chunk and a binary chunk.
import { WalkerError } from '../../rig/errors.js';
import { isRecord, parseJson } from '../json.js';
import { invalid } from '../problems.js';

export const HEADER_BYTES = 12;
export const CHUNK_HEADER_BYTES = 8;
/** The JSON is the first chunk. */
export const JSON_START = HEADER_BYTES + CHUNK_HEADER_BYTES;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export function isGlb(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF';
}

export function splitGlb(bytes: Uint8Array): { json: Record<string, unknown>; binary?: Uint8Array } {
  if (!isGlb(bytes)) throw invalid('this is not a GLB file');
  if (bytes.length < HEADER_BYTES) throw invalid('the file is truncated within its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  if (version !== 2)
    throw new WalkerError('unsupported', `this is GLB version ${version}; only glTF 2.0 can be read`);
  const length = view.getUint32(8, true);
  if (length > bytes.length)
    throw invalid(`the file is truncated: it has ${bytes.length} of its ${length} bytes`);

  const chunks = new Map<number, Uint8Array>();
  for (let offset = HEADER_BYTES; offset + CHUNK_HEADER_BYTES <= length;) {
    const start = offset + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(offset, true);
    if (end > bytes.length) throw invalid(`the chunk at byte ${offset} is truncated`);
    const type = view.getUint32(offset + 4, true);
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.subarray(start, end));
    offset = end;
  }
  const text = chunks.get(JSON_CHUNK);
  const json = text && parseJson(text);
  if (!isRecord(json)) throw invalid('the GLB has no JSON chunk');
  return { json, binary: chunks.get(BINARY_CHUNK) };
}
