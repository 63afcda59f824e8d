import { fileURLToPath } from 'node:url';
import { openInput, type ModelInput } from '../pipeline/input.js';
import { isBuiltin, openFile, type Walker } from '../pipeline/open.js';
import { diskSource } from './disk-source.js';

export async function openInNode(input: ModelInput): Promise<Walker> {
  return { ...(await openAlone(input)), openOther: openInNode };
}

function openAlone(input: ModelInput): Promise<Walker> {
  if (typeof input !== 'string' && !(input instanceof URL)) return openInput(input);
  const name = String(input);
  if (isBuiltin(name) || /^(https?|data):/i.test(name)) return openInput(input);
  return openFile(diskSource(name.startsWith('file:') ? fileURLToPath(name) : name), name);
}
