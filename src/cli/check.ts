import type { FileReport, PassedOver } from '../analysis/report.js';
import { MOTION_OPTION_NAMES } from '../options/table.js';
import { checkModel } from '../pipeline/check.js';
import { formatList } from '../formats/identify.js';
import { WalkerError } from '../rig/errors.js';
import { findModels } from './find-models.js';
import type { Command } from './flags.js';
import { openInNode } from './open.js';
import { EXIT, plain, print, printProblem } from './output.js';
import { findPassedOver } from './passed-over.js';
import { hasError, printJson } from './json-report.js';
import { describeFile } from './text-report.js';

const FIX_HINT = 'To mend findings such as these: walker-preview fix <model> -o <out>';

export const check: Command = {
  usage: 'check <file, folder or builtin:NAME>... [flags]',
  summary: 'Judges the locomotion clips of each model, or the clip or gait named.',
  flags: { json: { doc: 'Prints the report as JSON.' } },
  settings: MOTION_OPTION_NAMES,

  async run({ operands, flags, settings }) {
    if (operands.length === 0)
      throw new WalkerError('invalid-setting', 'check needs a file, a folder or a built-in.');
    const isJson = flags.json !== undefined;
    const jobs = (await Promise.all(operands.map(jobsFor))).flat();
    const files: FileReport[] = [];
    for (const { source, open } of jobs) {
      if (jobs.length > 1) process.stderr.write(`[${files.length + 1}/${jobs.length}] ${plain(source)}\n`);
      const report = await checkModel(source, open, { settings });
      files.push(report);
      if (report.error) printProblem(report.error.message);
      if (!isJson && (!report.error || jobs.length > 1)) print(`${describeFile(report, settings)}\n`);
    }
    const passedOver = await findPassedOver(operands);
    if (isJson) printJson(files, passedOver);
    else {
      for (const group of passedOver) print(`${describePassedOver(group)}\n\n`);
      if (!settings.fix?.length && files.some(hasFixable)) print(`${FIX_HINT}\n`);
      if (files.length > 1) print(`${summarize(files, passedOver)}\n`);
    }
    const statuses = files.map(statusOf);
    return (
      [EXIT.unusableInput, EXIT.faultFound, EXIT.nothingJudged].find((status) => statuses.includes(status)) ??
      EXIT.fine
    );
  },
};

interface Job {
  source: string;
  open(): ReturnType<typeof openInNode>;
}

async function jobsFor(operand: string): Promise<Job[]> {
  const sources = (await findModels(operand)) ?? [operand];
  if (sources.length > 0) return sources.map((source) => ({ source, open: () => openInNode(source) }));
  const emptiness = new WalkerError('not-found', `There is no ${formatList('zip')} file in ${operand}.`);
  return [{ source: operand, open: () => Promise.reject(emptiness) }];
}

function hasFixable({ clips = [] }: FileReport): boolean {
  return clips.some(({ findings, fixable = [] }) => findings.some(({ code }) => fixable.includes(code)));
}

function statusOf(file: FileReport): number {
  const { error, clips = [] } = file;
  if (error) return EXIT.unusableInput;
  if (hasError(file)) return EXIT.faultFound;
  return clips.every(({ verdict, locomotion }) => verdict === 'unjudged' && !locomotion)
    ? EXIT.nothingJudged
    : EXIT.fine;
}

function describePassedOver({ message, files }: PassedOver): string {
  return [`Passed over. ${message}`, ...files.map((file) => `  ${plain(file)}`)].join('\n');
}

function summarize(files: FileReport[], passedOver: PassedOver[]): string {
  const verdicts = files.flatMap(({ clips = [] }) => clips.map(({ verdict }) => verdict));
  const clipCounts = [...new Set(verdicts)]
    .sort()
    .map((verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`);
  const countOf = (status: number): number => files.filter((file) => statusOf(file) === status).length;
  const [unreadable, unjudged] = [countOf(EXIT.unusableInput), countOf(EXIT.nothingJudged)];
  const fileCounts = [
    `${files.length} files`,
    unreadable && `${unreadable} unreadable`,
    unjudged && `${unjudged} with nothing to judge`,
    passedOver.length > 0 && `${passedOver.flatMap((group) => group.files).length} more passed over`,
  ];
  return `${fileCounts.filter(Boolean).join(', ')}. Clips: ${clipCounts.join(', ') || 'none'}.`;
}
