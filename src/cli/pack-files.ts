// Lists the files on disk that may belong to a Minecraft model, and no others.
import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { layoutOf, PACK_FOLDERS } from '../formats/bedrock/layout.js';
import { checkLimit } from '../formats/limits.js';

const BESIDE = /\.(json|png|tga)$/i;
const DEEPEST = 8;

/** By its path from the model's folder, where each file is. Nothing hidden is listed, nor a link that leads out. */
export async function findPackFiles(modelFolder: string): Promise<Map<string, string>> {
  const folder = await realpath(modelFolder);
  const files = new Map<string, string>();
  let seen = 0;
  const search = async (path: string, wanted: RegExp, levels: number, root: string): Promise<void> => {
    const entries = await readdir(join(folder, path), { withFileTypes: true }).catch(() => []);
    checkLimit('files', (seen += entries.length));
    for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
      const inner = posix.join(path, entry.name);
      const file = join(folder, inner);
      if (entry.isDirectory()) {
        const kind = levels === 0 ? PACK_FOLDERS.get(entry.name.toLowerCase()) : wanted;
        if (kind && levels < DEEPEST) await search(inner, kind, levels + 1, root);
      } else if (wanted.test(entry.name) && (levels > 0 || path === '')) {
        if (entry.isFile() || (await isLinkWithin(file, root))) files.set(inner, file);
      }
    }
  };
  const { roots } = layoutOf(`${folder.replaceAll(sep, '/')}/`);
  for (const root of ['', ...roots]) await search(root, BESIDE, 0, resolve(folder, root));
  // The pack's own `models` leads back to the model's folder.
  for (const [path, file] of files)
    if (path.startsWith('../') && dirname(file) === folder) files.delete(path);
  return files;
}

async function isLinkWithin(link: string, root: string): Promise<boolean> {
  const real = await realpath(link).catch(() => '');
  const isInside = real.startsWith(root + sep) && !real.slice(root.length).includes(`${sep}.`);
  return isInside && BESIDE.test(real) && (await stat(real)).isFile();
}
