import type { GLTF } from '@gltf-transform/core';
import type { DecoderModule } from 'draco3dgltf';
import { WalkerError } from '../../rig/errors.js';
import { bytesOfView, sizeOfAccessor, type GltfData } from '../glb/accessor.js';
import { checkLimit } from '../limits.js';
import { invalid, itemAt } from '../problems.js';
import { appendBuffer } from './resources.js';

export const DRACO = 'KHR_draco_mesh_compression';

const UNSIGNED_INT = 5125;
/** In the order of glTF's component types, which begin at 5120. */
const DATA_TYPES = ['INT8', 'UINT8', 'INT16', 'UINT16', 'INT32', 'UINT32', 'FLOAT32'] as const;

interface Compression {
  bufferView: number;
  attributes: Record<string, number>;
}

/** Points the accessors of each compressed primitive at their decoded bytes. The decoder loads only if there is one. */
export async function decodeDraco(data: GltfData): Promise<void> {
  const compressed = (data.json.meshes ?? [])
    .flatMap(({ primitives = [] }) => primitives)
    .filter(({ extensions }) => extensions?.[DRACO]);
  if (compressed.length === 0) return;
  const draco = await (await import('draco3dgltf')).default.createDecoderModule();
  let total = 0;
  for (const primitive of compressed) {
    try {
      decodePrimitive(draco, data, primitive, (bytes) => checkLimit('bytes', (total += bytes)));
    } catch (error) {
      throw error instanceof WalkerError ? error : invalid(`its ${DRACO} data is corrupt`);
    }
    delete primitive.extensions![DRACO];
  }
}

function decodePrimitive(
  draco: DecoderModule,
  data: GltfData,
  primitive: GLTF.IMeshPrimitive,
  reserve: (bytes: number) => void,
): void {
  const { bufferView, attributes } = primitive.extensions![DRACO] as Compression;
  const encoded = new Int8Array(bytesOfView(data, bufferView, DRACO));
  const [decoder, input, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  input.Init(encoded, encoded.length);
  const status = decoder.DecodeBufferToMesh(input, mesh);
  if (!status.ok()) throw new Error(status.error_msg());

  const store = (
    accessor: GLTF.IAccessor,
    count: number,
    decode: (size: number, at: number) => void,
  ): void => {
    Object.assign(accessor, { count, bufferView: undefined, byteOffset: undefined });
    const size = sizeOfAccessor(data, accessor, DRACO);
    reserve(size);
    const at = draco._malloc(size);
    decode(size, at);
    accessor.bufferView =
      data.json.bufferViews!.push(appendBuffer(data, draco.HEAPU8.slice(at, at + size))) - 1;
    draco._free(at);
  };
  const accessors = (data.json.accessors ??= []);
  for (const [semantic, id] of Object.entries(attributes)) {
    if (!(semantic in primitive.attributes)) continue;
    const accessor = itemAt(accessors, primitive.attributes[semantic], `${DRACO} ${semantic}`);
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    store(accessor, mesh.num_points(), (size, at) => {
      const type = draco[`DT_${DATA_TYPES[accessor.componentType - 5120]}`];
      // The types omit that it tells whether the attribute has that size.
      const isRead: unknown = decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, size, at);
      if (!isRead) throw new Error(semantic);
    });
  }
  primitive.indices ??= accessors.push({ componentType: UNSIGNED_INT, count: 0, type: 'SCALAR' }) - 1;
  const indices = Object.assign(itemAt(accessors, primitive.indices, `${DRACO} indices`), {
    componentType: UNSIGNED_INT,
    type: 'SCALAR',
  });
  store(indices, 3 * mesh.num_faces(), (size, at) => decoder.GetTrianglesUInt32Array(mesh, size, at));
  for (const object of [decoder, input, mesh]) draco.destroy(object);
}
