// Keeps reviews, and the versions that they are about, in the browser.
import { createStore, delMany, set, update, values } from 'idb-keyval';
import { laterOf, type Entry } from './entries.js';
import type { Version } from './listing.js';

const NAME = 'walker-preview';
/** Reviewed versions of one model in a folder that are kept for comparing. */
const MOST_KEPT = 5;

/** `title` is that of the listing in which it was made or imported. */
export type StoredEntry = Entry & { title: string };

/** A version with its files, which may be gone from the folder by now. */
export interface Snapshot {
  title: string;
  path: string;
  version: Version;
  /** When it was first seen, in milliseconds since 1970. */
  at: number;
  blobs: Record<string, Blob>;
  /** The viewer added it, so the page has no other copy. */
  isOwn?: boolean;
}

const keyOf = ({ title, path, version }: Snapshot): string => JSON.stringify([title, path, version.id]);

/** One kind of record. What cannot be written stays in memory, and is tried again with the next write. */
class Table<Row> {
  rows: Row[] = [];
  readonly unsaved = new Map<string, Row>();
  readonly store;

  constructor(
    name: string,
    private readonly keyOf: (row: Row) => string,
    private readonly write: (key: string, row: Row) => Promise<void>,
  ) {
    this.store = createStore(`${NAME}-${name}`, name);
  }

  async read(): Promise<void> {
    const stored = await attempt(() => values<Row>(this.store));
    const all = [...(stored ?? this.rows), ...this.unsaved.values()];
    this.rows = [...new Map(all.map((row) => [this.keyOf(row), row])).values()];
  }

  async put(rows: Row[]): Promise<void> {
    const writes = new Map([...this.unsaved, ...rows.map((row) => [this.keyOf(row), row] as const)]);
    await Promise.all(
      Array.from(writes, async ([key, row]) => {
        const isSaved = await attempt(() => this.write(key, row).then(() => true));
        if (isSaved) this.unsaved.delete(key);
        else this.unsaved.set(key, row);
      }),
    );
  }
}

/** Each entry is a record of its own, so no tab overwrites what another wrote. */
export class Store extends EventTarget {
  readonly entries: Table<StoredEntry> = new Table(
    'reviews',
    ({ id }) => id,
    (key, entry) => update<StoredEntry>(key, (known) => laterOf(known, entry), this.entries.store),
  );
  readonly snapshots: Table<Snapshot> = new Table('versions', keyOf, (key, snapshot) =>
    set(key, snapshot, this.snapshots.store),
  );
  private readonly otherTabs = new BroadcastChannel(NAME);
  readonly ready = this.refresh();

  constructor() {
    super();
    this.otherTabs.onmessage = () => this.refresh();
    // Pages that are opened from disk share storage, but may not hear each other.
    addEventListener('focus', () => this.refresh());
  }

  async merge(entries: StoredEntry[]): Promise<void> {
    const known = new Map(this.entries.rows.map((entry) => [entry.id, entry]));
    const fresh = entries.filter((entry) => laterOf(known.get(entry.id), entry) === entry);
    if (fresh.length === 0) return;
    await this.entries.put(fresh);
    await this.announce();
  }

  async keep(snapshot: Snapshot): Promise<void> {
    await this.snapshots.put([snapshot]);
    const others = this.snapshotsOf(snapshot.title, snapshot.path).filter(
      (other) => !other.isOwn && keyOf(other) !== keyOf(snapshot),
    );
    await this.drop(others.slice(0, 1 - MOST_KEPT));
  }

  async drop(snapshots: Snapshot[]): Promise<void> {
    const keys = snapshots.map(keyOf);
    for (const key of keys) this.snapshots.unsaved.delete(key);
    this.snapshots.rows = this.snapshots.rows.filter((row) => !keys.includes(keyOf(row)));
    await attempt(() => delMany(keys, this.snapshots.store));
    await this.announce();
  }

  /** Oldest first. */
  snapshotsOf(title: string, path?: string): Snapshot[] {
    return this.snapshots.rows
      .filter((row) => row.title === title && (path ?? row.path) === row.path)
      .sort((a, b) => a.at - b.at);
  }

  private announce(): Promise<void> {
    this.otherTabs.postMessage('changed');
    return this.refresh();
  }

  private async refresh(): Promise<void> {
    await Promise.all([this.entries.read(), this.snapshots.read()]);
    this.dispatchEvent(new Event('change'));
  }
}

/** Undefined when storage is full or forbidden, which a browser may say by throwing at once. */
async function attempt<Result>(step: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await step();
  } catch {
    return undefined;
  }
}
