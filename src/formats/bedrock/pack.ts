// The files around a model: listed where that can be done, and otherwise guessed.
import type { Fields } from '../bbmodel/fields.js';
import { climbOf } from '../bundle/paths.js';
import { isRecord, parseJson } from '../json.js';
import { quote, whyLeftOut } from '../problems.js';
import { readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';
import { decodeText } from '../text.js';
import { layoutOf, nameOf, PACK_FOLDERS, stemOf, type PackLayout } from './layout.js';

/** A folder of a pack that holds JSON. */
export type PackFolder = 'models' | 'entity' | 'animations' | 'animation_controllers' | 'render_controllers';

export interface PackFile {
  path: string;
  json: Fields;
}

/** Files of one kind that are looked into, the likeliest first. */
const MOST_EXAMINED = 2000;
/** Names that are tried for one kind where there is no listing. */
const MOST_GUESSES = 3;
/** Of all that is looked into. The game's own pack has 3 MiB of these files. */
const MOST_BYTES = 64 * 2 ** 20;
const ENDINGS: Record<PackFolder, string> = {
  models: 'geo',
  entity: 'entity',
  animations: 'animation',
  animation_controllers: 'animation_controllers',
  render_controllers: 'render_controllers',
};
/** Folders of a pack or a mod whose JSON is never a model's. */
const OTHER_FOLDER =
  /(^|\/)(data|lang|blockstates|recipes?|loot_tables?|entities|items|blocks|particles|ui|sounds)\//i;

export class Pack {
  /** The model's file name, without its endings. */
  readonly name: string;
  readonly layout: PackLayout;
  /** Each file that could not be read, and why. */
  readonly faults: string[] = [];
  private readonly asked = new Map<string, Promise<Uint8Array | undefined>>();
  private readonly used = new Set<string>();
  private bytes = 0;

  constructor(
    private readonly source: FileSource,
    /** From the model's folder. Undefined where there is no listing. */
    readonly files: string[] | undefined,
  ) {
    const path = source.path ?? source.name;
    this.name = nameOf(path);
    this.layout = layoutOf(path);
  }

  /** What was read and not used. */
  get unrelated(): string[] {
    return [...this.asked.keys()].filter((path) => !this.used.has(path));
  }

  use(path: string): void {
    this.used.add(path);
  }

  read(path: string): Promise<Uint8Array | undefined> {
    if (!this.asked.has(path)) {
      const reading = readSidecar(this.source, path).catch((error: unknown) => this.fail(path, error));
      this.asked.set(path, reading);
    }
    return this.asked.get(path)!;
  }

  fail(path: string, error: unknown): undefined {
    this.faults.push(`${quote(path)} (${whyLeftOut(error)})`);
  }

  /** The files that may be of a kind: those with one of `names` first, then the nearest. */
  candidates(kind: PackFolder, names: string[]): string[] {
    if (!this.files) return this.guesses(kind, names);
    const stems = names.map((name) => name.toLowerCase());
    const rankOf = (path: string): number => {
      const named = stems.indexOf(stemOf(path));
      return (named < 0 ? stems.length : named) * 100 + climbOf(path);
    };
    return this.files
      .filter((path) => mayBe(kind, path))
      .map((path) => ({ path, rank: rankOf(path) }))
      .sort((a, b) => a.rank - b.rank || (a.path < b.path ? -1 : 1))
      .slice(0, MOST_EXAMINED)
      .map(({ path }) => path);
  }

  /** Those of `paths` whose text `mentions` what is sought, which spares parsing the rest. */
  async *search(paths: string[], mentions: (text: string) => boolean): AsyncGenerator<PackFile> {
    for (const path of paths) {
      const isNew = !this.asked.has(path);
      if (isNew && this.bytes > MOST_BYTES) {
        this.fail(path, `${MOST_BYTES / 2 ** 20} MiB of the pack had been searched before it`);
        return;
      }
      const bytes = await this.read(path);
      if (isNew) this.bytes += bytes?.length ?? 0;
      if (isNew && bytes?.length === 0) this.fail(path, 'it is empty');
      if (!bytes?.length || !mentions(decodeText(bytes).toLowerCase())) continue;
      const json = this.parse(path, bytes);
      if (isRecord(json)) yield { path, json };
    }
  }

  private parse(path: string, bytes: Uint8Array): unknown {
    try {
      return parseJson(bytes, true);
    } catch (error) {
      return this.fail(path, error);
    }
  }

  private guesses(kind: PackFolder, names: string[]): string[] {
    const { roots, within, isMod } = this.layout;
    if (isMod && kind !== 'animations') return [];
    const inPack = kind === 'animations' ? [`${kind}/`, `${kind}/${within}`] : [`${kind}/`];
    const folders =
      roots.length === 0 || kind === 'models' ? [''] : inPack.map((folder) => roots[0] + folder);
    const safe = [...new Set(names)].filter((name) => /^[^./\\:][^/\\:]*$/.test(name)).slice(0, MOST_GUESSES);
    // A folder that is merely called `models` holds its files side by side.
    const tried = safe.flatMap((name, index) =>
      [...(isMod ? folders.toReversed() : folders.slice(0, 1)), ...(index === 0 ? [''] : [])].map(
        (folder) => `${folder}${name}.${ENDINGS[kind]}.json`,
      ),
    );
    return [...new Set(tried)];
  }
}

/** By its ending, or else by its folder. A plain `.json` outside a pack's folders may be anything. */
function mayBe(kind: PackFolder, path: string): boolean {
  if (!/\.json$/i.test(path)) return false;
  const lower = path.toLowerCase();
  const byEnding = Object.entries(ENDINGS).find(([, ending]) => lower.endsWith(`.${ending}.json`))?.[0];
  const byFolder = lower.split('/').find((folder) => PACK_FOLDERS.has(folder));
  return (byEnding ?? byFolder ?? (OTHER_FOLDER.test(path) ? '' : kind)) === kind;
}
