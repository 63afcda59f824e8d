// What `serve` and `report` share: their threads, and their account of what is left out.
import { relative, sep } from 'node:path';
import { OPTIONS, type MotionSettings } from '../options/table.js';
import { isBuiltin } from '../pipeline/open.js';
import { failedVersion } from '../review/judge.js';
import type { Omission } from '../review/listing.js';
import { describeError } from '../rig/errors.js';
import { distFile } from './dist-file.js';
import { Pool } from './pool.js';
import type { ReviewJob, ReviewResult } from './review-thread.js';
import { SETTINGS_FILE } from './settings-file/planner.js';

export class Judges extends Pool<ReviewJob, ReviewResult> {
  constructor() {
    super(distFile('review-thread.js'));
  }

  /** A model that exhausts its thread's memory is unreadable. */
  override run(job: ReviewJob): Promise<ReviewResult> {
    return super
      .run(job)
      .catch((error) => ({ ...failedVersion(job.path, describeError(error)), stamps: new Map() }));
  }
}

/** The flags that name a file, each with its path. */
export function filesNamedBy({ clipSrc, terrain }: MotionSettings): ['clipSrc' | 'terrain', string][] {
  const named = [
    ['clipSrc', clipSrc],
    ['terrain', OPTIONS.terrain.inFragment.parse(terrain) ? undefined : terrain],
  ] as const;
  return named.flatMap(([name, path]) => (path === undefined || isBuiltin(path) ? [] : [[name, path]]));
}

export function skippedBySettings(files: string[]): Omission[] {
  return files.length > 0 ? [{ message: `${SETTINGS_FILE} skips them.`, files }] : [];
}

/** With forward slashes. */
export function pathWithin(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, '/');
}
