import type { FileSource, ReadResult } from '../source.js';
import { readGeometry } from './geometry.js';
import { rigFromDocument } from './rig-from-document.js';
import { validateDocument } from './validate.js';

export async function readRigJson(json: Record<string, unknown>, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const bare = rigFromDocument(validateDocument(json), warnings);
  return { rig: { ...bare, ...(await readGeometry(bare, source, warnings)) }, warnings };
}
