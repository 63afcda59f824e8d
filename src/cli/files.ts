import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openInput, type ModelInput } from '../pipeline/input.js';
import { isBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { diskSource } from './disk-source.js';

const RIG_NAME = /(^|[._-])rig\.json(\.gz)?$/i;
const MODEL_NAME = /\.(glb|gltf|bbmodel|vox|zip)(\.gz)?$/i;
/** What lies beside a `rig.json` under these names is its geometry, not a model of its own. */
const RIG_PARTS = /^(meshes|parts|mesh\.glb)$/i;
const NEVER_SEARCHED = /^(\.|node_modules$|__MACOSX$)/;

export async function openInNode(input: ModelInput): Promise<Walker> {
  return { ...(await openAlone(input)), openOther: openInNode };
}

function openAlone(input: ModelInput): Promise<Walker> {
  if (typeof input !== 'string' && !(input instanceof URL)) return openInput(input);
  const name = String(input);
  if (isBuiltin(name) || /^(https?|data):/i.test(name)) return openInput(input);
  return openFile(diskSource(name.startsWith('file:') ? fileURLToPath(name) : name), name);
}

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
