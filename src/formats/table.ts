// The file formats. To add one, write its reader and give it a row.
import type { RigFormat } from '../rig/rig.js';
import { splitGlb } from './glb/container.js';
import { isRecord } from './json.js';
import { readRigJson } from './rig-json/read.js';
import type { FileSource, ReadResult } from './source.js';

type Json = Record<string, unknown>;

interface Format {
  id: RigFormat;
  /** What messages call it. */
  label: string;
  /** A pattern, which only says which files of a folder to look at. Their content says what they are. */
  extension?: string;
}

/** One that is not JSON. */
export interface BinaryFormat extends Format {
  /** Matches its opening as text. */
  signature: RegExp;
  read(bytes: Uint8Array, source: FileSource): Promise<ReadResult>;
}

export interface JsonFormat extends Format {
  /** The field that tells it from other JSON, for messages. */
  field: string;
  matches(json: Json): boolean;
  read(json: Json, source: FileSource): Promise<ReadResult>;
}

/** Of two rows that match a file, the later wins. Readers are imported on demand, so a page loads only its own. */
export const FORMATS: readonly (BinaryFormat | JsonFormat)[] = [
  {
    id: 'rig-json',
    label: 'rig.json',
    field: 'parts',
    matches: (json) => 'parts' in json,
    read: readRigJson,
  },
  {
    id: 'gltf',
    label: 'glTF',
    extension: 'gltf',
    field: 'asset',
    matches: ({ asset }) => isRecord(asset),
    read: async (json: Json, source: FileSource) =>
      (await import('./gltf/read.js')).readGltf({ format: 'gltf', json }, source),
  },
  {
    id: 'glb',
    label: 'GLB',
    extension: 'glb|vrma?',
    signature: /^glTF/,
    async read(bytes: Uint8Array, source: FileSource) {
      const file = { format: 'glb', ...splitGlb(bytes) } as const;
      return (await import('./gltf/read.js')).readGltf(file, source);
    },
  },
  {
    id: 'bbmodel',
    label: '.bbmodel',
    extension: 'bbmodel',
    field: 'meta.format_version',
    matches: ({ meta }) => isRecord(meta) && 'format_version' in meta,
    read: async (json: Json, source: FileSource) =>
      (await import('./bbmodel/read.js')).readBbmodel(json, source),
  },
  {
    id: 'bedrock',
    label: '.geo.json',
    extension: 'geo\\.json',
    field: 'minecraft:geometry',
    matches: (json) => Object.keys(json).some((key) => /^(minecraft:geometry$|geometry\.)/.test(key)),
    read: async (json: Json, source: FileSource) =>
      (await import('./bedrock/read.js')).readBedrock(json, source),
  },
  {
    id: 'vox',
    label: '.vox',
    extension: 'vox',
    signature: /^VOX /,
    read: async (bytes: Uint8Array) => (await import('./vox/read.js')).readVox(bytes),
  },
  {
    id: 'fbx',
    label: 'FBX',
    extension: 'fbx',
    signature: /^(Kaydara FBX|; FBX|(;.*[\r\n]\s*)*FBXHeaderExtension:)/,
    read: async (bytes: Uint8Array, source: FileSource) =>
      (await import('./fbx/read.js')).readFbx(bytes, source),
  },
  {
    id: 'bvh',
    label: 'BVH',
    extension: 'bvh',
    signature: /^HIERARCHY\s/i,
    read: async (bytes: Uint8Array, source: FileSource) =>
      (await import('./bvh/read.js')).readBvh(bytes, source),
  },
];
