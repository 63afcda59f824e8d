import { deflateRawSync, gzipSync } from 'node:zlib';
import { toBytes } from './model-files.js';

/** Little-endian fields, each as `[length, value]`, and bytes as they are. */
function pack(...fields) {
  return Buffer.concat(
    fields.map((field) => {
      if (!Array.isArray(field)) return field;
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(field[1]));
      return bytes.subarray(0, field[0]);
    }),
  );
}

const zeros = (length) => Buffer.alloc(length);

/**
 * Writes a zip field by field, so that a test can say what no tool would. `files` maps paths to contents,
 * or lists `[name, content, fields]`, where `fields` overrides what the zip says of that file.
 */
export function zipOf(files, { zip64 = false, streamed = false, comment = '' } = {}) {
  const [bodies, listings] = [[], []];
  let offset = 0;
  for (const [path, content, fields] of Array.isArray(files) ? files : Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), toBytes(content)];
    const { method = 8, flags = streamed ? 8 : 0, size = bytes.length, extra = zeros(0) } = fields ?? {};
    const packed = fields?.packed ?? (method === 8 ? deflateRawSync(bytes) : bytes);
    const crc = gzipSync(bytes).subarray(-8, -4);
    const narrow = (value) => [4, zip64 ? 0xffffffff : value];
    const sizes = pack(crc, narrow(packed.length), narrow(size));
    const common = pack([2, 20], [2, flags], [2, method], zeros(4));
    const wide = zip64 ? pack([2, 1], [2, 24], [8, size], [8, packed.length], [8, offset]) : extra;
    const lengths = pack([2, name.length], [2, wide.length]);
    listings.push(
      pack([4, 0x02014b50], [2, 20], common, sizes, lengths, zeros(10), narrow(offset), name, wide),
    );
    const header = pack([4, 0x04034b50], common, streamed ? zeros(12) : sizes, [2, name.length], zeros(2));
    bodies.push(pack(header, name, packed, streamed ? pack([4, 0x08074b50], sizes) : zeros(0)));
    offset += bodies.at(-1).length;
  }
  const [directory, count] = [Buffer.concat(listings), listings.length];
  const totals = pack([8, count], [8, count], [8, directory.length], [8, offset]);
  const locator = pack([4, 0x07064b50], zeros(4), [8, offset + directory.length], [4, 1]);
  return pack(
    Buffer.concat(bodies),
    directory,
    zip64 ? pack([4, 0x06064b50], [8, 44], zeros(12), totals, locator) : zeros(0),
    pack([4, 0x06054b50], zeros(4)),
    zip64 ? Buffer.alloc(12, 0xff) : pack([2, count], [2, count], [4, directory.length], [4, offset]),
    pack([2, comment.length], Buffer.from(comment)),
  );
}
