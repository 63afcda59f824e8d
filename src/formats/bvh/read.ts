import { invalid } from '../problems.js';
import type { FileSource, ReadResult } from '../source.js';

export async function readBvh(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  throw invalid(`${source.name} (${bytes.length} bytes) cannot be read yet`);
}
