import type { GLTF } from '@gltf-transform/core';
import type { Elements } from '../../glb/accessor.js';
import { CHUNK_HEADER_BYTES, HEADER_BYTES, JSON_START } from '../../glb/container.js';
import { dropEmptyFields } from '../../glb/records.js';

export const GENERATOR = 'walker-preview';

/** What an accessor is for, which decides how it must be laid out. `position` and `time` need bounds. */
export type Role = 'position' | 'vertex' | 'index' | 'time' | 'keys' | 'plain';

const ARRAY_BUFFER = 34962;
const ELEMENT_ARRAY_BUFFER = 34963;
/** In the order of glTF's component types, which begin at 5120. */
const ARRAY_TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array];
const FIRST_COMPONENT_TYPE = 5120;
const SPACE = 0x20;

interface View {
  fields: Pick<GLTF.IBufferView, 'byteStride' | 'target'>;
  pieces: Uint8Array[];
  /** With each piece padded to four bytes. */
  length: number;
}

/** Stands where no view was set, since glTF has no empty ones. */
const FILLER: View = { fields: {}, pieces: [new Uint8Array(4)], length: 4 };

/** Gathers the binary data that `json` refers to, and packs both into one GLB. */
export class GlbWriter {
  private readonly views: (View | undefined)[] = [];
  private firstFree = 0;
  /** Keys all share one view: a file can have thousands of tracks. */
  private sharedView: number | undefined;

  constructor(readonly json: GLTF.IGLTF) {}

  addView(bytes: Uint8Array, fields: View['fields'] = {}): number {
    while (this.views[this.firstFree]) this.firstFree++;
    return this.setView(this.firstFree, bytes, fields);
  }

  /** For a view that must keep its index. Set these before any is added. */
  setView(index: number, bytes: Uint8Array, fields: View['fields']): number {
    this.views[index] = { fields, pieces: [bytes], length: padded(bytes.length) };
    return index;
  }

  addAccessor(values: Elements['values'], width: number, role: Role, normalized = false): number {
    return (this.json.accessors ??= []).push(this.store({ values, width, normalized }, role)) - 1;
  }

  /** Stores the values, and gives an accessor for them that is not yet listed. */
  store({ values, width, normalized }: Elements, role: Role): GLTF.IAccessor {
    const { buffer, byteOffset, byteLength } = values as Float32Array;
    const count = values.length / width;
    const componentType = FIRST_COMPONENT_TYPE + ARRAY_TYPES.findIndex((type) => values instanceof type);
    return {
      ...this.place(new Uint8Array(buffer, byteOffset, byteLength), count, role),
      componentType: componentType as GLTF.AccessorComponentType,
      normalized: (normalized && !(values instanceof Float32Array)) || undefined,
      count,
      type: typeOf(width),
      ...((role === 'position' || role === 'time') && boundsOf(values, width)),
    };
  }

  private place(bytes: Uint8Array, count: number, role: Role): { bufferView: number; byteOffset?: number } {
    if (role === 'plain') return { bufferView: this.addView(bytes) };
    if (role === 'index') return { bufferView: this.addView(bytes, { target: ELEMENT_ARRAY_BUFFER }) };
    if (role === 'position' || role === 'vertex') {
      const size = bytes.length / count;
      if (size % 4 === 0) return { bufferView: this.addView(bytes, { target: ARRAY_BUFFER }) };
      // Each vertex must begin on a multiple of four bytes, which quantised vectors of three do not.
      const byteStride = padded(size);
      const spaced = new Uint8Array(count * byteStride);
      bytes.forEach((byte, at) => (spaced[Math.floor(at / size) * byteStride + (at % size)] = byte));
      return { bufferView: this.addView(spaced, { target: ARRAY_BUFFER, byteStride }) };
    }
    const bufferView = (this.sharedView ??= this.addView(new Uint8Array()));
    const view = this.views[bufferView]!;
    const byteOffset = view.length;
    view.pieces.push(bytes);
    view.length += padded(bytes.length);
    return { bufferView, byteOffset };
  }

  finish(): Uint8Array {
    let binaryLength = 0;
    const views = Array.from(this.views, (view) => view ?? FILLER);
    const bufferViews = views.map(({ fields, pieces, length }) => {
      const byteOffset = binaryLength;
      binaryLength += length;
      return { buffer: 0, byteOffset, byteLength: pieces.length > 1 ? length : pieces[0].length, ...fields };
    });
    const json = { ...this.json, bufferViews, buffers: binaryLength ? [{ byteLength: binaryLength }] : [] };
    dropEmptyFields(json);
    const text = new TextEncoder().encode(JSON.stringify(json));

    const textEnd = JSON_START + padded(text.length);
    const glb = new Uint8Array(textEnd + (binaryLength && CHUNK_HEADER_BYTES + binaryLength));
    const words = new DataView(glb.buffer);
    const tag = (letters: string, at: number): void => glb.set(new TextEncoder().encode(letters), at);
    tag('glTF\x02', 0);
    words.setUint32(8, glb.length, true);
    words.setUint32(HEADER_BYTES, textEnd - JSON_START, true);
    tag('JSON', HEADER_BYTES + 4);
    glb.fill(SPACE, JSON_START, textEnd).set(text, JSON_START);
    if (binaryLength === 0) return glb;

    words.setUint32(textEnd, binaryLength, true);
    tag('BIN', textEnd + 4);
    let offset = textEnd + CHUNK_HEADER_BYTES;
    for (const piece of views.flatMap(({ pieces }) => pieces)) {
      glb.set(piece, offset);
      offset += padded(piece.length);
    }
    return glb;
  }
}

export function typeOf(width: number): GLTF.AccessorType {
  return (width === 1 ? 'SCALAR' : width > 4 ? `MAT${Math.sqrt(width)}` : `VEC${width}`) as GLTF.AccessorType;
}

function padded(length: number): number {
  return Math.ceil(length / 4) * 4;
}

function boundsOf(values: Elements['values'], width: number): { min: number[]; max: number[] } {
  const min = new Array<number>(width).fill(Infinity);
  const max = new Array<number>(width).fill(-Infinity);
  for (let slot = 0; slot < values.length; slot++) {
    min[slot % width] = Math.min(min[slot % width], values[slot]);
    max[slot % width] = Math.max(max[slot % width], values[slot]);
  }
  return { min, max };
}
