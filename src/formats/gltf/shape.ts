import { anyList, anyRecord, list, number, optional, record, text, type Validator } from '../expect.js';
import { recordsIn } from '../glb/records.js';

type Fields = Record<string, Validator<unknown>>;

const object = (fields: Fields = {}): Validator<unknown> =>
  record({ ...fields, extensions: optional(anyRecord) });
const objects = (fields?: Fields): Validator<unknown> => optional(list(object(fields)));
const anyItems = optional(anyList);
const numbers = optional(list(number));
const names = optional(list(text));

const gltf = object({
  extensionsUsed: names,
  extensionsRequired: names,
  accessors: objects({
    count: optional(number),
    sparse: optional(object({ indices: object(), values: object() })),
  }),
  animations: objects({ channels: objects({ target: object() }), samplers: objects() }),
  buffers: objects({ uri: optional(text) }),
  bufferViews: objects(),
  images: objects({ uri: optional(text) }),
  materials: objects({ pbrMetallicRoughness: optional(object()) }),
  meshes: objects({
    primitives: objects({ attributes: optional(anyRecord), targets: optional(list(anyRecord)) }),
    weights: numbers,
  }),
  nodes: objects({ children: anyItems, weights: numbers }),
  samplers: objects(),
  scenes: objects({ nodes: anyItems }),
  skins: objects({ joints: anyItems }),
  textures: objects(),
});

/**
 * Checks that lists, objects and text are where glTF has them, so that a fault is named by its place.
 * A null, which some exporters write for what is absent, is removed.
 */
export function checkShape(json: object): void {
  gltf(json, '');
  const records = recordsIn(json, ['extras', 'extensions']);
  for (const fields of records) for (const key in fields) if (fields[key] === null) delete fields[key];
}
