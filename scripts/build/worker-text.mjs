import { basename } from 'node:path';

const ID = '\0workers';
const DYNAMIC_IMPORT = /\bimport\("\.[^"]*\/([^"/]+\.js)"\)/g;
const STATIC_IMPORT = /\b(from|import)"\.[^"]*\/([^"/]+\.js)"/g;

function asText(code) {
  const linkable = code.replace(DYNAMIC_IMPORT, 'importChunk("$1")').replace(STATIC_IMPORT, '$1"chunk:$2"');
  return `export default ${JSON.stringify(linkable)};\n`;
}

function describeWorker([name, chunks]) {
  const rows = chunks.map(
    ({ file, imports }) =>
      `'${file}': { imports: ${JSON.stringify(imports)}, load: () => import('./text/${file}') }`,
  );
  return `'${name}': { load: () => import('../${name}.js'), chunks: { ${rows.join(', ')} } }`;
}

/**
 * The two halves of src/workers/launch/bundled.ts. `record` goes in each worker's build, and writes its chunks
 * again as strings. `embed` goes in a later build of the element, and makes it start its workers from those.
 */
export function workerText() {
  const workers = new Map();
  const record = (name) => ({
    name: 'record-worker-text',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).map(({ fileName, imports, code }) => {
        const file = basename(fileName);
        this.emitFile({ type: 'asset', fileName: `bundler/text/${file}`, source: asText(code) });
        return { file, imports: imports.map((path) => basename(path)) };
      });
      workers.set(name, chunks);
    },
  });
  const embed = {
    name: 'embed-worker-text',
    resolveId: {
      order: 'pre',
      handler(source, importer) {
        if (source === 'virtual:workers') return ID;
        if (importer === ID) return { id: source, external: true };
        return source === './launch/beside.js' ? this.resolve('./launch/bundled.js', importer) : null;
      },
    },
    load: (id) =>
      id === ID ? `export const WORKERS = { ${[...workers].map(describeWorker).join(', ')} };` : null,
  };
  return { record, embed };
}
