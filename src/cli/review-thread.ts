// The thread that judges and packs a model, for `serve` and `report`.
import type { Plan } from '../options/plan.js';
import { judgeVersion, type JudgedVersion } from '../review/judge.js';
import { diskSource } from './disk-source.js';
import { answerJobs } from './pool.js';
import { servedSource, type Stamps } from './serve/folder.js';

export interface ReviewJob {
  path: string;
  plan: Plan;
  /** A folder that no read may leave; or, for the model and each file in its plan, where that is on disk. */
  from: string | Map<string, string>;
}

export type ReviewResult = JudgedVersion & { stamps: Stamps };

answerJobs<ReviewJob, ReviewResult>(async ({ path, plan, from }) => {
  const stamps: Stamps = new Map();
  const judged = await judgeVersion(path, plan, (reference) =>
    typeof from === 'string' ? servedSource(from, reference, stamps) : diskSource(from.get(reference)!),
  );
  return { ...judged, stamps };
});
