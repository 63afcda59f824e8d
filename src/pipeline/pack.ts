// Puts a model that was read from several files into one, which can be stored or sent.
import { zipSync } from 'fflate';
import { climbOf, fileNameOf, isForeign, normalizePath } from '../formats/bundle/paths.js';
import type { Original } from '../formats/source.js';
import type { Walker } from './open.js';

export interface PackedModel {
  /** Of the main file. Formats are told by content, so the zip may go by it too. */
  name: string;
  bytes: Uint8Array;
}

/** The model's file itself, or a zip of it and the files that it uses. Not for a built-in. */
export function packModel({ original }: Walker): PackedModel {
  const name = nameOf(original!);
  const sidecars = sidecarsOf(original!);
  if (sidecars.length === 0) return { name, bytes: original!.bytes };
  // The names of the folders above the model are not known, but a path must have room to climb them.
  const folder = '_/'.repeat(Math.max(...sidecars.map(([path]) => climbOf(path))));
  const files = [...sidecars, [name, original!.bytes] as const].map(([path, bytes]) => [
    normalizePath(folder + path),
    bytes,
  ]);
  return { name, bytes: zipSync(Object.fromEntries(files), { level: 0, mtime: new Date(2000, 0) }) };
}

/** The same wherever the model lies and whatever it is called, until any of its files changes. */
export async function contentIdOf(original: Original): Promise<string> {
  const digests = [['', original.bytes] as const, ...sidecarsOf(original)].map(async ([path, bytes]) => [
    path,
    await digestOf(bytes),
  ]);
  return digestOf(new TextEncoder().encode(JSON.stringify(await Promise.all(digests))));
}

/** SHA-256, in hexadecimal. */
export async function digestOf(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', bytes as BufferSource);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function nameOf({ source }: Original): string {
  return fileNameOf(source.path ?? source.name).replace(/\.gz$/i, '');
}

/** In the order of their paths, which are from the model's folder. */
function sidecarsOf({ sidecars }: Original): (readonly [path: string, bytes: Uint8Array])[] {
  return [...sidecars]
    .map(([path, bytes]) => [isForeign(path) ? fileNameOf(path) : path, bytes] as const)
    .sort(([one], [other]) => (one < other ? -1 : 1));
}
