import { version } from '../../package.json';
import type { FileReport, Report } from '../analysis/report.js';
import { allIssues, type Outcome } from './gate/issues.js';

export function jsonReport(files: FileReport[], more: Partial<Report> = {}): string {
  const report: Report = { schema: 1, tool: `walker-preview ${version}`, files, ...more };
  return `${JSON.stringify(report, null, 2)}\n`;
}

export function jsonOfOutcome(outcome: Outcome): string {
  const { models, passedOver, settings, baseline } = outcome;
  const issues = allIssues(outcome);
  const changes = issues.filter(({ change }) => change !== 'unchanged');
  return jsonReport(
    models.map(({ report }) => report),
    {
      passedOver: passedOver.length > 0 ? passedOver : undefined,
      settings: settings.files.length > 0 ? settings : undefined,
      baseline: baseline && { source: baseline.source, unchanged: issues.length - changes.length, changes },
    },
  );
}

export function hasError({ clips = [] }: FileReport): boolean {
  return clips.some(({ verdict }) => verdict === 'fail');
}
