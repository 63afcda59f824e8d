// The outcome of `check` as JUnit XML: a suite for each model, and a case for each clip.
import type { FileReport, Issue } from '../../analysis/report.js';
import { labelOf, statusOf, type FailOn, type Outcome } from './issues.js';
import { messageOf, titleOf } from './wording.js';

/** The name of a case that is of no one clip. */
const WHOLE_FILE = '(file)';
const SKIPPED = 'The settings skip it.';

interface Case {
  name: string;
  /** Absent for a pass. */
  result?: { tag: 'failure' | 'error' | 'skipped'; message: string; type?: string };
  details?: string;
}

export function junitReport({ models, settings, passedOver, failOn }: Outcome): string {
  const suites: [source: string, cases: Case[]][] = [
    ...models.map(({ report, issues }): [string, Case[]] => [report.source, casesOf(report, issues, failOn)]),
    ...settings.skipped.map((source): [string, Case[]] => [source, [skipped(WHOLE_FILE, SKIPPED)]]),
    ...passedOver.flatMap(({ files, message }) =>
      files.map((source): [string, Case[]] => [source, [skipped(WHOLE_FILE, `Passed over. ${message}`)]]),
    ),
  ];
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'walker-preview', ...totals(suites.flatMap(([, cases]) => cases)) })}>`,
    ...suites.flatMap(([source, cases]) => [
      `  <testsuite${attributes({ name: source, ...totals(cases) })}>`,
      ...cases.map((each) => `    ${testcase(source, each)}`),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ];
  return `${lines.join('\n')}\n`;
}

function casesOf({ clips = [], skippedClips = [] }: FileReport, all: Issue[], failOn: FailOn): Case[] {
  const issues = all.filter(({ change }) => change !== 'gone');
  const names = new Set([...clips.map(labelOf), ...issues.map(({ clip }) => clip)]);
  const cases = Array.from(names, (name): Case => {
    const own = issues.filter(({ clip }) => clip === name);
    const details = own.flatMap((issue) => [summaryOf(issue), ...(issue.hint ? [`  ${issue.hint}`] : [])]);
    return { name: name ?? WHOLE_FILE, result: resultOf(own, failOn), details: details.join('\n') };
  });
  return [...cases, ...skippedClips.map((name) => skipped(name, SKIPPED))];
}

function resultOf(issues: Issue[], failOn: FailOn): Case['result'] {
  const failing = issues.find((issue) => statusOf(issue, failOn));
  if (failing) {
    const tag = failing.code === 'unreadable' ? 'error' : 'failure';
    return { tag, message: summaryOf(failing), type: failing.code };
  }
  // What could not be judged has not passed.
  const unjudged = issues.find(({ severity }) => !severity);
  return unjudged && { tag: 'skipped', message: summaryOf(unjudged) };
}

function summaryOf(issue: Issue): string {
  return `${titleOf(issue)}: ${messageOf(issue)}`;
}

function skipped(name: string, message: string): Case {
  return { name, result: { tag: 'skipped', message } };
}

function totals(cases: Case[]): Record<string, number> {
  const count = (tag: string): number => cases.filter(({ result }) => result?.tag === tag).length;
  return {
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    skipped: count('skipped'),
  };
}

function testcase(source: string, { name, result, details = '' }: Case): string {
  const { tag = 'system-out', ...fields } = result ?? {};
  const content = result || details ? `<${tag}${attributes(fields)}>${escaped(details)}</${tag}>` : '';
  return `<testcase${attributes({ classname: source, name, file: source })}>${content}</testcase>`;
}

function attributes(fields: Record<string, string | number>): string {
  return Object.entries(fields)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');
}

/** XML cannot hold a control character or half a surrogate pair, not even as a reference. */
function escaped(text: string): string {
  return text
    .replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[&<>"]/g, (mark) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[mark] ?? '&quot;');
}
