// Decodes a GIF whose frames are whole and share one palette.
export interface GifFrame {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8Array;
  /** Hundredths of a second. */
  delay: number;
}

export function decodeGif(gif: Buffer): GifFrame[] {
  const [width, height] = [gif.readUInt16LE(6), gif.readUInt16LE(8)];
  let at = 13 + 3 * (2 << (gif[10] & 7));
  const palette = gif.subarray(13, at);
  const readBlocks = (): Buffer => {
    const blocks: Buffer[] = [];
    for (let size; (size = gif[at++]);) blocks.push(gif.subarray(at, (at += size)));
    return Buffer.concat(blocks);
  };
  const frames: GifFrame[] = [];
  let delay = 0;
  for (let kind; (kind = gif[at++]) !== 0x3b;) {
    if (kind === 0x21) {
      const [label, body] = [gif[at++], readBlocks()];
      if (label === 0xf9) delay = body.readUInt16LE(1);
    } else if (kind === 0x2c) {
      at += 10;
      const indices = expand(gif[at - 1], readBlocks());
      const pixels = indices.flatMap((index) => [...palette.subarray(3 * index, 3 * index + 3), 255]);
      frames.push({ width, height, delay, data: Uint8Array.from(pixels) });
    } else throw new Error(`The GIF is broken at byte ${at}.`);
  }
  return frames;
}

/** LZW. */
function expand(rootBits: number, bytes: Buffer): number[] {
  const clear = 1 << rootBits;
  const roots = Array.from({ length: clear + 2 }, (_, index) => [index]);
  const indices: number[] = [];
  let [table, last]: [number[][], number[]?] = [[...roots]];
  for (let bit = 0; bit < 8 * bytes.length;) {
    const size = Math.min(12, 32 - Math.clz32(table.length));
    let code = 0;
    for (let place = 0; place < size; place++, bit++) code |= ((bytes[bit >> 3] >> (bit & 7)) & 1) << place;
    if (code === clear + 1) break;
    if (code === clear) [table, last] = [[...roots], undefined];
    else {
      const run = table[code] ?? [...last!, last![0]];
      if (last) table.push([...last, run[0]]);
      indices.push(...(last = run));
    }
  }
  return indices;
}
