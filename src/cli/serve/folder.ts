// Confines the review server's reads to the folder that it serves.
import { hash } from 'node:crypto';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import type { FileSource } from '../../formats/source.js';
import { WalkerError } from '../../rig/errors.js';
import { diskSource } from '../disk-source.js';
import { findLoosely } from '../loose-path.js';
import { findPackFiles } from '../pack-files.js';

/** By path, what a model's reading depends on, as it was just before. */
export type Stamps = Map<string, string>;

/** A hidden name, which covers `.` and `..`, or one that some system would read as a path or a stream. */
const FORBIDDEN_NAME = sep === '/' ? /^$|^\.|[\\\0]/ : /^$|^\.|[\\\0:]/;

/**
 * Where the file at `path` really is, if that is inside `root` and not hidden. `root` is a real path, and
 * `path` has forward slashes. Every read of the served folder goes through here.
 */
export async function locate(root: string, path: string): Promise<string | undefined> {
  const steps = path.split('/');
  if (!areAllowed(steps)) return undefined;
  try {
    const real = await realpath(join(root, ...steps)).catch(async () => {
      const found = await findLoosely(root, path);
      return found && realpath(found);
    });
    if (!real) return undefined;
    const inner = relative(root, real);
    const isInside = !isAbsolute(inner) && areAllowed(inner.split(sep));
    // A pipe or a device could be read for ever.
    return isInside && (await stat(real)).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

/** What a Minecraft model in `folder` may use, within `root`. */
async function listPack(root: string, folder: string): Promise<string[]> {
  const files = await findPackFiles(join(root, folder)).catch(() => []);
  return [...files].filter(([, file]) => areAllowed(relative(root, file).split(sep))).map(([path]) => path);
}

/**
 * Changes whenever the file is saved, replaced, created or removed. A `path` that ends in "/" stands for that
 * folder's `listPack`, and one that ends in "/." for the names in it.
 */
export async function stampOf(root: string, path: string): Promise<string> {
  if (path.endsWith('/')) return hash('sha1', (await listPack(root, path)).join());
  if (path.endsWith('/.')) {
    const folder = await findLoosely(root, path);
    return hash('sha1', String(folder && (await readdir(folder).catch(() => undefined))));
  }
  const file = await locate(root, path);
  const entry = file && (await stat(file).catch(() => undefined));
  return entry ? `${entry.ino} ${entry.size} ${entry.mtimeMs} ${entry.ctimeMs}` : 'absent';
}

/** The model at `path`, whose files may lie anywhere within `root`. Each that is asked for joins `stamps`. */
export function servedSource(root: string, path: string, stamps: Stamps): FileSource {
  const folders = new Map<string, Promise<string>>();
  const read = async (wanted: string): Promise<Uint8Array | undefined> => {
    if (!areAllowed(wanted.split('/'))) return undefined;
    // A rig asks for dozens of files that are not there. To watch their folders costs far less.
    const folder = `${posix.dirname(wanted)}/.`;
    if (!folders.has(folder)) folders.set(folder, stampOf(root, folder));
    const names = await folders.get(folder)!;
    const file = await locate(root, wanted);
    if (!file) return void stamps.set(folder, names);
    stamps.set(wanted, await stampOf(root, wanted));
    return diskSource(file).readMain();
  };
  return {
    name: posix.basename(path),
    async listPack() {
      const folder = `${posix.dirname(path)}/`;
      stamps.set(folder, await stampOf(root, folder));
      return listPack(root, folder);
    },
    async readMain() {
      const bytes = await read(path);
      if (!bytes) throw new WalkerError('not-found', `There is no file ${path}.`);
      return bytes;
    },
    readSidecar: (sidecar) => read(posix.join(posix.dirname(path), sidecar).replace(/\/$/, '')),
  };
}

function areAllowed(steps: string[]): boolean {
  return !steps.some((step) => FORBIDDEN_NAME.test(step));
}
