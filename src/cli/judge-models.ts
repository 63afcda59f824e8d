// Judges many models at once, on every core.
import type { FileReport } from '../analysis/report.js';
import { causeOf } from '../formats/problems.js';
import type { Plan } from '../options/plan.js';
import { checkModel } from '../pipeline/check.js';
import type { Walker } from '../pipeline/open.js';
import type { ErrorDetail } from '../rig/errors.js';
import { distFile } from './dist-file.js';
import { openInNode } from './open.js';
import { Pool } from './pool.js';

export interface Job {
  source: string;
  plan: Plan;
  /** Set when it is known beforehand that there is nothing to open. */
  error?: ErrorDetail;
}

export interface Judged {
  report: FileReport;
  /** Every clip of the file, judged or not. */
  clipNames: string[];
}

export async function judgeModel({ source, plan, error }: Job): Promise<Judged> {
  let walker: Walker | undefined;
  const open = async (): Promise<Walker> => (walker = await openInNode(source));
  const report = error ? { source, error } : await checkModel(source, open, plan);
  return { report, clipNames: walker?.rig.clips.map(({ name }) => name) ?? [] };
}

/** In the order of `jobs`. `onWait` is told which of them is next. */
export async function* judgeModels(
  jobs: Job[],
  onWait: (job: Job, index: number) => void,
): AsyncGenerator<Job & Judged> {
  const pool = new Pool<Job, Judged>(distFile('check-thread.js'));
  const onThread = (job: Job): Promise<Judged> =>
    pool.run(job).catch((error: unknown) => {
      const message = `${job.source} could not be judged: ${causeOf(error)}.`;
      return judgeModel({ ...job, error: { code: 'internal', message } });
    });
  // A lone thread would only add the time that it takes to start.
  const started = Math.min(jobs.length, pool.size) > 1 ? jobs.map(onThread) : [];
  try {
    for (const [index, job] of jobs.entries()) {
      onWait(job, index);
      yield { ...job, ...(await (started[index] ?? judgeModel(job))) };
    }
  } finally {
    await pool.close();
  }
}
