// What ends the text of `check`, after the models.
import type { FileReport, Issue } from '../../analysis/report.js';
import type { MotionSettings } from '../../options/table.js';
import { plain } from '../output.js';
import { allIssues, type Outcome } from './issues.js';
import { CHANGES, countChanges, countFiles, messageOf, resultOf, titleOf } from './wording.js';

/** `shown` are the models that were described. */
export function closingText(outcome: Outcome, shown: FileReport[], flags: MotionSettings): string {
  const { models, baseline, settings, passedOver } = outcome;
  const changed = CHANGES.filter((change) => change !== 'unchanged').flatMap((change) =>
    allIssues(outcome).filter((issue) => issue.change === change),
  );
  const lines = [
    ...passedOver.flatMap(({ message, files }) => section(`Passed over. ${message}`, files)),
    ...section('Skipped, as the settings say:', settings.skipped),
    ...section('Changes since the baseline:', changed.flatMap(describeChange)),
    shown.some(hasFixable) && !flags.fix?.length ? fixHint(flags) : [],
    settings.files.length > 0 ? `Settings: ${settings.files.join(', ')}` : [],
    models.length !== 1 || baseline || settings.skipped.length > 0 ? countFiles(outcome) : [],
    baseline ? `Against ${baseline.source}: ${countChanges(outcome)}. The check ${resultOf(outcome)}.` : [],
  ];
  return lines
    .flat()
    .map((line) => `${plain(line)}\n`)
    .join('');
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : [];
}

function describeChange(issue: Issue): string[] {
  const { source, clip } = issue;
  return [`${titleOf(issue)}: ${source}${clip === undefined ? '' : `, ${clip}`}`, `  ${messageOf(issue)}`];
}

/** `fix` mends only a model's own clips. */
function fixHint({ clipSrc }: MotionSettings): string {
  const command =
    clipSrc === undefined ? 'fix <model>' : 'bake <model> --clip-src <file> --clip <name> --fix all';
  return `To mend findings such as these: walker-preview ${command} -o <out>`;
}

function hasFixable({ clips = [] }: FileReport): boolean {
  return clips.some(({ findings, fixable = [] }) => findings.some(({ code }) => fixable.includes(code)));
}
