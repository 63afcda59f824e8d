// Tells by their names which files of a folder are models.
import { fileNameOf, folderOf } from './bundle/paths.js';
import { MODEL_NAME, RIG_NAME } from './identify.js';

/** What lies beside a `rig.json` under these names is its geometry, not a model of its own. */
export const RIG_PARTS = /^(meshes|parts|mesh\.glb)$/i;
export const CLUTTER = /^(\._|\.git$|node_modules$|__MACOSX$)/;

export function hasModelName(path: string): boolean {
  return RIG_NAME.test(fileNameOf(path.replaceAll('\\', '/'))) || MODEL_NAME.test(path);
}

/** Of paths with forward slashes, those that the search of a folder on disk would give. */
export function modelsAmong(paths: string[]): string[] {
  const rigFolders = new Set(paths.filter((path) => RIG_NAME.test(fileNameOf(path))).map(folderOf));
  const isSearched = (path: string): boolean =>
    path.split('/').every((name, depth, names) => {
      const folder = names.slice(0, depth).map((above) => `${above}/`);
      return (
        !name.startsWith('.') &&
        !CLUTTER.test(name) &&
        !(RIG_PARTS.test(name) && rigFolders.has(folder.join('')))
      );
    });
  return paths.filter((path) => hasModelName(path) && isSearched(path));
}
