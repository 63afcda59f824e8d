// Finds a file whose name differs only in letter case or Unicode form.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** By folder, its names by their folded form. A cache between searches. */
export type Listings = Map<string, Promise<Map<string, string>>>;

/** A model made where letter case does not matter, or where accents are stored apart, names its files loosely. */
export async function findLoosely(
  folder: string,
  path: string,
  listings: Listings = new Map(),
): Promise<string | undefined> {
  let found = folder;
  for (const step of path.split('/')) {
    const isExact = await stat(join(found, step)).catch(() => undefined);
    if (!isExact && !listings.has(found)) listings.set(found, foldedNamesIn(found));
    const name = isExact ? step : (await listings.get(found))!.get(foldName(step));
    if (name === undefined) return undefined;
    found = join(found, name);
  }
  return found;
}

async function foldedNamesIn(folder: string): Promise<Map<string, string>> {
  const names = await readdir(folder).catch(() => []);
  return new Map(names.map((name) => [foldName(name), name]));
}

function foldName(name: string): string {
  return name.normalize().toLowerCase();
}
