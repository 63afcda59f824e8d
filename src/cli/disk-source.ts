// Reads a model from disk, and confines the files that it may refer to.
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { isForeign } from '../formats/bundle/paths.js';
import { MAX_FILE_BYTES } from '../formats/limits.js';
import type { FileSource } from '../formats/source.js';
import { WalkerError } from '../rig/errors.js';
import { findLoosely, type Listings } from './loose-path.js';
import { findPackFiles } from './pack-files.js';

/** `bake` embeds what a model names, so a stranger's model must not reach the user's other files. */
const HIDDEN_OR_OUTSIDE = /(^|[\\/])\./;
/** The one exception: asset packs keep their images in one folder, near those of the models. */
const SHARED_TEXTURE =
  /^(\.\.\/){1,2}(tex|textures?|materials?)(\/[^./\\][^/\\]*)+\.(png|jpe?g|webp|avif|ktx2)$/i;

export function diskSource(path: string): FileSource {
  const listings: Listings = new Map();
  let packFiles = new Map<string, string>();
  return {
    name: basename(path),
    async listPack() {
      packFiles = await findPackFiles(dirname(path));
      return [...packFiles.keys()];
    },
    async readMain() {
      const bytes = await readIfPresent(path);
      if (!bytes) throw new WalkerError('not-found', `There is no file ${path}.`);
      return bytes;
    },
    async readSidecar(sidecar) {
      if (packFiles.has(sidecar)) return readIfPresent(packFiles.get(sidecar)!);
      const folder = dirname(path);
      // Exporters write paths of the author's own machine; the file then often lies beside the model.
      const wanted = isForeign(sidecar) ? posix.basename(sidecar) : posix.normalize(sidecar);
      const isAllowed = SHARED_TEXTURE.test(wanted) || !HIDDEN_OR_OUTSIDE.test(wanted);
      const found = await findLoosely(folder, isAllowed ? wanted : posix.basename(wanted), listings);
      if (found && (await isWithinReach(found, path))) return readIfPresent(found);
      if (found || !isAllowed) {
        throw new WalkerError(
          'unsupported',
          "it is hidden or lies outside the model's folder; copy it there",
        );
      }
      return undefined;
    },
  };
}

/** Judges a file by where it really is: a link in a downloaded folder can lead anywhere. */
async function isWithinReach(file: string, model: string): Promise<boolean> {
  const [real, folder] = await Promise.all([file, dirname(model)].map((path) => realpath(path)));
  // The file may not exist yet: a bake checks the sidecars of its output before writing it.
  const realModel = await realpath(model).catch(() => join(folder, basename(model)));
  // In a content-addressed store, the model itself is a link too.
  return [folder, dirname(realModel)].some((root) => {
    const path = relative(root, real).replaceAll(sep, '/');
    return !isAbsolute(path) && (SHARED_TEXTURE.test(path) || !HIDDEN_OR_OUTSIDE.test(path));
  });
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
