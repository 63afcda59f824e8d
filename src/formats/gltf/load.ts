import type { GLTF } from '@gltf-transform/core';
import { WalkerError } from '../../rig/errors.js';
import type { GltfData } from '../glb/accessor.js';
import { quote } from '../problems.js';
import type { FileSource } from '../source.js';
import { decodeDraco } from './draco.js';
import { checkExtensions } from './extensions.js';
import { blendGlass } from './glass.js';
import { decodeMeshopt } from './meshopt.js';
import { loadBuffers, resourceReader } from './resources.js';
import { checkShape } from './shape.js';
import { checkReferences, settleScene } from './structure.js';
import { embedImages, fetchImages } from './textures.js';
import { blankUnusedFiles } from './usage.js';

export interface GltfFile {
  format: 'glb' | 'gltf';
  json: Record<string, unknown>;
  /** A GLB's own buffer. */
  binary?: Uint8Array;
}

/**
 * Fetches all that the file refers to, and rewrites its JSON in place. Afterwards every buffer view
 * holds plain bytes, no primitive is compressed, every image lies in one, and `scene` names a scene of true roots.
 */
export async function loadGltf(file: GltfFile, source: FileSource, warnings: string[]): Promise<GltfData> {
  const json = file.json as unknown as GLTF.IGLTF;
  const version = json.asset?.version;
  if (!/^2(\.|$)/.test(String(version))) {
    throw new WalkerError('unsupported', `its glTF version is ${quote(version)}; only 2.0 can be read`);
  }
  const { minVersion } = json.asset;
  if (Number(minVersion) > 2)
    warnings.push(`The file asks for glTF ${minVersion} or later, and only what 2.0 defines is read.`);
  json.asset.version = '2.0';
  checkShape(json);
  checkExtensions(json, warnings);
  checkReferences(json);
  blankUnusedFiles(json);
  settleScene(json, warnings);

  const readResource = resourceReader(source);
  const [buffers, images] = await Promise.all([
    loadBuffers(json, file.binary, readResource),
    fetchImages(json, readResource),
  ]);
  const data = { json, buffers };
  await decodeMeshopt(data);
  await decodeDraco(data);
  blendGlass(json, warnings);
  await embedImages(data, images, warnings);
  return data;
}
