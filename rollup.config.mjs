import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import esbuild from 'rollup-plugin-esbuild';
import { inlineDraco } from './scripts/build/draco.mjs';
import { compressEntry, minify } from './scripts/build/minify.mjs';
import { minifyTemplates } from './scripts/build/minify-templates.mjs';
import { noticePlugins } from './scripts/build/notices.mjs';
import { serverSafeLit } from './scripts/build/server-safe-lit.mjs';
import { keepImports } from './scripts/build/keep-imports.mjs';
import { lazyBabylon } from './scripts/build/lazy-babylon.mjs';
import { trimDocs } from './scripts/build/trim-docs.mjs';
import { wholeEntry } from './scripts/build/whole-entry.mjs';
import { workerPlugins } from './scripts/build/workers.mjs';

const dir = 'dist';
/** Named for their content, so that no cache can mix two releases. */
const HASHED = 'chunks/[name]-[hash].js';
rmSync(dir, { recursive: true, force: true });
const notices = noticePlugins();

/**
 * Each entry is bundled alone. What one shared with another would cost a further round trip before
 * it could start, and the workers could not share it at run time anyway.
 */
function bundle(input, { plugins = [], output, ...options } = {}) {
  return {
    input,
    output: {
      dir,
      format: 'es',
      sourcemap: true,
      chunkFileNames: HASHED,
      paths: { 'walker-preview': './walker-preview.js' },
      ...output,
    },
    // So that no chunk imports an entry, which would then run twice on a page that adds a query to its address.
    preserveEntrySignatures: 'strict',
    external: /^node:/,
    plugins: [
      inlineDraco(),
      lazyBabylon(),
      serverSafeLit(),
      minifyTemplates(),
      esbuild({ target: 'es2022', loaders: { '.json': 'json' } }),
      nodeResolve({ exportConditions: ['production'] }),
      ...plugins,
      minify(),
      notices.collect,
    ],
    onwarn(warning, warn) {
      if (!(warning.ids ?? [warning.id]).every((id) => id?.includes('node_modules'))) warn(warning);
    },
    ...options,
  };
}

const viewPage = {
  name: 'view-page',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'view.html', source: readFileSync('src/view/view.html') });
  },
};

/** What a bake shares with the glTF reader would be a chunk of its own, which the browser finds a round trip later. */
const manualChunks = (id) => (/formats[\\/]gltf[\\/](?!shape|still-glb)/.test(id) ? 'gltf' : undefined);

const { record, locate, embed } = workerPlugins();

/** By name, the modules in the folders of src/ whose names end so. */
function entries(ending) {
  const paths = readdirSync('src', { recursive: true }).filter((path) => path.endsWith(`${ending}.ts`));
  return Object.fromEntries(paths.map((path) => [basename(path, '.ts'), `src/${path}`]));
}

export default [
  // The workers come first, since both builds of the element need their names.
  ...Object.entries(entries('-worker')).map(([name, path]) =>
    bundle(
      { [name]: path },
      {
        plugins: [trimDocs(), compressEntry(), keepImports(), record(name)],
        output: { entryFileNames: HASHED, manualChunks, onlyExplicitManualChunks: true },
        // With no entry of its own before it, a worker starts a round trip sooner. `serveIfWorker` makes that safe.
        preserveEntrySignatures: 'allow-extension',
      },
    ),
  ),
  bundle(
    { 'walker-preview': 'src/walker-preview.ts' },
    { plugins: [locate, trimDocs(), wholeEntry(), compressEntry()] },
  ),
  // What `import 'walker-preview'` gives.
  bundle(
    { 'walker-preview': 'src/walker-preview.ts' },
    {
      plugins: [locate, embed, trimDocs(), keepImports()],
      output: { dir: `${dir}/bundler`, chunkFileNames: '[name]-[hash].js' },
      makeAbsoluteExternalsRelative: false,
    },
  ),
  bundle({ view: 'src/view/view.ts' }, { plugins: [viewPage, trimDocs()], external: 'walker-preview' }),
  ...Object.entries(entries('-page')).map(([name, path]) =>
    bundle({ [name]: path }, { external: 'walker-preview' }),
  ),
  bundle({ 'bundler/react': 'src/react.ts' }, { external: 'walker-preview' }),
  bundle({ 'bundler/vue': 'src/vue.ts' }, { external: 'walker-preview' }),
  bundle(
    { core: 'src/core.ts', 'core-node': 'src/core-node.ts', cli: 'src/cli/main.ts', ...entries('-thread') },
    { plugins: [notices.write] },
  ),
];
