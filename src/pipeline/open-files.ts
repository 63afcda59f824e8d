import type { FileSource } from '../formats/source.js';
import { bytesIn } from '../rig/bytes.js';
import { openBuiltin, openFile, type Walker } from './open.js';
import { CachingSource } from './caching-source.js';
import type { FetchOptions, DownloadProgress } from './url-source.js';

/** What is kept of files that nobody shows, so that going back to one is quick. */
const MOST_IDLE = { bytes: 32 * 2 ** 20, files: 4 };

/** What ties a source to the download that it serves. */
type Link = Required<Pick<FetchOptions, 'signal' | 'onProgress'>>;
type Load = (link: Link) => Promise<Entry>;

export interface Subscriber {
  /** Requests that come while a download of the same URL and `access` is under way join it. Undefined joins none. */
  access: string | undefined;
  /** Aborts when the walker is no longer wanted. */
  signal: AbortSignal;
  onProgress?(progress: DownloadProgress): void;
}

interface Entry {
  walker: Walker;
  /** Absent for a built-in. */
  source?: CachingSource;
  bytes: number;
  users: number;
}

interface Download {
  entry: Promise<Entry>;
  subscribers: Set<Subscriber>;
  controller: AbortController;
  progress?: DownloadProgress;
}

/**
 * Shares parsed rigs by URL. A file is fetched again for each later request, which leaves freshness to the
 * browser's cache, and is parsed again only if its bytes or those of a sidecar have changed.
 */
export class OpenFiles {
  /** By URL, the least recently used first. */
  private readonly entries = new Map<string, Entry>();
  private readonly downloads = new Map<unknown, Download>();

  constructor(private readonly mostIdle = MOST_IDLE) {}

  openBuiltin(name: string, signal: AbortSignal): Promise<Walker> {
    const load = async (): Promise<Entry> => this.entries.get(name) ?? entryOf(await openBuiltin(name));
    return this.subscribe(name, { access: '', signal }, load);
  }

  open(url: string, connect: (link: Link) => FileSource, subscriber: Subscriber): Promise<Walker> {
    return this.subscribe(url, subscriber, async (link) => {
      const source = new CachingSource(connect(link));
      const known = this.entries.get(url);
      if (known?.source && (await source.repeats(known.source))) return known;
      return entryOf(await openFile(source), source);
    });
  }

  private async subscribe(url: string, subscriber: Subscriber, load: Load): Promise<Walker> {
    const { access, signal } = subscriber;
    signal.throwIfAborted();
    const key = access === undefined ? subscriber : `${access} ${url}`;
    const download = this.downloads.get(key) ?? this.start(key, load);
    download.subscribers.add(subscriber);
    if (download.progress) subscriber.onProgress?.(download.progress);
    const leave = (): void => {
      download.subscribers.delete(subscriber);
      if (download.subscribers.size > 0) return;
      download.controller.abort();
      if (this.downloads.get(key) === download) this.downloads.delete(key);
    };
    signal.addEventListener('abort', leave);
    const entry = await download.entry.finally(() => signal.removeEventListener('abort', leave));
    signal.throwIfAborted();
    entry.users++;
    this.touch(url, entry);
    signal.addEventListener('abort', () => {
      entry.users--;
      if (this.entries.get(url) === entry) this.touch(url, entry);
    });
    return entry.walker;
  }

  private start(key: unknown, load: Load): Download {
    const controller = new AbortController();
    const onProgress = (progress: DownloadProgress): void => {
      download.progress = progress;
      for (const subscriber of download.subscribers) subscriber.onProgress?.(progress);
    };
    const entry = load({ signal: controller.signal, onProgress }).finally(() => {
      if (this.downloads.get(key) === download) this.downloads.delete(key);
      // The rig keeps its source, which must not keep those who waited for it.
      download.subscribers.clear();
    });
    const download: Download = { entry, controller, subscribers: new Set() };
    this.downloads.set(key, download);
    return download;
  }

  /** Marks an entry as the last used, and drops the idle ones that no longer fit. */
  private touch(url: string, entry: Entry): void {
    this.entries.delete(url);
    this.entries.set(url, entry);
    let { bytes, files } = this.mostIdle;
    for (const [other, { users, bytes: size }] of [...this.entries].reverse()) {
      if (users > 0) continue;
      if (files === 0 || size > bytes) this.entries.delete(other);
      else [bytes, files] = [bytes - size, files - 1];
    }
  }
}

function entryOf(walker: Walker, source?: CachingSource): Entry {
  return { walker, source, bytes: bytesIn(walker), users: 0 };
}
