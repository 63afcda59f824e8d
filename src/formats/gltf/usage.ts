// Finds the external buffers and images that a glTF file really uses.
import type { GLTF } from '@gltf-transform/core';
import { isCount } from '../glb/accessor.js';
import { recordsIn } from '../glb/records.js';
import { isRecord } from '../json.js';

/** One white pixel. It holds the place of an image, so that those after it keep their indices. */
export const BLANK_IMAGE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR42mP4DwABAQEAHLCMmQAAAABJRU5ErkJggg==';

/** Extensions that hold indices only under glTF's usual keys, such as `source` and `bufferView`. */
const TRANSPARENT = /^KHR_(materials_(?!variants)|lights_punctual|draco_)|^(KHR|EXT)_(texture|meshopt)_/;

export function isExternal(uri: unknown): uri is string {
  return typeof uri === 'string' && !/^data:/i.test(uri);
}

/** The name and content of each use of any other extension. */
export function opaqueExtensions(json: GLTF.IGLTF): [name: string, content: unknown][] {
  return recordsIn(json)
    .flatMap(({ extensions }) => Object.entries(extensions ?? {}))
    .filter(([name]) => !TRANSPARENT.test(name));
}

/** Every whole number in an opaque extension. Any of them may be an index into any of the file's lists. */
export function heldIndices(json: GLTF.IGLTF): Set<number> {
  const values = opaqueExtensions(json).map(([, content]) => content);
  for (const value of values) {
    if (typeof value === 'object' && value) for (const inner of Object.values(value)) values.push(inner);
  }
  return new Set(values.filter(isCount));
}

/** Blanks the outside buffers and images that nothing uses, so that they are never read. Gives their URIs. */
export function blankUnusedFiles(json: GLTF.IGLTF): string[] {
  const { buffers = [], bufferViews = [], images = [], accessors = [], meshes = [] } = json;
  if (![...buffers, ...images].some(({ uri }) => isExternal(uri))) return [];
  const used = findUsed(json);
  const unused = [...buffers, ...images].filter((file) => isExternal(file.uri) && !used.has(file));
  const uris = unused.map(({ uri }) => uri!);

  const lost = new Set<unknown>(unused);
  const isBlank = (holder: object, key: string, list: object[]): boolean =>
    valuesAt([holder], key).some((index) => lost.has(list[index as number]));
  for (const view of bufferViews) if (isBlank(view, 'buffer', buffers)) lost.add(view);
  for (const accessor of accessors) {
    if (isBlank(accessor, 'bufferView', bufferViews))
      Object.assign(accessor, { bufferView: undefined, byteOffset: undefined, sparse: undefined });
  }
  for (const primitive of meshes.flatMap(({ primitives = [] }) => primitives)) {
    if (isBlank(primitive, 'bufferView', bufferViews)) delete primitive.extensions;
  }
  for (const image of images) {
    if (lost.has(image) || isBlank(image, 'bufferView', bufferViews))
      Object.assign(image, { uri: BLANK_IMAGE, bufferView: undefined });
  }
  const buffer = buffers.findIndex((file) => lost.has(file));
  for (const view of bufferViews) {
    if (lost.has(view)) Object.assign(view, { buffer, byteOffset: 0, byteLength: 0, extensions: undefined });
  }
  for (const file of buffers) if (lost.has(file)) Object.assign(file, { uri: 'data:,', extensions: {} });
  return uris;
}

/** The images and buffers that are reached from a node, a skin, an animation or an extension. */
function findUsed(json: GLTF.IGLTF): Set<object> {
  const held = heldIndices(json);
  const reached = <Item>(list: Item[] = [], indices: unknown[]): Item[] => {
    const wanted = new Set(indices);
    return list.filter((_, index) => wanted.has(index) || held.has(index));
  };
  const meshes = reached(json.meshes, valuesAt(json.nodes, 'mesh'));
  const materials = reached(json.materials, valuesAt(meshes, 'material'));
  const textures = reached(json.textures, valuesAt(materials, 'index'));
  const images = reached(json.images, valuesAt(textures, 'source'));
  const attributeSets = [...valuesAt(meshes, 'attributes'), ...valuesAt(meshes, 'targets')].flat();
  const accessors = reached(json.accessors, [
    ...attributeSets.filter(isRecord).flatMap(Object.values),
    ...valuesAt(meshes, 'indices'),
    ...valuesAt(json.skins, 'inverseBindMatrices'),
    ...valuesAt(json.animations, 'input'),
    ...valuesAt(json.animations, 'output'),
  ]);
  const views = reached(json.bufferViews, valuesAt([meshes, images, accessors], 'bufferView'));
  return new Set([...images, ...reached(json.buffers, valuesAt(views, 'buffer'))]);
}

/** The value of `key` wherever it occurs in `items`, at any depth. */
function valuesAt(items: object[] = [], key: string): unknown[] {
  return recordsIn(items).flatMap((record) => (record[key] === undefined ? [] : [record[key]]));
}
