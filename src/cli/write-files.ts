// Writes a set of files atomically.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFile,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { WalkerError } from '../rig/errors.js';
import { entryAt, quietly, stampOf } from './disk.js';
import { causeOfFailure } from './output.js';

export interface Change {
  path: string;
  /** Without them, the file is removed. */
  bytes?: Uint8Array;
  /** The `stampOf` the path when it was checked as safe to replace. */
  stamp: string | undefined;
}

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The path as it is now, before there are bytes for it. Refuses one that holds anything but a file. */
export function changeAt(path: string): Change {
  if (entryAt(path)?.isFile() === false)
    throw new WalkerError('unwritable', `${path} is a folder or a device, not a file.`);
  return { path, stamp: stampOf(path) };
}

/**
 * Changes a main file and those that belong beside it. None takes its place until all are safely on disk,
 * and the main one does so last. A failure or a signal before then removes all that was made.
 */
export async function writeFiles(changes: Change[]): Promise<void> {
  const undoings: (() => void)[] = [];
  const undo = (): void => {
    for (const step of undoings.toReversed()) quietly(step);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    undo();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  let path = changes[0].path;
  try {
    const commits = new Map<string, () => void>();
    for (const change of changes.toReversed())
      commits.set((path = change.path), await stage(change, undoings));
    // Nothing is awaited from here on, so no signal is handled between one rename and the next.
    for (const change of changes) hold(change, undoings);
    for (const [target, commit] of commits) {
      path = target;
      commit();
    }
  } catch (error) {
    undo();
    if (error instanceof WalkerError) throw error;
    throw new WalkerError('unwritable', `${path} cannot be written: ${causeOfFailure(error)}.`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** Writes a temporary file on the target's own disk, so that the rename is atomic. Gives the step that is left. */
async function stage({ path, bytes }: Change, undoings: (() => void)[]): Promise<() => void> {
  if (!bytes) return () => rmSync(path);
  const existing = entryAt(path);
  // Renaming onto a link would replace the link, and leave the file behind it stale.
  const target = existing ? realpathSync(path) : resolve(path);
  const missing: string[] = [];
  for (let folder = dirname(target); !entryAt(folder) && folder !== dirname(folder); folder = dirname(folder))
    missing.unshift(folder);
  // Only while empty: another bake may be writing there too.
  undoings.push(...missing.map((folder) => () => rmdirSync(folder)));
  mkdirSync(dirname(target), { recursive: true });

  const temporary = join(dirname(target), `.walker-preview-${randomUUID()}.tmp`);
  const file = openSync(temporary, 'wx', existing && Number(existing.mode));
  undoings.push(() => rmSync(temporary));
  await promisify(writeFile)(file, bytes, { flush: true }).finally(() => closeSync(file));
  return () => renameSync(temporary, target);
}

/** Makes sure that the path is still as it was found, and takes a free one before another program can. */
function hold({ path, stamp }: Change, undoings: (() => void)[]): void {
  if (stampOf(path) !== stamp)
    throw new WalkerError(
      'unwritable',
      `${path} was changed by another program in the meantime, so nothing was written.`,
    );
  if (stamp) return;
  writeFileSync(path, '', { flag: 'wx' });
  undoings.push(() => rmSync(path));
}
