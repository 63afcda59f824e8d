import { relative, sep } from 'node:path';
import type { FileReport, Verdict } from '../../analysis/report.js';
import { findModels } from '../find-models.js';
import { locate, stampOf } from './folder.js';
import type { Judge } from './judge.js';

/** The next scan of the folder waits this many times as long as the last took, so that a big one costs little. */
const REST_FACTOR = 4;
const WORST_FIRST = ['fail', 'warn', 'unjudged', 'pass'] as const;

export type Status = Verdict | 'unreadable' | 'waiting';

export interface ListedModel {
  /** Within the folder, with forward slashes. */
  path: string;
  /** Changes when the model or one of its files is saved. */
  version: number;
  status: Status;
  /** After a save this is the last version's, until the new one is judged. */
  report?: FileReport;
}

/** What the page polls for. */
export interface Listing {
  folder: string;
  revision: number;
  /** The motion flags, for the element. */
  attributes: [name: string, text: string][];
  models: (ListedModel & { url: string })[];
}

interface Entry {
  listed: ListedModel;
  stamps: Map<string, string>;
  isJudged: boolean;
}

/**
 * The models of a folder and their verdicts. It compares files with how they last were whenever it is
 * asked, because change notifications miss saves on network disks and in containers.
 */
export class Catalog {
  /** Changes with `models`. It starts from the clock, so that a page left open notices a restart. */
  revision = Date.now();
  /** The path of the model to judge before the others. */
  urgent = '';
  private readonly entries = new Map<string, Entry>();
  private looking: Promise<void> | undefined;
  private restUntil = 0;
  private isJudging = false;

  constructor(
    private readonly root: string,
    private readonly judge: Judge,
  ) {}

  get models(): ListedModel[] {
    return Array.from(this.entries.values(), ({ listed }) => listed);
  }

  /** Resolves once new, saved and deleted files are noted. Their verdicts follow. */
  async refresh(): Promise<void> {
    if (performance.now() < this.restUntil) return;
    await (this.looking ??= this.look().finally(() => (this.looking = undefined)));
  }

  private async look(): Promise<void> {
    const began = performance.now();
    // The folder can change under the search, and the next scan will see the result.
    const files = await findModels(this.root).catch(() => null);
    if (files === null) return;
    const paths = new Set<string>();
    for (const file of files ?? []) {
      const path = relative(this.root, file).replaceAll(sep, '/');
      if (await locate(this.root, path)) paths.add(path);
    }
    for (const path of this.entries.keys()) {
      if (!paths.has(path) && this.entries.delete(path)) this.revision++;
    }
    // The models of a pack share many files.
    const stamps = new Map<string, Promise<string>>();
    for (const path of paths) await this.compare(path, stamps);
    this.restUntil = performance.now() + REST_FACTOR * (performance.now() - began);
    void this.judgeAll();
  }

  private async compare(path: string, stamps: Map<string, Promise<string>>): Promise<void> {
    const entry = this.entries.get(path);
    const before = [...(entry?.stamps ?? new Map([[path, '']]))];
    for (const [file] of before) if (!stamps.has(file)) stamps.set(file, stampOf(this.root, file));
    const now = await Promise.all(before.map(([file]) => stamps.get(file)!));
    if (before.every(([, stamp], index) => stamp === now[index])) return;
    this.entries.set(path, {
      listed: { status: 'waiting', ...entry?.listed, path, version: ++this.revision },
      stamps: new Map(before.map(([file], index) => [file, now[index]])),
      isJudged: false,
    });
  }

  private async judgeAll(): Promise<void> {
    if (this.isJudging) return;
    this.isJudging = true;
    for (let entry = this.nextToJudge(); entry; entry = this.nextToJudge()) {
      const { report, stamps } = await this.judge.judge(entry.listed.path);
      Object.assign(entry.listed, { report, status: statusOf(report) });
      // The model's own stamp stays that of its version, so that a save in between still makes a new one.
      for (const [file, stamp] of stamps) if (!entry.stamps.has(file)) entry.stamps.set(file, stamp);
      entry.isJudged = true;
      this.revision++;
    }
    this.isJudging = false;
  }

  private nextToJudge(): Entry | undefined {
    return [this.entries.get(this.urgent), ...this.entries.values()].find(
      (entry) => entry && !entry.isJudged,
    );
  }
}

function statusOf({ error, clips = [] }: FileReport): Status {
  if (error) return 'unreadable';
  return WORST_FIRST.find((worst) => clips.some(({ verdict }) => verdict === worst)) ?? 'unjudged';
}
