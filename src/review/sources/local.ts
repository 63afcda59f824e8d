// Models that exist only in this browser: a page's samples, and those that the viewer adds.
import { gatherFiles } from '../../element/dropped.js';
import type { LocalFile } from '../../workers/local-file.js';
import { Remote } from '../../workers/remote.js';
import type { Judgement, ListedModel, Omission, Source, Version } from '../listing.js';
import { readStoredReviews } from '../review-file.js';
import type { Store } from '../store.js';
import type { LocalApi } from './local-thread.js';

const TITLE = 'Demo';
const RELEASED_KEY = 'walker-preview-reviews';
const NO_PLAN = { settings: {} };

export interface Sample {
  name: string;
  /** Oldest first. The first of a version's files is the model. */
  versions: { id: string; files(): Promise<LocalFile[]> }[];
}

export class LocalSource implements Source {
  readonly advice =
    'Add or drop your own. They stay in this browser, and the same path again is a new version.';
  private readonly worker = new Remote<LocalApi>(
    new Worker(new URL('local-thread.js', import.meta.url), { type: 'module' }),
    false,
  );
  private readonly samples = new Map<string, ListedModel>();
  /** The viewer's own that cannot be read. There is nothing of them to keep. */
  private readonly refused = new Map<string, ListedModel>();
  /** By version. Verdicts are not stored, since a later release may judge better. */
  private readonly judgements = new Map<string, Judgement | undefined>();
  private readonly blobs = new Map<string, Blob>();
  private omissions: Omission[] = [];
  private publish = (): void => undefined;

  constructor(
    private readonly store: Store,
    private readonly given: Sample[],
  ) {}

  async watch(onListing: Parameters<Source['watch']>[0]): Promise<void> {
    this.publish = () => {
      const own = new Map([...this.refused, ...this.ownModels()].reverse());
      const models = [...this.samples.values(), ...own.values()];
      onListing({ title: TITLE, models, omissions: this.omissions, problems: [] });
    };
    for (const { name } of this.given) this.samples.set(name, { path: name, plan: NO_PLAN });
    this.store.addEventListener('change', this.publish);
    this.publish();
    await this.migrate();
    for (const sample of this.given) await this.judgeSample(sample);
  }

  async read(fileId: string): Promise<Blob> {
    return this.blobs.get(fileId)!;
  }

  async add(given: DataTransfer | File[]): Promise<string | undefined> {
    const files = await gatherFiles(given);
    const { models, foreign } = await this.worker.call(
      'sort',
      files.map(({ path }) => path),
    );
    const message = 'Their formats cannot be read. Export them as glTF 2.0 (.glb).';
    this.omissions = foreign.length > 0 ? [{ message, files: foreign }] : [];
    for (const path of models) await this.addModel(path, files);
    this.publish();
    return models[0];
  }

  private async addModel(path: string, files: LocalFile[]): Promise<void> {
    const { judgement, blobs } = await this.worker.call('judge', { path, files });
    const { version } = judgement;
    this.refused.delete(path);
    if (!version.files.src) return void this.refused.set(path, { path, plan: NO_PLAN, judgement });
    this.judgements.set(version.id, judgement);
    await this.store.keep({ title: TITLE, path, version, at: Date.now(), blobs, isOwn: true });

    // Release 0.1.0 knew a file by its name, size and time.
    const { size, lastModified } = files.find((file) => file.path === path)!.blob as File;
    const name = path.replace(/\/rig\.json$/i, '').replace(/.*\//, '');
    const former = this.store.entries.rows.filter(
      (entry) => entry.version === `${name}/${size}/${lastModified}`,
    );
    await this.store.merge(
      former.map((entry) => ({ ...entry, path, version: version.id, at: entry.at + 1 })),
    );
  }

  /** The newest version at each path. Another tab may have added it. */
  private ownModels(): [string, ListedModel][] {
    const own = this.store.snapshotsOf(TITLE).filter(({ isOwn }) => isOwn);
    return Array.from(new Map(own.map((kept) => [kept.path, kept])), ([path, { version, blobs }]) => {
      if (!this.judgements.has(version.id)) {
        this.judgements.set(version.id, undefined);
        void this.worker
          .call('judge', { path, files: [{ path, blob: blobs[version.files.src!] }] })
          .then(({ judgement }) => {
            this.judgements.set(version.id, { ...judgement, version });
            this.publish();
          });
      }
      return [path, { path, plan: NO_PLAN, judgement: this.judgements.get(version.id) }];
    });
  }

  private async judgeSample({ name, versions }: Sample): Promise<void> {
    const judgements: Judgement[] = [];
    for (const sample of versions) {
      const files = await sample.files();
      const { judgement, blobs } = await this.worker.call('judge', { path: files[0].path, files });
      for (const [id, blob] of Object.entries(blobs)) this.blobs.set(id, blob);
      judgements.push({ ...judgement, version: { ...judgement.version, id: sample.id } });
    }
    const earlier: Version[] = judgements.slice(0, -1).map(({ version }) => version);
    this.samples.set(name, { path: name, plan: NO_PLAN, judgement: judgements.at(-1), earlier });
    this.publish();
  }

  private async migrate(): Promise<void> {
    try {
      const entries = readStoredReviews(JSON.parse(localStorage.getItem(RELEASED_KEY) ?? '{}'));
      await this.store.merge(entries.map((entry) => ({ ...entry, title: TITLE })));
    } catch {
      // That release could not read such a value either.
    }
  }
}
