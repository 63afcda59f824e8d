import type { FileSource, ReadResult } from '../source.js';
import { readGeometry } from './geometry.js';
import { rigFromDocument } from './rig-from-document.js';
import { validateDocument } from './validate.js';

const OMISSION =
  "A GLB has no place for the joints' names and limits, or for keys that rig.json does not define.";

export async function readRigJson(json: Record<string, unknown>, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const unreadable: string[] = [];
  const bare = rigFromDocument(validateDocument(json), warnings);
  const geometry = await readGeometry(bare, source, warnings, unreadable);
  return { rig: { ...bare, ...geometry }, warnings, unreadable, omissions: [OMISSION] };
}
