// Writes a walker's file again with the planned takes in it.
import { warningsForBake } from '../../formats/write/choose-writer.js';
import type { OutputFormat } from '../../options/outputs.js';
import { describeError, WalkerError } from '../../rig/errors.js';
import type { Walker } from '../open.js';
import type { WriteJob, Written } from './job.js';
import { checkStorable } from './storable.js';

const WRITERS: Record<OutputFormat, () => Promise<{ write(job: WriteJob): Promise<Written> }>> = {
  glb: () => import('./to-glb.js'),
  'rig-json': () => import('./to-rig-json.js'),
  bbmodel: () => import('./to-bbmodel.js'),
  bedrock: () => import('./to-bedrock.js'),
};

export async function writeTakes(job: WriteJob): Promise<Written> {
  for (const { take } of job.plans) checkStorable(take);
  try {
    return await (await WRITERS[job.options.format]()).write(job);
  } catch (error) {
    const { code, message } = describeError(error);
    throw new WalkerError(code, `${job.file.source} cannot be baked: ${message.replace(/\.$/, '')}.`);
  }
}

/** Those of the file, and then those that retargeting added. */
export function warningsOf(walker: Walker): string[] {
  const file = walker.own ?? walker;
  return [...warningsForBake(file), ...walker.warnings.slice(file.warnings.length)];
}
