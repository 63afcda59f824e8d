// Reads a zip's directory, and unpacks each file on demand.
import { WalkerError } from '../../rig/errors.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';
import type { BundleEntry } from '../source.js';
import { inflate, verified } from './inflate.js';
import { readingsOf } from './zip-names.js';

const SIGNATURE = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LENGTH = { local: 30, central: 46, end: 22, zip64Locator: 20, comment: 0xffff };
const EXTRA = { zip64: 0x0001, unicodePath: 0x7075 };
const METHOD = { stored: 0, deflate: 8 };
/** In place of a size or an offset that the zip64 field holds. */
const SEE_ZIP64 = 0xffffffff;

/** What the central directory says of a file. Its local header may leave the sizes for later, so is not asked. */
interface Listing {
  names: string[];
  isEncrypted: boolean;
  method: number;
  crc32: number;
  size: number;
  packedSize: number;
  offset: number;
}

/** Lists an archive. Nothing is unpacked until it is read. */
function zipEntries(zip: Uint8Array): BundleEntry[] {
  const { start, count } = findDirectory(zip);
  checkLimit('files', count);
  const entries: BundleEntry[] = [];
  let unzipped = 0;
  for (let at = start; entries.length < count;) {
    const { listing, end } = readListing(zip, at);
    checkLimit('unzipped bytes', (unzipped += listing.size));
    const [path, ...aliases] = listing.names;
    entries.push({ path, aliases, size: listing.size, read: async (wanted) => unpack(zip, listing, wanted) });
    at = end;
  }
  return entries;
}

/** The same, with the packs that a Minecraft add-on holds as zips of their own opened as folders. */
export async function addOnEntries(zip: Uint8Array): Promise<BundleEntry[]> {
  const entries: BundleEntry[] = [];
  let unzipped = 0;
  for (const entry of zipEntries(zip)) {
    const pack = /\.mcpack$/i.test(entry.path) && !entry.path.includes('._') ? await entry.read() : undefined;
    const held = pack
      ? zipEntries(pack).map((inner) => ({ ...inner, aliases: [], path: `${entry.path}/${inner.path}` }))
      : [entry];
    checkLimit('files', entries.push(...held));
    checkLimit(
      'unzipped bytes',
      (unzipped += held.reduce((sum, { size = 0 }) => sum + size, pack?.length ?? 0)),
    );
  }
  return entries;
}

function findDirectory(zip: Uint8Array): { start: number; count: number } {
  const earliest = Math.max(0, zip.length - LENGTH.end - LENGTH.comment);
  for (let end = zip.length - LENGTH.end; end >= earliest; end--) {
    if (uint(zip, end, 4) !== SIGNATURE.end) continue;
    const locator = end - LENGTH.zip64Locator;
    if (locator >= 0 && uint(zip, locator, 4) === SIGNATURE.zip64Locator) {
      const end64 = uint(zip, locator + 8, 8);
      return { start: uint(zip, end64 + 48, 8), count: uint(zip, end64 + 32, 8) };
    }
    if (uint(zip, end + 4, 2) > 0) throw unsupported('the zip is one piece of several');
    const start = uint(zip, end + 16, 4);
    // A comment may hold the signature by chance.
    if (start <= end) return { start, count: uint(zip, end + 10, 2) };
  }
  throw invalid(`the zip is truncated: it ends at byte ${zip.length}, before its list of files`);
}

function readListing(zip: Uint8Array, at: number): { listing: Listing; end: number } {
  const field = (offset: number, length: number): number => uint(zip, at + offset, length);
  if (field(0, 4) !== SIGNATURE.central) throw invalid(`the zip's list of files is damaged at byte ${at}`);
  const nameEnd = at + LENGTH.central + field(28, 2);
  const extraEnd = nameEnd + field(30, 2);
  const listing: Listing = {
    names: readingsOf(zip.subarray(at + LENGTH.central, nameEnd)),
    isEncrypted: (field(8, 2) & 1) === 1,
    method: field(10, 2),
    crc32: field(16, 4),
    packedSize: field(20, 4),
    size: field(24, 4),
    offset: field(42, 4),
  };
  for (let extra = nameEnd; extra + 4 <= extraEnd;) {
    const kind = uint(zip, extra, 2);
    let body = extra + 4;
    extra = body + uint(zip, extra + 2, 2);
    // The path follows a version and a checksum.
    if (kind === EXTRA.unicodePath) listing.names = readingsOf(zip.subarray(body + 5, extra));
    if (kind !== EXTRA.zip64) continue;
    for (const key of ['size', 'packedSize', 'offset'] as const) {
      if (listing[key] !== SEE_ZIP64) continue;
      listing[key] = uint(zip, body, 8);
      body += 8;
    }
  }
  return { listing, end: extraEnd + field(32, 2) };
}

function unpack(zip: Uint8Array, listing: Listing, wanted = Infinity): Uint8Array {
  const { method, size, offset } = listing;
  if (listing.isEncrypted) throw unsupported('it is encrypted with a password');
  if (method !== METHOD.stored && method !== METHOD.deflate)
    throw unsupported(`it is compressed with method ${method}, not Deflate`);
  if (uint(zip, offset, 4) !== SIGNATURE.local) throw invalid(`the zip is damaged at byte ${offset}`);
  const start = offset + LENGTH.local + uint(zip, offset + 26, 2) + uint(zip, offset + 28, 2);
  const packed = zip.subarray(start, start + listing.packedSize);
  const length = Math.min(wanted, size);
  const bytes =
    method === METHOD.stored ? new Uint8Array(packed.subarray(0, length)) : inflate(packed, size, length);
  return length < size ? bytes : verified(bytes, listing.crc32);
}

/** A little-endian number of `length` bytes. */
function uint(zip: Uint8Array, at: number, length: number): number {
  if (at + length > zip.length) throw invalid(`the zip is truncated or damaged: it has no byte ${at}`);
  let value = 0;
  for (let byte = length - 1; byte >= 0; byte--) value = value * 256 + zip[at + byte];
  return value;
}

function unsupported(cause: string): WalkerError {
  return new WalkerError('unsupported', `${cause}; unpack the zip and open the model inside`);
}
