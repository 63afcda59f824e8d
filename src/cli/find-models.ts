import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_NAME, RIG_NAME } from '../formats/identify.js';

/** What lies beside a `rig.json` under these names is its geometry, not a model of its own. */
const RIG_PARTS = /^(meshes|parts|mesh\.glb)$/i;
const NEVER_SEARCHED = /^(\.|node_modules$|__MACOSX$)/;

/** The models in a folder and below it, in name order; undefined when `path` is not a folder. */
export async function findModels(path: string, seen = new Set<string>()): Promise<string[] | undefined> {
  const names = await readdir(path).catch(() => undefined);
  if (!names) return undefined;
  // A link can lead back to a folder above it.
  const real = await realpath(path);
  if (seen.has(real)) return [];
  seen.add(real);

  const holdsRig = names.some((name) => RIG_NAME.test(name));
  let models: string[] = [];
  for (const name of names.sort()) {
    if (NEVER_SEARCHED.test(name) || (holdsRig && RIG_PARTS.test(name))) continue;
    const inner = join(path, name);
    const isModel = RIG_NAME.test(name) || MODEL_NAME.test(name);
    models = models.concat((await findModels(inner, seen)) ?? (isModel ? [inner] : []));
  }
  return models;
}
