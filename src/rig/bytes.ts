/** The bytes of all the typed arrays that can be reached from a value, each buffer counted once. */
export function bytesIn(value: unknown): number {
  const seen = new Set([value]);
  let bytes = 0;
  for (const each of seen) {
    if (each instanceof ArrayBuffer) bytes += each.byteLength;
    else if (ArrayBuffer.isView(each)) seen.add(each.buffer);
    else if (each && typeof each === 'object') {
      for (const inner of each instanceof Map ? each.values() : Object.values(each))
        if (typeof inner === 'object') seen.add(inner);
    }
  }
  return bytes;
}
