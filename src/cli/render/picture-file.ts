// Reads a picture's size, and marks it so that a later render knows what it may replace.
import { crc32 } from '../../formats/crc32.js';

const MAKER = 'walker-preview render';
/** Bytes: a PNG's `IEND` chunk, and a GIF's trailer. The mark goes just before. */
const ENDING = { png: 12, gif: 1 };

function kindOf(picture: Buffer): keyof typeof ENDING {
  return picture.toString('latin1', 0, 3) === 'GIF' ? 'gif' : 'png';
}

export function sizeOf(picture: Buffer): [width: number, height: number] {
  return kindOf(picture) === 'gif'
    ? [picture.readUInt16LE(6), picture.readUInt16LE(8)]
    : [picture.readUInt32BE(16), picture.readUInt32BE(20)];
}

/** A comment with a checksum, since an editor may keep the comment while it changes the pixels. */
function markOf(picture: Buffer): Buffer {
  const text = `${MAKER} ${crc32(picture).toString(16).padStart(8, '0')}`;
  if (kindOf(picture) === 'gif') return Buffer.from([0x21, 0xfe, text.length, ...Buffer.from(text), 0]);
  const body = Buffer.from(`tEXtSoftware\0${text}`);
  const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  chunk.writeUInt32BE(body.length - 4);
  chunk.writeUInt32BE(crc32(body), chunk.length - 4);
  return chunk;
}

export function withMark(picture: Buffer): Buffer {
  const ending = ENDING[kindOf(picture)];
  return Buffer.concat([picture.subarray(0, -ending), markOf(picture), picture.subarray(-ending)]);
}

export function isUnchangedRender(file: Buffer): boolean {
  const ending = ENDING[kindOf(file)];
  const picture = Buffer.concat([file.subarray(0, -ending - markOf(file).length), file.subarray(-ending)]);
  return withMark(picture).equals(file);
}
