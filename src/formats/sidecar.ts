import { checkLimit } from './limits.js';
import type { FileSource } from './source.js';
import { isHtmlPage, lfsPointerError } from './text.js';

/** A file beside the main one. Many servers answer any missing path with a web page: that is no file. */
export async function readSidecar(source: FileSource, path: string): Promise<Uint8Array | undefined> {
  const bytes = await source.readSidecar(path);
  if (!bytes || isHtmlPage(bytes)) return undefined;
  const pointer = lfsPointerError(bytes);
  if (pointer) throw pointer;
  checkLimit('bytes', bytes.length);
  return bytes;
}
