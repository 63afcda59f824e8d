// Reads glTF accessors with bounds checks.
import type { GLTF } from '@gltf-transform/core';
import { checkLimit } from '../limits.js';
import { invalid, itemAt, quote } from '../problems.js';

/** glTF JSON with the plain bytes of each of its buffers. */
export interface GltfData {
  json: GLTF.IGLTF;
  buffers: (Uint8Array | undefined)[];
}

type Range = { buffer: number; byteOffset?: number; byteLength: number };
type Layout = Pick<GLTF.IAccessor, 'bufferView' | 'byteOffset' | 'componentType' | 'count' | 'type'>;
export type NumberArray = ArrayLike<number> & { [index: number]: number };

const ARRAY_TYPES = new Map<
  number,
  { new (size: number): NumberArray; new (buffer: ArrayBuffer): NumberArray; BYTES_PER_ELEMENT: number }
>([
  [5120, Int8Array],
  [5121, Uint8Array],
  [5122, Int16Array],
  [5123, Uint16Array],
  [5125, Uint32Array],
  [5126, Float32Array],
]);
const WIDTHS = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }));

/** The values of one accessor, `width` numbers to an element. */
export interface Elements {
  values: NumberArray;
  width: number;
  normalized: boolean;
}

export function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

export function bytesOfRange(data: GltfData, range: Range, place: string): Uint8Array {
  const buffer = itemAt(data.buffers, range.buffer, `${place}.buffer`);
  const { byteOffset = 0, byteLength } = range;
  if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > buffer.length) {
    throw invalid(`${place} runs past the end of its buffer, which may be truncated`);
  }
  return buffer.subarray(byteOffset, byteOffset + byteLength);
}

export function bytesOfView(data: GltfData, index: unknown, place: string): Uint8Array {
  return bytesOfRange(
    data,
    itemAt(data.json.bufferViews, index, `${place}.bufferView`),
    `bufferViews[${index}]`,
  );
}

/** Checks that an accessor lies within its bytes, and tells how many it unpacks to. Allocates nothing. */
export function sizeOfAccessor(data: GltfData, layout: Layout, place: string): number {
  const { count, byteOffset = 0, bufferView } = layout;
  const size =
    (ARRAY_TYPES.get(layout.componentType)?.BYTES_PER_ELEMENT ?? 0) * (WIDTHS.get(layout.type) ?? 0);
  const unknown = WIDTHS.has(layout.type) ? 'componentType' : 'type';
  if (!size) throw invalid(`${place} has an unknown type: its ${unknown} is ${quote(layout[unknown])}`);
  if (!isCount(count)) throw invalid(`${place}.count is ${quote(count)}`);
  if (bufferView !== undefined) {
    const bytes = bytesOfView(data, bufferView, place);
    const stride = data.json.bufferViews![bufferView].byteStride || size;
    if (
      !isCount(byteOffset) ||
      !isCount(stride) ||
      stride < size ||
      byteOffset + (count - 1) * stride + size > bytes.length
    ) {
      throw invalid(`${place} does not fit in its buffer view`);
    }
  }
  checkLimit('bytes', count * size);
  return count * size;
}

/** Copies an accessor out of its buffer: unaligned, interleaved, sparse or all zero. */
export function readAccessor(data: GltfData, index: unknown, usedAt: string): Elements {
  const accessor = itemAt(data.json.accessors, index, usedAt);
  const place = `accessors[${index}]`;
  const values = unpack(data, accessor, place);
  const width = WIDTHS.get(accessor.type)!;
  if (accessor.sparse) {
    const { count } = accessor.sparse;
    const targets = unpack(data, { ...accessor.sparse.indices, count, type: 'SCALAR' }, `${place}.sparse`);
    const changes = unpack(
      data,
      { ...accessor, byteOffset: 0, ...accessor.sparse.values, count },
      `${place}.sparse`,
    );
    for (let slot = 0; slot < changes.length; slot++) {
      values[targets[Math.floor(slot / width)] * width + (slot % width)] = changes[slot];
    }
  }
  return { values, width, normalized: accessor.normalized === true };
}

function unpack(data: GltfData, layout: Layout, place: string): NumberArray {
  const packed = new Uint8Array(sizeOfAccessor(data, layout, place));
  const { count, byteOffset = 0, bufferView } = layout;
  if (bufferView !== undefined && count > 0) {
    const bytes = bytesOfView(data, bufferView, place);
    const size = packed.length / count;
    const stride = data.json.bufferViews![bufferView].byteStride || size;
    if (stride === size) packed.set(bytes.subarray(byteOffset, byteOffset + packed.length));
    else {
      for (let element = 0; element < count; element++) {
        const start = byteOffset + element * stride;
        for (let byte = 0; byte < size; byte++) packed[element * size + byte] = bytes[start + byte];
      }
    }
  }
  return new (ARRAY_TYPES.get(layout.componentType)!)(packed.buffer);
}

/** Normalised integers become fractions. Floats are returned as they are, not copied. */
export function toFloats({ values, normalized }: Elements): Float32Array {
  if (values instanceof Float32Array) return values;
  const floats = new Float32Array(values);
  if (!normalized) return floats;
  const isSigned = values instanceof Int8Array || values instanceof Int16Array;
  const largest = 2 ** (8 * (values as Uint8Array).BYTES_PER_ELEMENT - (isSigned ? 1 : 0)) - 1;
  for (let index = 0; index < floats.length; index++) floats[index] = Math.max(floats[index] / largest, -1);
  return floats;
}
