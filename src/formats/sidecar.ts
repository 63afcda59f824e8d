import { checkLimit } from './limits.js';
import { isLfsPointer, refuseBytes } from './refusal.js';
import type { FileSource } from './source.js';
import { isHtmlPage } from './text.js';

/** A file beside the main one. Many servers answer any missing path with a web page: that is no file. */
export async function readSidecar(source: FileSource, path: string): Promise<Uint8Array | undefined> {
  const bytes = await source.readSidecar(path);
  if (!bytes || isHtmlPage(bytes)) return undefined;
  if (isLfsPointer(bytes)) throw refuseBytes(bytes);
  checkLimit('bytes', bytes.length);
  return bytes;
}
