import type { FileSource, ReadResult } from '../source.js';
import { rigFromDocument } from './to-rig.js';
import { validateDocument } from './validate.js';

export async function readRigJson(json: Record<string, unknown>, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const rig = rigFromDocument(validateDocument(json), warnings);
  void source;
  return { rig, warnings };
}
