import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { RIG_NAME } from '../formats/identify.js';
import { CLUTTER, hasModelName, RIG_PARTS } from '../formats/model-names.js';

/** The models in a folder and below it, in name order; undefined when `path` is not a folder. */
export async function findModels(path: string): Promise<string[] | undefined> {
  return (await findFiles(path))?.filter(hasModelName);
}

/**
 * The files in a folder and below it, but for clutter and rigs' parts; undefined when `path` is not a folder.
 * Hidden files and folders go to `onHidden` instead. Folders whose real paths are in `seen` count as empty.
 */
export async function findFiles(
  path: string,
  onHidden?: (path: string) => void,
  seen = new Set<string>(),
): Promise<string[] | undefined> {
  const names = await readdir(path).catch(() => undefined);
  if (!names) return undefined;
  // A link can lead back to a folder above it.
  const real = await realpath(path);
  if (seen.has(real)) return [];
  seen.add(real);

  const holdsRig = names.some((name) => RIG_NAME.test(name));
  const files: string[][] = [];
  for (const name of names.sort()) {
    if (CLUTTER.test(name) || (holdsRig && RIG_PARTS.test(name))) continue;
    const inner = join(path, name);
    if (name.startsWith('.')) onHidden?.(inner);
    else files.push((await findFiles(inner, onHidden, seen)) ?? [inner]);
  }
  return files.flat();
}
