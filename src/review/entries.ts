// What reviewers write. A review is a set of entries, so two reviews merge with nothing lost.
import type { MotionSettings } from '../options/table.js';

export const DECISIONS = ['open', 'approved', 'changes'] as const;

export type Motion = Pick<MotionSettings, 'clip' | 'clipRange' | 'gait' | 'fix'>;

interface Signed {
  /** Of two entries with one id, the later counts. */
  id: string;
  /** The id of the version that it is about, and where that was. */
  version: string;
  path: string;
  by: string;
  /** Milliseconds since 1970; 0 when not known. */
  at: number;
}

export interface NoteContent extends Motion {
  kind: 'note';
  text: string;
  phase: number;
  frame?: number;
  node?: string;
}

export interface DecisionContent {
  kind: 'decision';
  decision: (typeof DECISIONS)[number];
}

/** A removal takes the place of its entry, so that importing an older file does not bring that back. */
export type Content = NoteContent | DecisionContent | { kind: 'removed' };
export type Entry = Signed & Content;
export type Note = Signed & NoteContent;
export type Decision = Signed & DecisionContent;

export function laterOf<Kept extends Entry>(known: Kept | undefined, other: Kept): Kept {
  return known && known.at >= other.at ? known : other;
}

/** Now, or just after `entries` if they came from a clock that runs ahead. */
export function timeAfter(entries: Entry[]): number {
  return Math.max(Date.now(), ...entries.map(({ at }) => at + 1));
}

/** By motion, and then in the order in which they play. */
export function notesAmong(entries: Entry[]): Note[] {
  const nameOf = ({ gait, clip }: Note): string => gait ?? clip ?? '';
  return entries
    .filter((entry) => entry.kind === 'note')
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b)) || a.phase - b.phase || a.at - b.at);
}

/** Each reviewer's last decision, newest first. The first is the one that stands. */
export function decisionsAmong(entries: Entry[]): Decision[] {
  const all = entries.filter((entry) => entry.kind === 'decision').sort((a, b) => b.at - a.at);
  return all.filter((decision) => decision === all.find(({ by }) => by === decision.by));
}
