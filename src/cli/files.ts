import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MAX_FILE_BYTES } from '../formats/limits.js';
import type { FileSource } from '../formats/source.js';
import { openInput, type ModelInput } from '../pipeline/input.js';
import { isBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { WalkerError } from '../rig/errors.js';

const RIG_NAME = /(^|[._-])rig\.json$/i;
const GLTF_NAME = /\.gl(b|tf)$/i;
/** What lies beside a `rig.json` under these names is its geometry, not a model of its own. */
const RIG_PARTS = /^(meshes|parts|mesh\.glb)$/i;
const NEVER_SEARCHED = /^(\.|node_modules$|__MACOSX$)/;

export function openInNode(input: ModelInput): Promise<Walker> {
  if (typeof input !== 'string' && !(input instanceof URL)) return openInput(input);
  const name = String(input);
  if (isBuiltin(name) || /^(https?|data):/i.test(name)) return openInput(input);
  return openFile(diskSource(name.startsWith('file:') ? fileURLToPath(name) : name), name);
}

function diskSource(path: string): FileSource {
  return {
    name: basename(path),
    async readMain() {
      const bytes = await readIfPresent(path);
      if (!bytes) throw new WalkerError('not-found', `There is no file ${path}.`);
      return bytes;
    },
    readSidecar: (sidecar) => readIfPresent(join(dirname(path), sidecar)),
  };
}

async function readIfPresent(path: string): Promise<Uint8Array | undefined> {
  const entry = await stat(path).catch(() => undefined);
  // A pipe or a device could be read for ever.
  if (!entry?.isFile()) return undefined;
  if (entry.size > MAX_FILE_BYTES) {
    throw new WalkerError('too-large', `${path} is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
  }
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new WalkerError('not-found', `${path} could not be read (${error.code}).`);
  });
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
    const isModel = RIG_NAME.test(name) || GLTF_NAME.test(name);
    models = models.concat((await findModels(inner, seen)) ?? (isModel ? [inner] : []));
  }
  return models;
}
