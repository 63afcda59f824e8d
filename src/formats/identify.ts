// Tells which format a file has, by its content or as a guess from its name.
import { FORMATS, type BinaryFormat, type JsonFormat } from './table.js';
import { openingOf } from './text.js';

const extensions = FORMATS.flatMap(({ extension }) => extension ?? []);

export const RIG_NAME = /(^|[/._-])rig\.json(\.gz)?$/i;
export const MODEL_NAME = new RegExp(`\\.(${extensions.join('|')}|zip|mcpack|mcaddon)(\\.gz)?$`, 'i');

export const JSON_FORMATS = FORMATS.filter((format) => 'matches' in format);

/** The formats for a message, as in "A, B or C", followed by `others`. */
export function formatList(...others: string[]): string {
  const labels = [...FORMATS.map(({ label }) => label), ...others];
  return `${labels.slice(0, -1).join(', ')} or ${labels.at(-1)}`;
}

function opensWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

export function archiveOf(bytes: Uint8Array): 'zip' | 'gzip' | undefined {
  // A zip, an empty one, and the first piece of a split one.
  if (['PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08'].some((signature) => opensWith(bytes, signature)))
    return 'zip';
  return opensWith(bytes, '\x1f\x8b\x08') ? 'gzip' : undefined;
}

export function findBinaryFormat(bytes: Uint8Array): BinaryFormat | undefined {
  const opening = openingOf(bytes);
  return FORMATS.filter((format) => 'signature' in format).findLast(({ signature }) =>
    signature.test(opening),
  );
}

export function findJsonFormat(json: Record<string, unknown>): JsonFormat | undefined {
  return JSON_FORMATS.findLast((format) => format.matches(json));
}

export function jsonFormatOf(json: Record<string, unknown>): JsonFormat['id'] | undefined {
  return findJsonFormat(json)?.id;
}
