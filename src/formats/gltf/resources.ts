// Fetches the buffers that a glTF file refers to.
import type { GLTF } from '@gltf-transform/core';
import { WalkerError } from '../../rig/errors.js';
import type { GltfData } from '../glb/accessor.js';
import { isRecord } from '../json.js';
import { quote, whyLeftOut } from '../problems.js';
import { decodeDataUri, decodePath, readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';

/** The bytes behind a URI that the file gives, or undefined when there is no such file. */
export type ResourceReader = (uri: string) => Promise<Uint8Array | undefined>;

/** Asks the source once for each file, however often it is named. */
export function resourceReader(source: FileSource): ResourceReader {
  const requests = new Map<string, ReturnType<ResourceReader>>();
  const request: ResourceReader = (uri) => {
    const path = /^https?:\/\//i.test(uri) ? uri : decodePath(uri.replaceAll('\\', '/'));
    if (!requests.has(path)) requests.set(path, readSidecar(source, path));
    return requests.get(path)!;
  };
  // Exporters leave "?" and "#" unencoded in names, so only then is one taken to start a query or a fragment.
  return async (uri) =>
    /^data:/i.test(uri)
      ? decodeDataUri(uri)
      : ((await request(uri)) ?? request(uri.replace(/(?<=.)[?#].*/, '')));
}

/** A buffer that only stands in for meshopt-compressed data is left undefined, and never fetched. */
export function loadBuffers(
  json: GLTF.IGLTF,
  binary: Uint8Array | undefined,
  readResource: ResourceReader,
): Promise<GltfData['buffers']> {
  const loading = (json.buffers ?? []).map(async ({ uri, extensions = {} }, index) => {
    if (Object.values(extensions).some((extension) => isRecord(extension) && extension.fallback))
      return undefined;
    if (uri === undefined) return index === 0 ? binary : undefined;
    const name = uri.startsWith('data:') ? `buffers[${index}]` : `its buffer ${quote(uri)}`;
    const bytes = await readResource(uri).catch((error: unknown) => {
      throw new WalkerError(
        error instanceof WalkerError ? error.code : 'network',
        `${name} cannot be read: ${whyLeftOut(error)}`,
      );
    });
    if (!bytes) throw new WalkerError('not-found', `${name} is missing; it must lie beside the file`);
    return bytes;
  });
  return Promise.all(loading);
}

/** Adds `bytes` as a buffer of their own, and gives the range that covers it. */
export function appendBuffer(data: GltfData, bytes: Uint8Array): GLTF.IBufferView {
  return { buffer: data.buffers.push(bytes) - 1, byteOffset: 0, byteLength: bytes.length };
}
