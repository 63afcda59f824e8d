import { bytesOfRange, isCount, type GltfData } from '../glb/accessor.js';
import { checkLimit } from '../limits.js';
import { invalid } from '../problems.js';
import { appendBuffer } from './resources.js';

export const MESHOPT_EXTENSIONS = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

interface Compression {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

/** Points each compressed buffer view at its decoded bytes. The decoder loads only if there is one. */
export async function decodeMeshopt(data: GltfData): Promise<void> {
  const compressed = (data.json.bufferViews ?? []).flatMap((view, index) => {
    const compression = MESHOPT_EXTENSIONS.map((name) => view.extensions?.[name] as Compression).find(
      Boolean,
    );
    return compression ? [{ view, compression, place: `bufferViews[${index}]` }] : [];
  });
  if (compressed.length === 0) return;
  let total = 0;
  for (const { compression, place } of compressed) {
    if (!isCount(compression.count) || !isCount(compression.byteStride))
      throw invalid(`${place} has no valid meshopt count and stride`);
    checkLimit('bytes', (total += compression.count * compression.byteStride));
  }

  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  for (const { view, compression, place } of compressed) {
    const { count, byteStride, mode, filter } = compression;
    const encoded = bytesOfRange(data, compression, place);
    const decoded = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, encoded, mode, filter);
    } catch {
      throw invalid(`the meshopt data of ${place} is corrupt`);
    }
    Object.assign(view, appendBuffer(data, decoded), { extensions: undefined });
  }
}
