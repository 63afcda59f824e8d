// The state of a review, and what a reviewer can do to it. It knows nothing of how it is drawn.
import { causeOf } from '../formats/problems.js';
import { counted } from '../rig/counted.js';
import { timeAfter, type Content, type Entry } from './entries.js';
import type { FileRole, Listing, Source } from './listing.js';
import { readReview, writeReview } from './review-file.js';
import { rowsOf, type Row } from './rows.js';
import type { Snapshot, Store } from './store.js';
import type { Shown } from './viewer.js';

const NAME_KEY = 'walker-preview-reviewer';
/** Versions that were only looked at, held so that a save can be compared with what came before. */
const MOST_SEEN = 20;
const MOST_REVIEW_BYTES = 32 * 2 ** 20;

export class Review {
  listing: Listing | undefined;
  rows: Row[] = [];
  /** Who signs new entries. */
  reviewer = '';
  private seen: Snapshot[] = [];

  constructor(
    readonly source: Source,
    readonly store: Store,
    private readonly onChange: () => void,
    chosen: () => string,
  ) {
    try {
      this.reviewer = localStorage.getItem(NAME_KEY) ?? '';
    } catch {
      // Storage is forbidden. The first entry that cannot be saved says so.
    }
    store.addEventListener('change', () => this.refresh());
    void store.ready.then(() => source.watch((listing) => this.refresh(listing), chosen));
  }

  get title(): string {
    return this.listing?.title ?? '';
  }

  /** Whether closing the page would lose something. */
  get hasUnsaved(): boolean {
    const { entries, snapshots } = this.store;
    return entries.unsaved.size > 0 || [...snapshots.unsaved.values()].some(({ isOwn }) => isOwn);
  }

  rename(reviewer: string): void {
    this.reviewer = reviewer;
    try {
      localStorage.setItem(NAME_KEY, reviewer);
    } catch {
      // The name then lasts as long as the page.
    }
  }

  async read(shown: Shown, role: FileRole): Promise<Blob | null> {
    return (await this.snapshotOf(shown)).blobs[shown.version.files[role]!] ?? null;
  }

  /** The version is kept with its review, so that the next one can be compared with it. */
  async write(shown: Shown, content: Content): Promise<void> {
    const { path, version } = shown;
    const at = timeAfter(this.store.entries.rows.filter((entry) => entry.version === version.id));
    const id = crypto.getRandomValues(new Uint32Array(4)).join('-');
    await this.merge([{ path, version: version.id, ...content, by: this.reviewer.trim(), at, id }]);
    // A version that can no longer be fetched still has its review.
    const kept = version.files.src && (await this.snapshotOf(shown).catch(() => undefined));
    if (kept) await this.store.keep(kept);
  }

  async remove(entries: Entry[]): Promise<void> {
    const at = timeAfter(entries);
    const by = this.reviewer.trim();
    await this.merge(
      entries.map(({ id, path, version }) => ({ path, version, kind: 'removed', by, at, id })),
    );
  }

  async restore(entry: Entry): Promise<void> {
    const removals = this.store.entries.rows.filter(({ id }) => id === entry.id);
    await this.merge([{ ...entry, at: timeAfter(removals) }]);
  }

  /** Removes a model that is only in this browser, with its review. */
  async forget({ path, current, earlier }: Row): Promise<void> {
    const entries = [current, ...earlier].flatMap((version) => version?.entries ?? []);
    this.seen = this.seen.filter((snapshot) => snapshot.path !== path);
    await this.remove(entries.filter((entry) => entry.path === path));
    await this.store.drop(this.store.snapshotsOf(this.title, path));
  }

  /** Just this listing's entries: pages that are opened from disk may share their storage. */
  export(): File {
    const versions = new Set(this.rows.flatMap((row) => [row.current, ...row.earlier].map((one) => one?.id)));
    const entries = this.store.entries.rows.flatMap(({ title, ...entry }) =>
      title === this.title || versions.has(entry.version) ? [entry] : [],
    );
    return writeReview(this.title, entries);
  }

  /** Resolves to what came of it, in a sentence or two. */
  async import(file: File): Promise<string> {
    try {
      if (file.size > MOST_REVIEW_BYTES) throw new Error('it is too large to be a review');
      const entries = readReview(new Uint8Array(await file.arrayBuffer()));
      const known = new Map(this.store.entries.rows.map(({ id, at }) => [id, at]));
      const fresh = entries.filter(({ id, at }) => at > (known.get(id) ?? -1));
      await this.merge(fresh);
      return describeImport(file.name, fresh, this.rows);
    } catch (error) {
      return `${file.name} was not imported: ${causeOf(error)}.`;
    }
  }

  private merge(entries: Entry[]): Promise<void> {
    return this.store.merge(entries.map((entry) => ({ ...entry, title: this.title })));
  }

  private async snapshotOf({ path, version }: Shown): Promise<Snapshot> {
    const find = (): Snapshot | undefined =>
      [...this.store.snapshotsOf(this.title, path), ...this.seen].find(
        (known) => known.path === path && known.version.id === version.id,
      );
    if (find()) return find()!;
    const reads = Object.values(version.files).map(async (id) => [id, await this.source.read(id)]);
    const blobs = Object.fromEntries(await Promise.all(reads));
    const snapshot = find() ?? {
      title: this.title,
      path,
      version: { id: version.id, files: version.files },
      at: Date.now(),
      blobs,
    };
    this.seen = [...new Set([...this.seen, snapshot])].slice(-MOST_SEEN);
    return snapshot;
  }

  private refresh(listing = this.listing): void {
    this.listing = listing;
    if (listing) {
      const snapshots = [...this.seen, ...this.store.snapshotsOf(listing.title)];
      this.rows = rowsOf(listing, this.store.entries.rows, snapshots);
    }
    this.onChange();
  }
}

function describeImport(name: string, entries: Entry[], rows: Row[]): string {
  if (entries.length === 0) return `${name} holds nothing new.`;
  const count = (kind: Entry['kind']): string =>
    counted(entries.filter((entry) => entry.kind === kind).length, kind);
  const current = new Set(rows.map((row) => row.current?.id));
  const stale = entries.filter(({ kind, version }) => kind !== 'removed' && !current.has(version));
  const paths = [...new Set(stale.map(({ path }) => path))];
  const isComplete = rows.every(({ status }) => status !== 'waiting');
  const caveat =
    isComplete && paths.length > 0 ? ` Some are about other versions of ${paths.join(', ')}.` : '';
  return `Imported ${count('note')} and ${count('decision')}.${caveat}`;
}
