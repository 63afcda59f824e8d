// Presents a zip, a folder or picked files as one model with its sidecars.
import { WalkerError } from '../../rig/errors.js';
import { formatList, RIG_NAME } from '../identify.js';
import { checkLimit } from '../limits.js';
import { decodePath } from '../sidecar.js';
import { naming, quote, warnOf } from '../problems.js';
import type { BundleEntry, FileSource } from '../source.js';
import { rankModels, readModel } from './choose.js';
import { fileNameOf, folderOf, normalizePath, pathFrom } from './paths.js';

const CLUTTER = /(^|\/)(__MACOSX\/|\._|\.git\/|node_modules\/)/i;
/** Each rig has its own files of these kinds under the same names, so those of another folder are never taken. */
const RIG_SIDECAR = /\.(glb|json)$/i;
const PART_MESH = /(^|\/)(meshes\/[^/]*|mesh\.glb)$/i;

/**
 * The likeliest model among the files of a zip, of a folder, or picked one by one, with the others as its
 * sidecars. `name` is what messages call them all. Rejects with a `WalkerError` when there is no model.
 */
export async function bundleSource(name: string, entries: readonly BundleEntry[]): Promise<FileSource> {
  const files = entries.flatMap((entry) => {
    const path = /[\\/]$/.test(entry.path) ? undefined : normalizePath(entry.path);
    return path && !CLUTTER.test(path) ? [{ ...entry, path, read: entry.read.bind(entry) }] : [];
  });
  const [main, ...others] = await naming(name, async () => {
    checkLimit('files', files.length);
    const models = await rankModels(files);
    if (models.length > 0) return models;
    // Its own refusal says what to open instead.
    const companion = files.find(({ path }) => /\.(animation|entity)\.json$/i.test(path));
    if (companion) return [companion];
    const held =
      files.length > 0 ? `only other files, such as ${quote(files[0].path)}` : 'nor any other file';
    throw new WalkerError('no-model', `it holds no ${formatList()} model, ${held}`);
  });

  const mainName = files.length === 1 && fileNameOf(main.path) === name ? name : `${main.path} in ${name}`;
  return sourceAmong(files, main, mainName, others);
}

/** `main`, with the rest of `files` as its sidecars. It warns of those of `others` that it does not use. */
export function sourceAmong(
  files: readonly BundleEntry[],
  main: BundleEntry,
  mainName: string,
  others: readonly BundleEntry[] = [],
): FileSource {
  const find = finderAmong(files, main);
  const reads = new Map<BundleEntry, Promise<Uint8Array>>();
  return {
    name: mainName,
    path: main.path,
    listPack: async () => files.filter((file) => file !== main).map(({ path }) => pathFrom(main.path, path)),
    readMain: () => naming(mainName, () => readModel(main)),
    async readSidecar(path) {
      const entry = find(path);
      if (entry && !reads.has(entry)) reads.set(entry, entry.read());
      return entry && reads.get(entry);
    },
    warnings() {
      const warnings: string[] = [];
      const hasRig = [main, ...others].some(({ path }) => RIG_NAME.test(path));
      const unused = others.filter((other) => !reads.has(other) && !(hasRig && PART_MESH.test(other.path)));
      const sentence = `${quote(main.path)} was opened, and other models were passed over`;
      warnOf(
        warnings,
        sentence,
        unused.map(({ path }) => quote(path)),
      );
      return warnings;
    },
  };
}

/** Looks where the path leads, then beside the main file, then for the only file of that name anywhere. */
function finderAmong(
  files: readonly BundleEntry[],
  main: BundleEntry,
): (path: string) => BundleEntry | undefined {
  const exact = new Map<string | undefined, BundleEntry>();
  const folded = new Map<string, BundleEntry>();
  const byName = new Map<string, BundleEntry | undefined>();
  let mainPaths: string[] = [];
  for (const file of files) {
    const paths = [file.path, ...(file.aliases ?? []).flatMap((alias) => normalizePath(alias) ?? [])];
    if (file === main) mainPaths = paths;
    else {
      exact.set(file.path, file);
      for (const path of new Set(paths.map(foldName))) folded.set(path, file);
      for (const name of new Set(paths.map((path) => foldName(fileNameOf(path)))))
        byName.set(name, byName.has(name) ? undefined : file);
    }
  }
  const at = (path: string): BundleEntry | undefined =>
    mainPaths
      .flatMap((mainPath) => normalizePath(folderOf(mainPath) + path) ?? [])
      .map((normalized) => exact.get(normalized) ?? folded.get(foldName(normalized)))
      .find(Boolean);
  return (path) => {
    const name = fileNameOf(path.replaceAll('\\', '/'));
    return at(path) ?? at(name) ?? (RIG_SIDECAR.test(name) ? undefined : byName.get(foldName(name)));
  };
}

/** The same for the spellings of one file name that systems and tools exchange for each other. */
function foldName(name: string): string {
  return decodePath(name).normalize().toLowerCase();
}
