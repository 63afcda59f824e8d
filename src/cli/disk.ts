// File-system queries that give a value where Node would throw.
import { lstatSync, readFileSync, realpathSync, statSync, type BigIntStats } from 'node:fs';
import { MAX_FILE_BYTES } from '../formats/limits.js';

/** Empty when the file cannot be read, so that it matches no earlier bake. */
export function bytesAt(path: string): Buffer {
  const entry = entryAt(path);
  const isReadable = entry?.isFile() && entry.size <= MAX_FILE_BYTES;
  return (isReadable && quietly(() => readFileSync(path))) || Buffer.alloc(0);
}

/** The same for every path to one file, whether through links, `..` or another case. */
export function identityOf(path: string): string | undefined {
  const entry = entryAt(path);
  // Some network disks number no files.
  return entry && (entry.ino > 0 ? `${entry.dev}:${entry.ino}` : realpathSync.native(path));
}

export function realPathOf(path: string): string | undefined {
  return quietly(() => realpathSync.native(path));
}

/** Differs once the file is changed or replaced. Undefined when there is nothing, not even a broken link. */
export function stampOf(path: string): string | undefined {
  const entry = entryAt(path) ?? quietly(() => lstatSync(path, { bigint: true }));
  return entry && `${entry.ino}:${entry.size}:${entry.mtimeNs}`;
}

export function entryAt(path: string): BigIntStats | undefined {
  return quietly(() => statSync(path, { bigint: true }));
}

export function quietly<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
