import { basename, sep } from 'node:path';

const ID = '\0workers';
const FILES_ID = '\0worker-files';
const DYNAMIC_IMPORT = /\bimport\(`\.[^`]*\/([^`/]+\.js)`\)/g;
const STATIC_IMPORT = /\b(from|import)"\.[^"]*\/([^"/]+\.js)"/g;
const MAP_COMMENT = /\n\/\/# sourceMappingURL=.*/;

function asText(code) {
  const linkable = code
    .replace(MAP_COMMENT, '')
    .replace(DYNAMIC_IMPORT, 'importChunk("$1")')
    .replace(STATIC_IMPORT, '$1"chunk:$2"');
  return `export default ${JSON.stringify(linkable)};\n`;
}

function describeWorker([name, { entry, chunks }]) {
  const rows = chunks.map(
    ({ file, imports }) =>
      `'${file}': { imports: ${JSON.stringify(imports)}, load: () => import('./text/${file}') }`,
  );
  return `'${name}': { entry: '${entry}', chunks: { ${rows.join(', ')} } }`;
}

/**
 * What src/workers/launch/ needs from the build. `record` goes in each worker's build, and writes its chunks again
 * as strings. In a later build of the element, `locate` names the workers' files, and `embed` supplies those strings.
 */
export function workerPlugins() {
  const workers = new Map();
  /** By chunk, the modules in it that are imported on demand. `report` leaves chunks out by it. */
  const sources = {};
  const record = (name) => ({
    name: 'record-worker-text',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle)
        .filter(({ type }) => type === 'chunk')
        .map(({ fileName, imports, code, facadeModuleId, moduleIds }) => {
          const file = basename(fileName);
          const lazy = [facadeModuleId, ...moduleIds].filter(
            (id) => id && this.getModuleInfo(id).dynamicImporters.length,
          );
          sources[file] = [...new Set(lazy)].map((id) =>
            id.replaceAll(sep, '/').replace(/^.*\/(?=(src|node_modules)\/)/, ''),
          );
          this.emitFile({ type: 'asset', fileName: `bundler/text/${file}`, source: asText(code) });
          return { file, imports: imports.map((path) => basename(path)) };
        });
      const entry = basename(Object.values(bundle).find(({ isEntry }) => isEntry).fileName);
      workers.set(name, { entry, chunks });
    },
  });
  const locate = {
    name: 'locate-workers',
    resolveId: (source) => (source === 'virtual:worker-files' ? FILES_ID : null),
    load(id) {
      if (id !== FILES_ID) return null;
      const entries = Object.fromEntries([...workers].map(([name, { entry }]) => [name, entry]));
      const gltf = workers.get('solver-worker').chunks.find(({ file }) => file.startsWith('gltf-')).file;
      return `export const WORKER_FILES = ${JSON.stringify({ ...entries, gltf })};`;
    },
  };
  const embed = {
    name: 'embed-worker-text',
    resolveId: {
      order: 'pre',
      handler(source, importer) {
        if (source === 'virtual:workers') return ID;
        if (importer === ID) return { id: source, external: true };
        return source.endsWith('/launch/beside.js')
          ? this.resolve(source.replace('beside', 'bundled'), importer)
          : null;
      },
    },
    load: (id) =>
      id === ID ? `export const WORKERS = { ${[...workers].map(describeWorker).join(', ')} };` : null,
    generateBundle() {
      const entries = Array.from(workers.values(), ({ entry }) => entry);
      const assets = {
        'text/sources.json': JSON.stringify({ entries, sources }),
        'main-thread.js': entries
          .map((entry) => `globalThis[Symbol.for('${entry}')] = () => import('../chunks/${entry}');\n`)
          .join(''),
        'main-thread.d.ts': 'export {};\n',
      };
      for (const [fileName, source] of Object.entries(assets))
        this.emitFile({ type: 'asset', fileName, source });
    },
  };
  return { record, locate, embed };
}
