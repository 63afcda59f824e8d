// The outcome of `check` as a comment for a pull request.
import type { Issue } from '../../analysis/report.js';
import { allIssues, statusOf, type FailOn, type Outcome } from './issues.js';
import { countChanges, countFiles, messageOf, resultOf, titleOf } from './wording.js';

/** GitHub takes 65,536 characters. The main list gets most of them, and each of the four others a little. */
const BYTES = { main: 40_000, other: 5_000 };
const MOST_ITEMS = { main: 50, other: 20, ofModel: 8 };
/** Characters of a name or a message. */
const LONGEST = 300;
/** A word or a number, with only such punctuation as means nothing to Markdown or to GitHub. */
const PLAIN_WORD = /^[("]?(\p{L}[\p{L}\p{N}]*(['-]\p{L}+)*|-?\d+(\.\d+)?[%°]?)[")]?[.,;:]?$/u;

export function markdownReport(outcome: Outcome): string {
  const { models, baseline, settings, passedOver, failOn } = outcome;
  const gone = allIssues(outcome).filter(({ change }) => change === 'gone');
  const skippedClips = models.flatMap(({ report: { source, skippedClips = [] } }) =>
    skippedClips.map((clip) => `${code(source)}, ${code(clip)}`),
  );
  const blocks = [
    `### Walk check ${resultOf(outcome)}`,
    countFiles(outcome) + (baseline ? ` Against ${code(baseline.source)}: ${countChanges(outcome)}.` : ''),
    list(
      worstFirst(outcome).map((issues) => describeModel(issues, failOn)),
      'main',
    ),
    ...section(
      'Gone',
      gone.map((issue) => `${code(issue.source)}: ${heading({ ...issue, change: undefined })}`),
    ),
    ...section('Settings with no effect', settings.unmatched.map(code)),
    ...section('Skipped', [...settings.skipped.map(code), ...skippedClips]),
    ...section(
      'Passed over',
      passedOver.flatMap(({ files }) => files.map(code)),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** The issues that are worth a line, model by model. */
function worstFirst({ models, failOn }: Outcome): Issue[][] {
  const rankOf = (issue: Issue): number =>
    (statusOf(issue, failOn) ? 0 : 10) +
    ['unreadable', 'error', 'warning', 'unjudged'].indexOf(issue.severity ?? issue.code);
  const isNews = ({ severity, change }: Issue): boolean =>
    severity !== 'info' && change !== 'unchanged' && change !== 'gone';
  return models
    .map(({ issues }) => issues.filter(isNews).sort((one, other) => rankOf(one) - rankOf(other)))
    .filter((issues) => issues.length > 0)
    .sort((one, other) => rankOf(one[0]) - rankOf(other[0]) || other.length - one.length);
}

function describeModel(issues: Issue[], failOn: FailOn): string {
  const lines = issues
    .slice(0, MOST_ITEMS.ofModel)
    .map((each) => `${heading(each)}: ${prose(messageOf(each))}`);
  if (issues.length > lines.length) lines.push(`and ${issues.length - lines.length} more`);
  return [`${statusOf(issues[0], failOn) ? '❌' : '⚠️'} ${code(issues[0].source)}`, ...lines].join('\n  - ');
}

function heading(issue: Issue): string {
  return `**${prose(titleOf(issue))}**${issue.clip === undefined ? '' : ` in ${code(issue.clip)}`}`;
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? [`#### ${title}`, list(items, 'other')] : [];
}

/** As many of the items as fit, and the number of the rest. */
function list(items: string[], size: keyof typeof BYTES): string {
  let bytes = 0;
  const lines = items
    .slice(0, MOST_ITEMS[size])
    .map((item) => `- ${item}`)
    .filter((line) => (bytes += Buffer.byteLength(line) + 1) <= BYTES[size]);
  if (items.length > lines.length) lines.push(`- and ${items.length - lines.length} more`);
  return lines.join('\n');
}

/** Messages quote names. No backslash stops GitHub from linking `@name` or `#12`, but a code span does. */
function prose(text: string): string {
  const words = oneLine(text).split(' ').filter(Boolean);
  return words.map((word) => (PLAIN_WORD.test(word) ? word : code(word))).join(' ');
}

function code(text: string): string {
  const line = oneLine(text) || ' ';
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, space] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  return fence + space + line + space + fence;
}

/** Both ends of a long text are kept, since paths differ at the end. */
function oneLine(text: string): string {
  const characters = [...text.replace(/[\p{Cc}\p{Bidi_Control}\s]/gu, ' ')];
  if (characters.length > LONGEST) characters.splice(LONGEST / 2, characters.length - LONGEST, '…');
  return characters.join('');
}
