// Joins a listing with what is stored about it, as the rows of the list.
import { groupBy } from '../math/series.js';
import { decisionsAmong, type Entry } from './entries.js';
import type { Judgement, ListedModel, Listing, Version } from './listing.js';
import type { Snapshot, StoredEntry } from './store.js';

/** Worst first. */
export const STATUSES = ['fail', 'unreadable', 'warn', 'unjudged', 'pass', 'waiting', 'absent'] as const;
export type Status = (typeof STATUSES)[number];

export interface ReviewedVersion extends Version {
  entries: Entry[];
  /** When it was first seen or written about, where that is known. */
  at?: number;
}

export interface Row extends Omit<ListedModel, 'earlier'> {
  status: Status;
  /** Absent while it is waiting, and when only a review of it is left. */
  current?: ReviewedVersion;
  /** Newest first. */
  earlier: ReviewedVersion[];
}

/** An entry goes with its version wherever that lies now. Failing that, it stays with the path that it was made at. */
export function rowsOf(listing: Listing, entries: StoredEntry[], snapshots: Snapshot[]): Row[] {
  const live = entries.filter(({ kind }) => kind !== 'removed');
  const byVersion = groupBy(live, ({ version }) => version);
  const listed = new Set(
    listing.models.flatMap(({ judgement, earlier = [] }) =>
      [judgement?.version, ...earlier].map((version) => version?.id),
    ),
  );
  const strays = [
    ...live
      .filter(({ title }) => title === listing.title)
      .map(({ path, version, at }) => ({ path, at, version: { id: version, files: {} } })),
    ...snapshots,
  ];
  const straysByPath = groupBy(strays, ({ path }) => path);

  const rowOf = (model: ListedModel, status: Status): Row => {
    const reviewed = (version: Version, at?: number): ReviewedVersion => ({
      ...version,
      at,
      entries: byVersion.get(version.id) ?? [],
    });
    // A snapshot comes later than the entries about it, so its files win.
    const known = new Map(
      straysByPath.get(model.path)?.map(({ version, at }) => [version.id, { version, at }]),
    );
    const earlier = new Map([
      ...[...known.values()]
        .sort((a, b) => a.at - b.at)
        .map(({ version, at }) => [version.id, reviewed(version, at)] as const),
      ...(model.earlier ?? []).map((version) => [version.id, reviewed(version)] as const),
    ]);
    const version = model.judgement?.version;
    if (version) earlier.delete(version.id);
    return {
      ...model,
      status,
      current: version && reviewed(version),
      earlier: [...earlier.values()].reverse(),
    };
  };

  const rows = listing.models.map((model) => rowOf(model, model.judgement?.status ?? 'waiting'));
  const paths = new Set(rows.map(({ path }) => path));
  // Until all are judged, a review may yet turn out to be of a model that was moved.
  const isComplete = listing.models.every(({ judgement }) => judgement);
  for (const [path, group] of straysByPath) {
    const hasReview = group.some(({ version }) => !listed.has(version.id) && byVersion.has(version.id));
    if (isComplete && hasReview && !paths.has(path))
      rows.push(rowOf({ path, plan: { settings: {} } }, 'absent'));
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const ranked = rows.map((row) => ({
    row,
    rank: STATUSES.indexOf(row.status),
    faults: faultsOf(row.judgement),
  }));
  return ranked
    .sort((a, b) => a.rank - b.rank || b.faults - a.faults || compare(a.row.path, b.row.path))
    .map(({ row }) => row);
}

export function decisionOn(version: ReviewedVersion | undefined): 'open' | 'approved' | 'changes' {
  return decisionsAmong(version?.entries ?? [])[0]?.decision ?? 'open';
}

/** As in "v2". The current version has the highest. */
export function numberOf({ earlier }: Row, version: ReviewedVersion): string {
  return `v${earlier.length - earlier.indexOf(version)}`;
}

/** The codes of a model's errors and warnings, each once. */
export function codesOf(judgement: Judgement | undefined): string[] {
  const findings = judgement?.report.clips?.flatMap((clip) => clip.findings) ?? [];
  return [...new Set(findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code))];
}

function faultsOf(judgement: Judgement | undefined): number {
  return codesOf(judgement).length;
}
