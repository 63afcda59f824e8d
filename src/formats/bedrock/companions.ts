// Finds a model's animations and controllers: by the entity's identifiers, by name, or by the bones that they move.
import type { Fields } from '../bbmodel/fields.js';
import { quote } from '../problems.js';
import { fieldsOf, type Entity } from './entity.js';
import { stemOf } from './layout.js';
import type { PackFolder, Pack, PackFile } from './pack.js';

/** By identifier in lower case, an animation or a controller as its file has it. */
export type Definitions = Map<string, { name: string; fields: unknown }>;

/** Of the bones that a file moves, the share that a model must have for it to be taken with no name to go by. */
const LEAST_FIT = 0.8;

export function definitionsIn(json: Fields, kind: PackFolder): Definitions {
  return new Map(
    Object.entries(fieldsOf(json[kind])).map(([name, fields]) => [name.toLowerCase(), { name, fields }]),
  );
}

/** Those of `ids` that the pack defines. The file of `animation.cow.walk` is usually called `cow`. */
export async function findDefinitions(pack: Pack, kind: PackFolder, ids: string[]): Promise<Definitions> {
  const found: Definitions = new Map();
  const missing = new Set(ids);
  if (missing.size === 0) return found;
  const names = ids.map((id) => id.replace(/^(controller\.)?\w+\./, '').split('.')[0]);
  const mentions = (text: string): boolean =>
    (text.match(/"[^"\s]{1,200}"(?=\s*:)/g) ?? []).some((key) => missing.has(key.slice(1, -1)));
  for await (const { path, json } of pack.search(pack.candidates(kind, [pack.name, ...names]), mentions)) {
    for (const [id, definition] of definitionsIn(json, kind)) {
      if (!missing.delete(id)) continue;
      found.set(id, definition);
      pack.use(path);
    }
    if (missing.size === 0) break;
  }
  return found;
}

/** `bones` are the model's, in lower case. */
export async function findAnimations(
  pack: Pack,
  entity: Entity | undefined,
  bones: Set<string>,
  warnings: string[],
): Promise<Definitions> {
  const ids = [...(entity?.animations.values() ?? [])].filter((id) => !isController(id));
  const named = await findDefinitions(pack, 'animations', ids);
  const own =
    (await fileNamedAlike(pack, bones)) ??
    (ids.length > 0 ? undefined : await fileThatFits(pack, bones, warnings));
  if (!own) return named;
  pack.use(own.path);
  return new Map([...definitionsIn(own.json, 'animations'), ...named]);
}

export function isController(id: string): boolean {
  return id.startsWith('controller.');
}

async function fileNamedAlike(pack: Pack, bones: Set<string>): Promise<PackFile | undefined> {
  const paths = pack
    .candidates('animations', [pack.name])
    .filter((path) => stemOf(path) === pack.name.toLowerCase());
  let best: PackFile | undefined;
  // A mod may have an item and a creature of one name.
  for await (const file of pack.search(paths, (text) => !text.includes('"minecraft:geometry"'))) {
    if (definitionsIn(file.json, 'animations').size === 0) continue;
    if (!best || fitOf(file, bones).shared > fitOf(best, bones).shared) best = file;
    if (!pack.files) break;
  }
  return best;
}

async function fileThatFits(
  pack: Pack,
  bones: Set<string>,
  warnings: string[],
): Promise<PackFile | undefined> {
  if (!pack.files) return undefined;
  const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const words = wordsOf(pack.name);
  let best: { file: PackFile; score: number } | undefined;
  for await (const file of pack.search(pack.candidates('animations', []), (text) =>
    text.includes('"bones"'),
  )) {
    const { shared, moved } = fitOf(file, bones);
    const isAlike = wordsOf(stemOf(file.path)).some((word) =>
      words.some((own) => own.includes(word) || word.includes(own)),
    );
    // Most creatures have a body and a head, so a file of another name must move much of this one.
    const fits = isAlike
      ? shared > moved / 2
      : shared >= LEAST_FIT * moved && shared >= Math.max(2, bones.size / 3);
    const score = Number(isAlike) + shared / (moved + bones.size - shared);
    if (fits && score > (best?.score ?? 0)) best = { file, score };
  }
  if (best)
    warnings.push(`The animations are a guess, by the bones that they move: ${quote(best.file.path)}.`);
  return best?.file;
}

/** How many bones the file moves, and how many of those the model has. */
function fitOf({ json }: PackFile, bones: Set<string>): { moved: number; shared: number } {
  const moved = new Set(
    Object.values(fieldsOf(json.animations))
      .flatMap((animation) => Object.keys(fieldsOf(fieldsOf(animation).bones)))
      .map((name) => name.toLowerCase()),
  );
  return { moved: moved.size, shared: [...moved].filter((name) => bones.has(name)).length };
}
