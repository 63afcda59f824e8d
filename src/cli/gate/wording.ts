// The phrases that the text, the Markdown and the XML share.
import type { Change, Issue } from '../../analysis/report.js';
import { withFlags } from '../text-report.js';
import { counted } from '../../rig/counted.js';
import { allIssues, exitStatus, fileIssues, type Outcome } from './issues.js';

export const CHANGES: Change[] = ['new', 'worse', 'borderline', 'unchanged', 'gone'];

/** As in "new warning foot-slide". */
export function titleOf({ change, severity, code }: Issue): string {
  return [change, severity, code].filter(Boolean).join(' ');
}

export function messageOf({ code, message, severity, value, change, was }: Issue): string {
  if (!was || change === 'unchanged') return code === 'unjudged' ? withFlags(message) : message;
  const earlier = was.severity === severity ? '' : ` (${was.severity})`;
  return `${message} It measures ${value}, and was ${was.value}${earlier}.`;
}

/** As in "3 files, 1 unreadable. Clips: 1 fail, 2 pass." */
export function countFiles({ models, settings, passedOver }: Outcome): string {
  const files = models.map(({ report }) => report);
  const verdicts = files.flatMap(({ clips = [] }) => clips.map(({ verdict }) => verdict));
  const codes = files.flatMap(fileIssues).map(({ code }) => code);
  const fileCounts = [
    counted(files.length, 'file'),
    ...counts([
      [countOf(codes, 'unreadable'), 'unreadable'],
      [countOf(codes, 'unjudged'), 'with nothing to judge'],
      [settings.skipped.length, 'more skipped'],
      [passedOver.flatMap((group) => group.files).length, 'more passed over'],
    ]),
  ];
  const clipCounts = counts([
    ...[...new Set(verdicts)].sort().map((verdict): Count => [countOf(verdicts, verdict), verdict]),
    [files.flatMap(({ skippedClips = [] }) => skippedClips).length, 'skipped'],
  ]);
  return `${fileCounts.join(', ')}. Clips: ${clipCounts.join(', ') || 'none'}.`;
}

/** As in "1 new, 0 worse, 12 unchanged, 2 gone". */
export function countChanges(outcome: Outcome): string {
  const changes = allIssues(outcome).map(({ change }) => change);
  return CHANGES.filter((change) => change !== 'borderline' || changes.includes(change))
    .map((change) => `${countOf(changes, change)} ${change}`)
    .join(', ');
}

export function resultOf(outcome: Outcome): string {
  return exitStatus(allIssues(outcome), outcome.failOn) ? 'failed' : 'passed';
}

type Count = [count: number, what: string];

function counts(all: Count[]): string[] {
  return all.filter(([count]) => count > 0).map((count) => count.join(' '));
}

function countOf<Item>(items: Item[], wanted: Item): number {
  return items.filter((item) => item === wanted).length;
}
