import { readFileSync, rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import esbuild, { minify } from 'rollup-plugin-esbuild';
import { inlineDraco } from './scripts/build/draco.mjs';
import { trimBabylon } from './scripts/build/trim-babylon.mjs';

const dir = 'dist';
rmSync(dir, { recursive: true, force: true });

/**
 * Each entry is bundled alone. What one shared with another would cost a further round trip before
 * it could start, and the workers could not share it at run time anyway.
 */
function bundle(input, { plugins = [], ...options } = {}) {
  return {
    input,
    output: {
      dir,
      format: 'es',
      chunkFileNames: 'chunks/[name]-[hash].js',
      paths: { 'walker-preview': './walker-preview.js' },
    },
    preserveEntrySignatures: 'allow-extension',
    external: /^node:/,
    plugins: [
      inlineDraco(),
      trimBabylon(),
      esbuild({ target: 'es2022', sourceMap: false, loaders: { '.json': 'json' } }),
      nodeResolve({ exportConditions: ['production'] }),
      minify({ target: 'es2022', sourceMap: false, legalComments: 'none' }),
      ...plugins,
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

export default [
  bundle({ 'walker-preview': 'src/walker-preview.ts' }),
  bundle({ 'solver-worker': 'src/workers/solver-worker.ts' }),
  bundle({ 'stage-worker': 'src/workers/stage-worker.ts' }),
  bundle({ view: 'src/view/view.ts' }, { plugins: [viewPage], external: 'walker-preview' }),
  bundle({ core: 'src/core.ts', 'core-node': 'src/core-node.ts', cli: 'src/cli/main.ts' }),
];
