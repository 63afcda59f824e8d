// Compiles Node's test files in one pass. Under a loader such as tsx, each would start its own compiler.
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from './run.mjs';

/** The output lies elsewhere, so whatever finds files from its own address must keep that of its source. */
const keepAddresses = {
  name: 'keep-addresses',
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, 'utf8');
      return { loader: 'ts', contents: source.replaceAll('import.meta.url', `"${pathToFileURL(path)}"`) };
    });
    onResolve({ filter: /^\..*\.mjs$/ }, ({ path, resolveDir }) => ({
      path: pathToFileURL(resolve(resolveDir, path)).href,
      external: true,
    }));
  },
};

/** Gives the paths of the compiled files. `folder` must lie within the project, for them to find its packages. */
export async function compileTests(files, folder) {
  await build({
    absWorkingDir: root,
    entryPoints: files,
    outbase: root,
    outdir: folder,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: true,
    plugins: [keepAddresses],
  });
  return files.map((file) => join(folder, file.replace(/\.ts$/, '.js')));
}
