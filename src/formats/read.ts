import { WalkerError } from '../rig/errors.js';
import { isGlb, splitGlb } from './glb/container.js';
import { checkLimit } from './limits.js';
import { causeOf } from './problems.js';
import { refuseBytes, refuseJson } from './refusal.js';
import { readRigJson } from './rig-json/read.js';
import type { FileSource, ReadResult } from './source.js';
import { isHtmlPage, isRecord, openingOf, parseJson } from './text.js';

/** Reads a model of any known format, told by its content. Rejects with a one-line `WalkerError`. */
export async function readRig(source: FileSource): Promise<ReadResult> {
  const bytes = await source.readMain();
  const sidecars = new Map<string, Uint8Array>();
  const readSidecar: FileSource['readSidecar'] = async (path) => {
    const found = await source.readSidecar(path);
    if (found && !isHtmlPage(found)) sidecars.set(path, found);
    return found;
  };
  try {
    return { ...(await readBytes(bytes, { ...source, readSidecar })), original: { bytes, sidecars, source } };
  } catch (error) {
    if (!(error instanceof WalkerError)) throw error;
    throw new WalkerError(error.code, `${source.name}: ${causeOf(error)}.`);
  }
}

async function readBytes(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  checkLimit('bytes', bytes.length);
  if (isGlb(bytes)) {
    const { json, binary } = splitGlb(bytes);
    return (await import('./gltf/read.js')).readGltf({ format: 'glb', json, binary }, source);
  }
  if (!/^[{[]/.test(openingOf(bytes))) throw refuseBytes(bytes);
  const json = parseJson(bytes);
  if (!isRecord(json)) throw refuseJson({});
  if ('asset' in json) return (await import('./gltf/read.js')).readGltf({ format: 'gltf', json }, source);
  if ('parts' in json) return readRigJson(json, source);
  throw refuseJson(json);
}
