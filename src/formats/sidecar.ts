// The files that a model refers to: beside it, or within it as a data URI.
import { checkLimit } from './limits.js';
import { invalid } from './problems.js';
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

export function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  const payload = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  let text: string;
  try {
    text = /;base64$/i.test(uri.slice(0, comma)) ? atob(payload) : payload;
  } catch {
    throw invalid('its data URI is not valid base64');
  }
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Without percent-encoding, unless the percent sign turns out to be part of the name. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
