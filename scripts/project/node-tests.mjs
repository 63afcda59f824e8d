// Compiles Node's test files in one pass. Under a loader such as tsx, each would start its own compiler.
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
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

/** The files of one folder of test/core share a process, since they warm up much the same code. */
function groupsOf(files) {
  const groups = new Map();
  for (const file of files) {
    const name = (/^test\/core\/[^/]+/.exec(file)?.[0] ?? file).replaceAll('/', '-');
    groups.set(name, [...(groups.get(name) ?? []), file]);
  }
  return groups;
}

/** Gives the paths of the compiled files. `folder` must lie within the project, for them to find its packages. */
export async function compileTests(files, folder) {
  const entryPoints = [];
  for (const [name, members] of groupsOf(files)) {
    entryPoints.push(join(folder, `${name}.entry.js`));
    const imports = members.map((file) => `import ${JSON.stringify(join(root, file))};`);
    await writeFile(entryPoints.at(-1), imports.join('\n'));
  }
  await build({
    absWorkingDir: root,
    entryPoints,
    outdir: join(folder, 'compiled'),
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: true,
    plugins: [keepAddresses],
  });
  return entryPoints.map((entry) => join(folder, 'compiled', basename(entry)));
}
