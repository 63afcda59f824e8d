import { randomUUID } from 'node:crypto';
import {
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { WalkerError } from '../rig/errors.js';

export interface OutputFile {
  path: string;
  bytes: Uint8Array;
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EEXIST: 'a file stands where a folder is needed',
  ENOTDIR: 'a file stands where a folder is needed',
  ENAMETOOLONG: 'the name is too long',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/**
 * Writes a main file and those that belong beside it, and gives the ones it wrote. None takes its place
 * until all are safely on disk, and the main one does so last. `inputs` are never overwritten.
 */
export function writeFiles([main, ...beside]: OutputFile[], inputs: string[]): OutputFile[] {
  const files = [main, ...beside.filter((file) => !isInPlace(file))];
  const guarded = new Set(inputs.flatMap((input) => identityOf(input) ?? []));
  for (const { path } of files) {
    if (guarded.has(identityOf(path) ?? '')) {
      throw new WalkerError(
        'unwritable',
        `${path} is part of the input; write elsewhere, or pass --force to overwrite it, unless it is a zip.`,
      );
    }
    if (entryAt(path)?.isFile() === false)
      throw new WalkerError('unwritable', `${path} is a folder or a device, not a file.`);
  }

  const made: string[] = [];
  try {
    const staged = files.map((file) => attempt(file.path, () => stage(file, made)));
    for (const [temporary, target] of staged.reverse()) attempt(target, () => renameSync(temporary, target));
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
  return files;
}

/** Writes a temporary file on the target's own disk, so that the rename is atomic. Notes all that it creates. */
function stage({ path, bytes }: OutputFile, made: string[]): [temporary: string, target: string] {
  const existing = entryAt(path);
  // Renaming onto a link would replace the link, and leave the file behind it stale.
  const target = existing ? realpathSync(path) : path;
  const folder = mkdirSync(dirname(target), { recursive: true });
  if (folder) made.push(folder);
  const temporary = join(dirname(target), `.walker-preview-${randomUUID()}.tmp`);
  made.push(temporary);
  writeFileSync(temporary, bytes, { flag: 'wx', flush: true, mode: existing && Number(existing.mode) });
  return [temporary, target];
}

function attempt<Result>(path: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new WalkerError('unwritable', `${path} cannot be written: ${CAUSES[code] ?? (code || message)}.`);
  }
}

function isInPlace({ path, bytes }: OutputFile): boolean {
  const entry = entryAt(path);
  return (
    !!entry?.isFile() &&
    Number(entry.size) === bytes.length &&
    attempt(path, () => readFileSync(path).equals(bytes))
  );
}

/** The same for every path to one file, whether through links, `..` or another case. */
function identityOf(path: string): string | undefined {
  const entry = entryAt(path);
  // Some network disks number no files.
  return entry && (entry.ino > 0 ? `${entry.dev}:${entry.ino}` : realpathSync.native(path));
}

function entryAt(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}
