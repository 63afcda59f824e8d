const KINDS = { Float32Array, Uint32Array, Uint16Array, Uint8Array };

/** A value whose typed arrays have been moved into a blob, which passes between threads without being copied. */
export interface PackedArrays<Value> {
  outline: Value;
  blob: Blob;
}

/** Stands in `outline` for an array. */
interface Slot {
  arrayKind: keyof typeof KINDS;
  start: number;
  end: number;
}

/** `value` is plain data. Objects that it holds twice are one object again when unpacked. */
export function pack<Value>(value: Value): PackedArrays<Value> {
  const parts: ArrayBufferView[] = [];
  let end = 0;
  const outline = mapDeep(value, (inner): Slot | undefined => {
    if (!ArrayBuffer.isView(inner)) return undefined;
    const arrayKind = (Object.keys(KINDS) as Slot['arrayKind'][]).find(
      (kind) => inner instanceof KINDS[kind],
    );
    if (!arrayKind) throw new TypeError(`A ${inner.constructor.name} cannot be packed.`);
    parts.push(inner);
    return { arrayKind, start: end, end: (end += inner.byteLength) };
  });
  return { outline, blob: new Blob(parts as BlobPart[]) };
}

export async function unpack<Value>({ outline, blob }: PackedArrays<Value>): Promise<Value> {
  const bytes = await blob.arrayBuffer();
  return mapDeep(outline, (inner) => {
    const { arrayKind, start, end } = inner as Slot;
    return arrayKind && new KINDS[arrayKind](bytes.slice(start, end));
  });
}

/** A copy in which each object is what `replace` gives for it, or if that is nothing, is copied in turn. */
function mapDeep<Value>(value: Value, replace: (inner: object) => unknown, copies = new Map()): Value {
  if (!value || typeof value !== 'object') return value;
  if (!copies.has(value)) {
    const copyOf = (inner: unknown): unknown => mapDeep(inner, replace, copies);
    const copy =
      replace(value) ??
      (Array.isArray(value)
        ? value.map(copyOf)
        : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyOf(inner)])));
    copies.set(value, copy);
  }
  return copies.get(value);
}
