import { isRecord } from './json.js';

/** Names only say which files to look at. Content says what they are. */
export const RIG_NAME = /(^|[/._-])rig\.json(\.gz)?$/i;
export const MODEL_NAME = /\.(glb|gltf|bbmodel|vox|zip)(\.gz)?$/i;

const SIGNATURES = [
  ['glb', 'glTF'],
  ['vox', 'VOX '],
  ['zip', 'PK\x03\x04'],
  // An empty archive, and the first piece of a split one.
  ['zip', 'PK\x05\x06'],
  ['zip', 'PK\x07\x08'],
  ['gzip', '\x1f\x8b\x08'],
] as const;

export function binaryFormatOf(bytes: Uint8Array): (typeof SIGNATURES)[number][0] | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 4));
  return SIGNATURES.find(([, signature]) => opening.startsWith(signature))?.[0];
}

export function jsonFormatOf(json: Record<string, unknown>): 'bbmodel' | 'gltf' | 'rig-json' | undefined {
  if (isRecord(json.meta) && 'format_version' in json.meta) return 'bbmodel';
  if (isRecord(json.asset)) return 'gltf';
  return 'parts' in json ? 'rig-json' : undefined;
}
