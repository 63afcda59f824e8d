import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { splitGlb } from '../../src/formats/glb/container.js';
import { corpusFolder } from '../../test/support/corpus.js';
import { packGlb } from '../../test/support/model-files.js';

const FOX = join(corpusFolder, 'gltf/fox.glb');

/** To the magenta that the judge looks for. Light and dark stay apart, and even black is bright enough to count. */
function repaint(png: Uint8Array): Uint8Array {
  const picture = decode(png);
  const { data, channels } = picture;
  for (let at = 0; at < data.length; at += channels) {
    const level = 120 + (data[at] + data[at + 1] + data[at + 2]) / 6;
    data.set([level, level / 4, level], at);
  }
  return encode(picture, { zlib: { level: 9 } });
}

/** The Khronos fox, if the corpus is there. Only its image changes, which is the last thing in the file. */
export function fox(): Uint8Array | undefined {
  if (!existsSync(FOX)) return undefined;
  const { json, binary } = splitGlb(readFileSync(FOX));
  const view = json.bufferViews[json.images[0].bufferView];
  const png = repaint(binary.subarray(view.byteOffset, view.byteOffset + view.byteLength));
  view.byteLength = png.length;
  json.buffers[0].byteLength = view.byteOffset + png.length;
  return packGlb(json, Buffer.concat([binary.subarray(0, view.byteOffset), png]));
}
