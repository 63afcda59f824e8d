// Tells how the report on a model differs from an earlier one.
import type { ClipReport, FileReport, Issue } from '../../analysis/report.js';
import { minBy } from '../../math/series.js';
import { picksMotion } from '../../pipeline/check.js';
import type { Job, Judged } from '../judge-models.js';
import { compareFindings } from './compare-findings.js';
import { fileIssues, findingIssue, issuesOf, labelOf, unjudgedIssues } from './issues.js';

const NO_LONGER_A_WALK = 'The clip is still in the file, but is no longer taken for a walk.';

/** Its issues, and those that are gone, each with its `change`. */
export function compareModel(before: FileReport | undefined, model: Job & Judged): Issue[] {
  const { report } = model;
  if (!before) return issuesOf(report).map(asNew);
  const { source, clips = [] } = report;
  const [was] = fileIssues(before);
  const [issue] = fileIssues(report);
  const isKnown = was?.code === 'unreadable' || was?.code === issue?.code;
  const ofFile: Issue[] = issue
    ? [{ ...issue, change: isKnown ? 'unchanged' : 'new' }]
    : was
      ? [{ ...was, source, change: 'gone' }]
      : [];
  const earlier = clips.map((clip) => earlierClip(before, clip));
  // The file's own issue says why it has no clips.
  const missing = issue ? [] : (before.clips ?? []).filter((clip) => !earlier.includes(clip));
  return [
    ...ofFile,
    ...clips.flatMap((clip, index) => compareClip(source, earlier[index], clip)),
    ...missing.flatMap((clip) => missingClipIssues(clip, model)),
  ];
}

function asNew(issue: Issue): Issue {
  return { ...issue, change: 'new' };
}

/** The walks of one timeline share its name, and are told apart by when they start. */
function earlierClip({ clips = [] }: FileReport, { name, range }: ClipReport): ClipReport | undefined {
  const named = clips.filter((clip) => clip.name === name);
  return minBy(named, (clip) => Math.abs((clip.range?.[0] ?? 0) - (range?.[0] ?? 0)));
}

function compareClip(source: string, before: ClipReport | undefined, clip: ClipReport): Issue[] {
  const unjudged = unjudgedIssues(source, clip);
  if (!before)
    return [...clip.findings.map((each) => findingIssue(source, clip, each)), ...unjudged].map(asNew);
  const isKnown = before.unjudged.length > 0 && (clip.locomotion || !before.locomotion);
  return [
    ...compareFindings(before, clip).map(({ change, finding, was }) => ({
      ...findingIssue(source, clip, finding),
      change,
      ...(was && { was: { severity: was.severity, value: was.value } }),
    })),
    ...unjudged.map((issue): Issue => ({ ...issue, change: isKnown ? 'unchanged' : 'new' })),
  ];
}

/** A walk can be broken so badly that it is not found, which must not pass for a cure. */
function missingClipIssues(clip: ClipReport, { report, plan, clipNames }: Job & Judged): Issue[] {
  const { source, clips = [], skippedClips = [] } = report;
  if (picksMotion(plan.settings) || skippedClips.includes(clip.name)) return [];
  const place = { source, clip: labelOf(clip) };
  const isLost = clipNames.includes(clip.name) && !clips.some(({ name }) => name === clip.name);
  if (!isLost)
    return [{ ...place, code: 'removed', message: 'The walk is not in the file.', change: 'gone' }];
  return clip.locomotion ? [{ ...place, code: 'unjudged', message: NO_LONGER_A_WALK, change: 'new' }] : [];
}
