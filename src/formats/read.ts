import { WalkerError } from '../rig/errors.js';
import { isGlb } from './glb/container.js';
import { archiveOf, findBinaryFormat, findJsonFormat } from './identify.js';
import { isRecord, parseJson } from './json.js';
import { checkLimit } from './limits.js';
import { naming } from './problems.js';
import type { FileSource, ReadResult } from './source.js';
import { isHtmlPage, isJsonLike } from './text.js';

/** Reads a model of any known format, told by its content. Rejects with a one-line `WalkerError`. */
export async function readRig(source: FileSource): Promise<ReadResult> {
  // The name is only a guess, but a right one fetches the reader beside the file.
  if (/\.gl(b|tf)$/i.test(source.name)) import('./gltf/read.js').catch(() => undefined);
  const bytes = await readUnpacked(source);
  const result = await (archiveOf(bytes) === 'zip' ? readZip(bytes, source.name) : readModel(bytes, source));
  return withWarningsOf(source, result);
}

async function readUnpacked(source: FileSource): Promise<Uint8Array> {
  const bytes = await source.readMain();
  return naming(source.name, async () => {
    checkLimit('bytes', bytes.length);
    return archiveOf(bytes) === 'gzip' ? (await import('./bundle/inflate.js')).gunzip(bytes) : bytes;
  });
}

async function readZip(zip: Uint8Array, name: string): Promise<ReadResult> {
  const [{ addOnEntries }, { bundleSource }] = await Promise.all([
    import('./bundle/zip.js'),
    import('./bundle/source.js'),
  ]);
  const source = await bundleSource(name, await naming(name, () => addOnEntries(zip)));
  return withWarningsOf(source, await readModel(await readUnpacked(source), source, true));
}

async function readModel(bytes: Uint8Array, source: FileSource, isZipped = false): Promise<ReadResult> {
  const sidecars = new Map<string, Uint8Array>();
  const readSidecar: FileSource['readSidecar'] = async (path) => {
    const found = await source.readSidecar(path);
    if (found && !isHtmlPage(found)) sidecars.set(path, found);
    return found;
  };
  const result = await naming(source.name, () => decode(bytes, { ...source, readSidecar }));
  // A part's name can lead to any file. A GLB stays, since a game may read one that this cannot.
  for (const path of result.unreadable ?? []) {
    if (sidecars.has(path) && !isGlb(sidecars.get(path)!)) sidecars.delete(path);
  }
  for (const path of result.unrelated ?? []) sidecars.delete(path);
  return { ...result, original: { bytes, sidecars, source, isZipped } };
}

async function decode(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  if (archiveOf(bytes) === 'zip')
    throw new WalkerError('unsupported', 'this is a zip within a zip; unpack the outer one and open this');
  const binaryFormat = findBinaryFormat(bytes);
  if (binaryFormat) return binaryFormat.read(bytes, source);
  if (!isJsonLike(bytes)) throw (await import('./refusal.js')).refuseBytes(bytes);
  const parsed = parseJson(bytes);
  const json = isRecord(parsed) ? parsed : {};
  const jsonFormat = findJsonFormat(json);
  if (!jsonFormat) throw (await import('./refusal.js')).refuseJson(json);
  return jsonFormat.read(json, source);
}

function withWarningsOf(source: FileSource, result: ReadResult): ReadResult {
  return { ...result, warnings: [...(source.warnings?.() ?? []), ...result.warnings] };
}
