// The models of a served folder and their verdicts.
import { basename } from 'node:path';
import { causeOf } from '../../formats/problems.js';
import { hasModelName } from '../../formats/model-names.js';
import type { Plan } from '../../options/plan.js';
import type { MotionSettings } from '../../options/table.js';
import type { ListedModel, ListingUpdate, Omission } from '../../review/listing.js';
import { findFiles } from '../find-models.js';
import { findPassedOver } from '../passed-over.js';
import { Judges, pathWithin, skippedBySettings } from '../review-models.js';
import type { ReviewResult } from '../review-thread.js';
import { Planner } from '../settings-file/planner.js';
import { locate, stampOf, type Stamps } from './folder.js';

/** The next scan of the folder waits this many times as long as the last took, so that a big one costs little. */
const REST_FACTOR = 4;
/** Bytes of models that are held for the page. Any other is read again when it is asked for. */
const MOST_HELD = 256 * 2 ** 20;

interface Entry {
  listed: ListedModel;
  /** When `listed` last changed. */
  revision: number;
  /** What it is to be judged with, and its files as they were then. */
  plan: Plan;
  stamps: Stamps;
}

/**
 * It compares files with how they last were whenever it is asked, because change notifications miss saves on
 * network disks and in containers.
 */
export class Catalog {
  /** The path of the model to judge before the others. */
  urgent = '';
  /** It starts from the clock, so that to a page left open through a restart, everything is new. */
  private revision = Date.now();
  private readonly entries = new Map<string, Entry>();
  private readonly unjudged = new Set<Entry>();
  private readonly held = new Map<string, Uint8Array>();
  private heldBytes = 0;
  private readonly judges = new Judges();
  private judging = 0;
  private remarks: Pick<ListingUpdate, 'omissions' | 'problems'> = { omissions: [], problems: [] };
  private passedOver = { names: '', omissions: [] as Omission[] };
  private restUntil = 0;

  constructor(
    private readonly root: string,
    private readonly flags: MotionSettings,
  ) {}

  /** Lists the models. It rejects if a settings file is broken, which later on is only a notice on the page. */
  async open(): Promise<void> {
    this.remarks = await this.scan();
  }

  /** Starts on those that have no verdict yet, on every core. */
  judgeAll(): void {
    while (this.judging < this.judges.size && this.unjudged.size > 0) void this.work();
  }

  /** Undefined when nothing has changed since that revision. */
  since(known: number): ListingUpdate | undefined {
    const { revision, entries } = this;
    if (known === revision) return undefined;
    const models = [...entries.values()].flatMap((entry) =>
      entry.revision > known || known > revision ? [entry.listed] : [],
    );
    return { title: basename(this.root), revision, paths: [...entries.keys()], models, ...this.remarks };
  }

  /** A file of a listed version. Nothing else of the folder is ever given out. */
  async read(fileId: string): Promise<Uint8Array | undefined> {
    if (this.held.has(fileId)) return this.held.get(fileId);
    const { listed } =
      [...this.entries.values()].find(({ listed: { judgement } }) =>
        Object.values(judgement?.version.files ?? {}).includes(fileId),
      ) ?? {};
    return listed && (await this.judge(listed)).files.get(fileId)?.bytes;
  }

  /** Notes new, saved and deleted files, and has them judged. */
  async refresh(): Promise<void> {
    const began = performance.now();
    if (began < this.restUntil) return;
    this.restUntil = Infinity;
    // While a settings file is broken, or the folder changes under the search, the list stays as it is.
    const remarks = await this.scan().catch((error) => ({
      ...this.remarks,
      problems: [`${causeOf(error)}.`],
    }));
    if (JSON.stringify(remarks) !== JSON.stringify(this.remarks)) this.revision++;
    this.remarks = remarks;
    this.restUntil = performance.now() + REST_FACTOR * (performance.now() - began);
    this.judgeAll();
  }

  private async scan(): Promise<Catalog['remarks']> {
    const { root, entries } = this;
    const files = (await findFiles(root)) ?? [];
    const planner = new Planner(this.flags);
    const plans = new Map<string, Plan | undefined>();
    for (const file of files.filter(hasModelName)) {
      const path = pathWithin(root, file);
      if (!(await locate(root, path))) continue;
      plans.set(path, await planner.planFor(file));
      planner.noteClips(file, entries.get(path)?.listed.judgement?.report.clipNames);
    }
    for (const [path, entry] of entries) {
      if (plans.get(path)) continue;
      entries.delete(path);
      this.unjudged.delete(entry);
      this.revision++;
    }
    // The models of a pack share many files.
    const stamps = new Map<string, Promise<string>>();
    for (const [path, plan] of plans) if (plan) await this.compare(path, plan, stamps);

    const skipped = [...plans.keys()].filter((path) => !plans.get(path));
    const linked = files.filter((file) => hasModelName(file) && !plans.has(pathWithin(root, file)));
    if (files.join() !== this.passedOver.names)
      this.passedOver = { names: files.join(), omissions: await passedOverIn(root, linked) };
    return {
      omissions: [...skippedBySettings(skipped), ...this.passedOver.omissions],
      problems: planner.unmatched([root]),
    };
  }

  private async compare(path: string, plan: Plan, stamps: Map<string, Promise<string>>): Promise<void> {
    const old = this.entries.get(path);
    const now: Stamps = new Map();
    for (const file of old?.stamps.keys() ?? [path]) {
      if (!stamps.has(file)) stamps.set(file, stampOf(this.root, file));
      now.set(file, await stamps.get(file)!);
    }
    if (old && JSON.stringify([old.plan, ...old.stamps]) === JSON.stringify([plan, ...now])) return;
    const entry = { listed: { path, plan }, revision: ++this.revision, ...old, plan, stamps: now };
    this.unjudged.delete(old!);
    this.unjudged.add(entry);
    this.entries.set(path, entry);
  }

  /** One of as many loops as there are cores. */
  private async work(): Promise<void> {
    this.judging++;
    for (let entry = this.next(); entry; entry = this.next()) {
      const { path } = entry.listed;
      const { judgement, stamps } = await this.judge({ path, plan: entry.plan });
      // A stamp from before stays, so that a save in between is still noticed.
      entry.stamps = new Map([...stamps, ...entry.stamps]);
      entry.listed = { path, plan: entry.plan, judgement };
      entry.revision = ++this.revision;
    }
    this.judging--;
  }

  private next(): Entry | undefined {
    const [first] = this.unjudged;
    return [this.entries.get(this.urgent), first].find((entry) => this.unjudged.delete(entry!));
  }

  private async judge({ path, plan }: ListedModel): Promise<ReviewResult> {
    const result = await this.judges.run({ path, plan, from: this.root });
    for (const [id, { bytes }] of result.files) {
      if (!this.held.delete(id)) this.heldBytes += bytes.length;
      this.held.set(id, bytes);
    }
    for (const [id, bytes] of this.held) {
      if (this.heldBytes <= MOST_HELD) break;
      this.held.delete(id);
      this.heldBytes -= bytes.length;
    }
    return result;
  }
}

/** What is hidden, or is reached by a link that leads out, is counted but not named. */
async function passedOverIn(root: string, linked: string[]): Promise<Omission[]> {
  const omissions: Omission[] = [];
  let unnamed = linked.length;
  for (const { message, files } of await findPassedOver([root])) {
    const paths = files.map((file) => pathWithin(root, file));
    const places = await Promise.all(paths.map((path) => locate(root, path)));
    const named = paths.filter((_, index) => places[index]);
    unnamed += paths.length - named.length;
    if (named.length > 0) omissions.push({ message, files: named });
  }
  const message = 'Hidden files, and links that lead out of the folder, are not served.';
  return unnamed > 0 ? [...omissions, { message, files: [], unnamed }] : omissions;
}
