// Lists what could fail a check, and decides what does. Every format and the exit status are made from this.
import type { Severity } from '../../analysis/codes.js';
import type { ClipReport, FileReport, Finding, Issue, PassedOver, Report } from '../../analysis/report.js';
import { EXIT } from '../output.js';

export const FAIL_ON = ['error', 'warning', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];

const FAILING: Record<FailOn, Severity[]> = { error: ['error'], warning: ['error', 'warning'], never: [] };

/** All that a run of `check` found. */
export interface Outcome {
  models: { report: FileReport; issues: Issue[] }[];
  failOn: FailOn;
  /** Its path, and an issue for each of its models that no longer exists. */
  baseline?: { source: string; removed: Issue[] };
  settings: NonNullable<Report['settings']>;
  passedOver: PassedOver[];
}

export function issuesOf(file: FileReport): Issue[] {
  const { source, clips = [] } = file;
  return [
    ...fileIssues(file),
    ...clips.flatMap((clip) => [
      ...clip.findings.map((finding) => findingIssue(source, clip, finding)),
      ...unjudgedIssues(source, clip),
    ]),
  ];
}

/** One when the file is unreadable or has nothing to judge, and otherwise none. */
export function fileIssues(file: FileReport): Issue[] {
  const { source } = file;
  if (file.error) return [{ source, code: 'unreadable', message: file.error.message }];
  const { clips, skippedClips, reason = clips[0]?.reason ?? 'It has no walk.' } = file;
  const isIdle = clips.every(({ verdict, locomotion }) => verdict === 'unjudged' && !locomotion);
  return isIdle && !skippedClips ? [{ source, code: 'unjudged', message: reason }] : [];
}

export function findingIssue(source: string, clip: ClipReport, finding: Finding): Issue {
  const { code, severity, leg, value, message, hint } = finding;
  return { source, clip: labelOf(clip), code, severity, leg, value, message, hint };
}

/** One when some check could not be made on the clip, and otherwise none. */
export function unjudgedIssues(source: string, clip: ClipReport): Issue[] {
  const { unjudged, reason = '' } = clip;
  return unjudged.length > 0 ? [{ source, clip: labelOf(clip), code: 'unjudged', message: reason }] : [];
}

/** The walks of one timeline share its name. */
export function labelOf({ name, range }: ClipReport): string {
  return range ? `${name}, ${range.join(' to ')} s` : name;
}

/** The exit status that this issue alone would give. */
export function statusOf({ code, clip, severity, change }: Issue, failOn: FailOn): number {
  if (change && change !== 'new' && change !== 'worse') return EXIT.fine;
  if (code === 'unreadable') return EXIT.unusableInput;
  if (severity) return FAILING[failOn].includes(severity) ? EXIT.faultFound : EXIT.fine;
  // One clip that cannot be judged in full is a fault only if a baseline shows that it is new.
  return failOn !== 'never' && (clip === undefined || change) ? EXIT.nothingJudged : EXIT.fine;
}

export function exitStatus(issues: Issue[], failOn: FailOn): number {
  const statuses = new Set(issues.map((issue) => statusOf(issue, failOn)));
  return (
    [EXIT.unusableInput, EXIT.faultFound, EXIT.nothingJudged].find((status) => statuses.has(status)) ??
    EXIT.fine
  );
}

export function allIssues({ models, baseline }: Outcome): Issue[] {
  return [...models.flatMap(({ issues }) => issues), ...(baseline?.removed ?? [])];
}
