import { basename } from 'node:path';
import type { FileReport, Issue } from '../analysis/report.js';
import { formatList } from '../formats/identify.js';
import { MOTION_OPTION_NAMES } from '../options/table.js';
import { WalkerError, type ErrorDetail } from '../rig/errors.js';
import { findModels } from './find-models.js';
import type { Command } from './flags.js';
import { openBaseline } from './gate/baseline.js';
import { compareModel } from './gate/compare.js';
import { allIssues, exitStatus, FAIL_ON, issuesOf, type FailOn, type Outcome } from './gate/issues.js';
import { junitReport } from './gate/junit.js';
import { markdownReport } from './gate/markdown.js';
import { closingText } from './gate/text.js';
import { jsonOfOutcome } from './json-report.js';
import { judgeModels, type Job } from './judge-models.js';
import { plain, print, printProblem } from './output.js';
import { findPassedOver } from './passed-over.js';
import { Planner, SETTINGS_FILE } from './settings-file/planner.js';
import { describeFile } from './text-report.js';

/** Text is printed as the models are judged, and these at the end. */
const FORMATS: Record<string, (outcome: Outcome) => string> = {
  json: jsonOfOutcome,
  markdown: markdownReport,
  junit: junitReport,
};

export const check: Command = {
  usage: 'check <file, folder or builtin:NAME>... [flags]',
  summary: `Judges the locomotion clips of each model, or the clip or gait named, with the settings of any ${SETTINGS_FILE} above it.`,
  flags: {
    'fail-on': {
      value: 'LEVEL',
      values: FAIL_ON,
      doc: 'The least severity that fails the check. Automatic: error, or warning with --baseline.',
    },
    baseline: {
      value: 'REPORT',
      doc: 'An earlier --json report. Only what is new or clearly worse fails the check.',
    },
    format: {
      value: 'NAME',
      values: ['text', ...Object.keys(FORMATS)],
      doc: 'What to print. markdown is for a pull request. Automatic: text.',
    },
    json: { doc: 'The same as --format json.' },
  },
  settings: MOTION_OPTION_NAMES,

  async run({ operands, flags, settings }) {
    const { format = flags.json === undefined ? 'text' : 'json' } = flags;
    if (flags.json !== undefined && format !== 'json')
      throw new WalkerError('invalid-setting', `--json and --format ${format} cannot both be given.`);
    const planner = new Planner(settings);
    const { jobs, skipped } = await planJobs(operands, planner);
    const sources = [...jobs.map(({ source }) => source), ...skipped];
    const baseline = flags.baseline === undefined ? undefined : await openBaseline(flags.baseline, sources);
    const failOn = (flags['fail-on'] as FailOn | undefined) ?? (baseline ? 'warning' : 'error');

    const models: Outcome['models'] = [];
    const shown: FileReport[] = [];
    const showProgress = ({ source }: Job, index: number): void => {
      if (jobs.length > 1) process.stderr.write(`[${index + 1}/${jobs.length}] ${plain(source)}\n`);
    };
    for await (const model of judgeModels(jobs, showProgress)) {
      const { source, report, plan } = model;
      const issues = baseline ? compareModel(baseline.earlier(source), model) : issuesOf(report);
      models.push({ report, issues });
      planner.noteClips(source, report.clipNames);
      // What the baseline accepts would bury what it does not.
      if (baseline && !issues.some(isRegression)) continue;
      if (report.error) printProblem(report.error.message);
      if (format !== 'text' || (report.error && jobs.length === 1)) continue;
      print(`${describeFile(report, plan.settings)}\n`);
      shown.push(report);
    }

    const unmatched = planner.unmatched(operands);
    for (const sentence of unmatched) printProblem(sentence);
    const outcome: Outcome = {
      models,
      failOn,
      baseline,
      settings: { files: planner.used, skipped, unmatched },
      passedOver: await findPassedOver(operands),
    };
    print(FORMATS[format]?.(outcome) ?? closingText(outcome, shown, settings));
    return exitStatus(allIssues(outcome), failOn);
  },
};

async function planJobs(operands: string[], planner: Planner): Promise<{ jobs: Job[]; skipped: string[] }> {
  // A shell's `assets/*` names the settings file too.
  const named = operands.filter((operand) => basename(operand) !== SETTINGS_FILE);
  if (named.length === 0)
    throw new WalkerError('invalid-setting', 'check needs a file, a folder or a built-in.');
  const jobs: Job[] = [];
  const skipped: string[] = [];
  for (const operand of named) {
    const sources = (await findModels(operand)) ?? [operand];
    const error = sources.length > 0 ? undefined : emptiness(operand);
    for (const source of error ? [operand] : sources) {
      const plan = await planner.planFor(source);
      if (plan) jobs.push({ source, plan, error });
      else skipped.push(source);
    }
  }
  return { jobs, skipped };
}

function emptiness(folder: string): ErrorDetail {
  return { code: 'not-found', message: `There is no ${formatList('zip')} file in ${folder}.` };
}

function isRegression({ change }: Issue): boolean {
  return change === 'new' || change === 'worse';
}
