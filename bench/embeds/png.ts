import { inflateSync } from 'node:zlib';

export interface Picture {
  width: number;
  height: number;
  /** Bytes a pixel: red, green, blue, and perhaps alpha. */
  channels: number;
  data: Uint8Array;
}

const CHANNELS_BY_COLOR_TYPE = { 2: 3, 6: 4 };

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

function predict(filter: number, left: number, above: number, corner: number): number {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : above;
  return filter === 3 ? (left + above) >> 1 : paeth(left, above, corner);
}

/** The first 24 bytes are enough. */
export function sizeOfPng(png: Buffer) {
  return { width: png.readUInt32BE(16), height: png.readUInt32BE(20) };
}

/** Reads the PNGs that Chromium writes: 8 bits a channel, not interlaced. */
export function decodePng(png: Buffer): Picture {
  const { width, height } = sizeOfPng(png);
  const channels = CHANNELS_BY_COLOR_TYPE[png[25]];
  const chunks = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
    const isData = png.toString('latin1', at + 4, at + 8) === 'IDAT';
    if (isData) chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const filtered = inflateSync(Buffer.concat(chunks));
  const stride = width * channels;
  const data = new Uint8Array(stride * height);
  for (let row = 0, at = 0; row < height; row++) {
    const filter = filtered[at + row];
    for (let column = 0; column < stride; column++, at++) {
      const left = column >= channels ? data[at - channels] : 0;
      const above = row > 0 ? data[at - stride] : 0;
      const corner = row > 0 && column >= channels ? data[at - stride - channels] : 0;
      data[at] = filtered[at + row + 1] + predict(filter, left, above, corner);
    }
  }
  return { width, height, channels, data };
}
