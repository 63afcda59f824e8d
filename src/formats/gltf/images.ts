// Tells what type an image has, and whether it can be drawn.

export type ImageCheck = { type: string } | { fault: string };

const SIGNATURE_BYTES = 12;
const JPEG = { marker: 0xff, startOfScan: 0xda, endOfImage: 0xffd9 };
/** "IEND" */
const PNG_END = 0x49454e44;

/** What browsers decode, by how the bytes open: a declared type is often absent or wrong. */
const TYPES: [type: string, opening: RegExp, isWhole: (data: DataView) => boolean][] = [
  ['image/png', /^.PNG/, isWholePng],
  ['image/jpeg', /^\xff\xd8/, isWholeJpeg],
  ['image/webp', /^RIFF[^]{4}WEBP/, (data) => 8 + data.getUint32(4, true) <= data.byteLength],
  ['image/avif', /^[^]{4}ftypavi/, isWholeAvif],
];

/** An image that is cut short is found anywhere. Other damage takes a decoder, which only a browser has. */
export async function checkImage(bytes: Uint8Array): Promise<ImageCheck> {
  const signature = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  const [type, , isWhole] = TYPES.find(([, opening]) => opening.test(signature)) ?? [];
  if (!type || !isWhole) return { fault: 'not a PNG, JPEG, WebP or AVIF image' };
  if (!isWhole(new DataView(bytes.buffer, bytes.byteOffset, bytes.length)))
    return { fault: 'cut short or damaged' };
  try {
    (await globalThis.createImageBitmap?.(new Blob([bytes as BlobPart], { type })))?.close();
    return { type };
  } catch {
    return { fault: 'this browser cannot decode it' };
  }
}

/** After the signature, each chunk is its data's length, a type, the data and a checksum. */
function isWholePng(data: DataView): boolean {
  for (let at = 8; at + 8 <= data.byteLength; at += 12 + data.getUint32(at)) {
    if (data.getUint32(at + 4) === PNG_END) return true;
  }
  return false;
}

/** The segments before the scan are stepped over, since a thumbnail among them has an end of its own. */
function isWholeJpeg(data: DataView): boolean {
  let isInScan = false;
  for (let at = 2; at + 2 <= data.byteLength; at++) {
    if (data.getUint8(at) !== JPEG.marker) continue;
    if (data.getUint16(at) === JPEG.endOfImage) return isInScan;
    const code = data.getUint8(at + 1);
    isInScan ||= code === JPEG.startOfScan;
    if (!isInScan && code !== JPEG.marker && at + 4 <= data.byteLength) at += 1 + data.getUint16(at + 2);
  }
  return false;
}

/** Each box opens with its size. A size of 0 runs to the end, and 1 stands for one of 64 bits. */
function isWholeAvif(data: DataView): boolean {
  let at = 0;
  while (at + 8 <= data.byteLength && data.getUint32(at) > 1) at += data.getUint32(at);
  return at <= data.byteLength;
}
