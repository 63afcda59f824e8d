// Hands a checked file to glTF-Transform, which decodes Draco and writes a plain GLB.
import { Logger, VertexLayout, WebIO, type Document, type GLTF, type PlatformIO } from '@gltf-transform/core';
import { bytesOfRange, readAccessor, sizeOfAccessor, type GltfData } from '../glb/accessor.js';
import { checkLimit } from '../limits.js';
import { causeOf, invalid, itemAt } from '../problems.js';
import { DOCUMENT_EXTENSIONS } from './extensions.js';

const DRACO = 'KHR_draco_mesh_compression';

/** It is only ever handed bytes, so it fetches nothing. */
function newIo(): PlatformIO {
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions(DOCUMENT_EXTENSIONS);
}

/** A loaded file as an uncompressed document with one buffer and the same node order. */
export async function decodeDocument(data: GltfData): Promise<Document> {
  checkSizes(data);
  const io = newIo();
  if (data.json.extensionsUsed?.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
  }
  const buffers = data.buffers.map((bytes = new Uint8Array(), index) => ({ bytes, uri: `${index}.bin` }));
  const decoded = await io
    .readJSON({
      json: { ...data.json, buffers: buffers.map(({ bytes, uri }) => ({ uri, byteLength: bytes.length })) },
      resources: Object.fromEntries(buffers.map(({ bytes, uri }) => [uri, bytes as Uint8Array<ArrayBuffer>])),
    })
    .catch((error: unknown) => {
      // glTF-Transform's messages would mean nothing to the file's author.
      throw invalid(
        causeOf(error).includes(DRACO)
          ? `its ${DRACO} data is corrupt`
          : 'one of its meshes, materials or extensions is malformed',
      );
    });

  const root = decoded.getRoot();
  root
    .listExtensionsUsed()
    .find((extension) => extension.extensionName === DRACO)
    ?.dispose();
  const stale = root.listBuffers();
  const buffer = root.listAccessors().length + root.listTextures().length > 0 ? decoded.createBuffer() : null;
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
  for (const old of stale) old.dispose();
  return decoded;
}

/** One self-contained GLB. */
export function writeGlb(decoded: Document): Promise<Uint8Array> {
  return newIo().writeBinary(decoded);
}

/** The library trusts every offset and count, and would read a neighbour's bytes or allocate without end. */
function checkSizes(data: GltfData): void {
  data.json.bufferViews?.forEach((view, index) => {
    bytesOfRange(data, view, `bufferViews[${index}]`);
    if (view.byteStride === 0) delete view.byteStride;
  });
  let total = 0;
  data.json.accessors?.forEach((accessor, index) => {
    checkLimit('bytes', (total += sizeOfAccessor(data, accessor, `accessors[${index}]`)));
    if (!accessor.sparse) return;
    readAccessor(data, index, 'accessors');
    // Left absent, these would be taken from the accessor's own offset.
    accessor.sparse.indices.byteOffset ??= 0;
    accessor.sparse.values.byteOffset ??= 0;
  });
}

/** A shallow copy that keeps only the accessors of meshes and skins, and no cameras. */
export function withoutAnimations(data: GltfData): GltfData {
  const { json } = data;
  const accessors: GLTF.IAccessor[] = [];
  const newIndices = new Map<number, number>();
  const keep = (index: number, place: string): number => {
    if (!newIndices.has(index)) {
      const accessor = itemAt(json.accessors, index, place);
      // Checked here too, where a fault can still be named by the file's own index.
      sizeOfAccessor(data, accessor, `accessors[${index}]`);
      newIndices.set(index, accessors.push(accessor) - 1);
    }
    return newIndices.get(index)!;
  };
  const keepAll = (attributes: Record<string, number> = {}, place: string): Record<string, number> =>
    Object.fromEntries(
      Object.entries(attributes).map(([semantic, index]) => [semantic, keep(index, `${place} ${semantic}`)]),
    );

  const meshes = json.meshes?.map((mesh, meshIndex) => ({
    ...mesh,
    primitives: (mesh.primitives ?? []).map(({ attributes, indices, targets, ...rest }, index) => {
      const place = `meshes[${meshIndex}].primitives[${index}]`;
      return {
        ...rest,
        attributes: keepAll(attributes, place),
        indices: indices === undefined ? undefined : keep(indices, `${place}.indices`),
        targets: targets?.map((target) => keepAll(target, `${place}.targets`)),
      };
    }),
  }));
  const skins = json.skins?.map(({ inverseBindMatrices: matrices, joints = [], ...rest }, index) => ({
    ...rest,
    joints,
    inverseBindMatrices:
      matrices === undefined ? undefined : keep(matrices, `skins[${index}].inverseBindMatrices`),
  }));
  return { ...data, json: { ...json, accessors, meshes, skins, animations: undefined, cameras: undefined } };
}
