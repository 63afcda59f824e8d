// Picks the model to open among the files of a zip or a folder.
import { HEADER_BYTES, JSON_START } from '../glb/container.js';
import { FOREIGN_NAME } from '../foreign.js';
import { archiveOf, findBinaryFormat, jsonFormatOf, MODEL_NAME, RIG_NAME } from '../identify.js';
import { isRecord, parseJson } from '../json.js';
import { checkLimit } from '../limits.js';
import type { BundleEntry } from '../source.js';
import { isJsonLike, isJsonObject, OPENING_BYTES } from '../text.js';

export const NEVER_A_MODEL =
  /\.(png|jpe?g|webp|avif|gif|ktx2|tga|psd|bin|md|html?|pdf|wav|ogg|mp[34]|class|(actions|animation|entity|\w+_controllers)\.json)$/i;
/** A pack's models may be plain `.json`, and its creatures go before its blocks and items. */
const ENTITY_MODEL = /(^|\/)(models|geo)\/entity\/.*\.json$/i;
/** Files looked into, likeliest first. A project folder can hold thousands. */
const MOST_EXAMINED = 100;

/** Higher is likelier to be the model that was meant. A foreign one is chosen so that the error says how to convert it. */
const RANK = { none: 0, foreign: 1, unreadable: 2, packed: 3, model: 4, rig: 20 };
/** Added to a model's rank for what it holds. */
const BONUS = { meshes: 4, clips: 2, skins: 1 };

/** The models among `entries`, the likeliest first. Those that were not looked into are known by name. */
export async function rankModels(entries: readonly BundleEntry[]): Promise<BundleEntry[]> {
  const candidates = entries
    .filter(({ path }) => !NEVER_A_MODEL.test(path))
    .map((entry) => ({
      entry,
      priority: priorityOf(entry.path),
      depth: entry.path.split('/').length,
      rank: 0,
    }))
    .sort((a, b) => a.priority - b.priority || a.depth - b.depth || (a.entry.path < b.entry.path ? -1 : 1));
  let hasRig = false;
  for (const [index, candidate] of candidates.entries()) {
    const { entry } = candidate;
    const isExamined: boolean = !hasRig && index < MOST_EXAMINED;
    const byContent: number | undefined = isExamined
      ? await rankOfContent(entry).catch(() => undefined)
      : undefined;
    candidate.rank = byContent ?? rankOfName(entry.path);
    hasRig ||= candidate.rank === RANK.rig;
  }
  return candidates
    .filter(({ rank }) => rank > RANK.none)
    .sort((a, b) => b.rank - a.rank)
    .map(({ entry }) => entry);
}

/** All of a file, unless its opening is enough to refuse it by: unpacking the largest takes seconds. */
export async function readModel(entry: BundleEntry): Promise<Uint8Array> {
  checkLimit('bytes', entry.size ?? 0);
  const opening = await entry.read(OPENING_BYTES);
  if (isJsonLike(opening)) checkLimit('bytes of JSON', entry.size ?? 0);
  else if (!findBinaryFormat(opening) && !archiveOf(opening)) return opening;
  return opening.length === OPENING_BYTES ? entry.read() : opening;
}

/** Whatever may be a `rig.json` goes before the files that may be its parts. */
function priorityOf(path: string): number {
  const priority = [RIG_NAME, ENTITY_MODEL, /^([^/]*\/)?[^/]*\.json$/i, MODEL_NAME, FOREIGN_NAME].findIndex(
    (name) => name.test(path),
  );
  return priority < 0 ? 5 : priority;
}

/** A broken `rig.json` still wins: its error says more than one of its parts, shown alone, would. */
function rankOfName(path: string): number {
  if (RIG_NAME.test(path)) return RANK.rig;
  if (MODEL_NAME.test(path)) return RANK.unreadable;
  return FOREIGN_NAME.test(path) ? RANK.foreign : RANK.none;
}

async function rankOfContent(entry: BundleEntry): Promise<number | undefined> {
  const opening = await entry.read(OPENING_BYTES);
  const format = findBinaryFormat(opening);
  if (format?.id === 'glb') {
    const end = JSON_START + new DataView(opening.buffer, opening.byteOffset).getUint32(HEADER_BYTES, true);
    return rankOfJson(parseJson((await entry.read(end)).subarray(JSON_START, end)));
  }
  if (format?.id === 'bvh') return RANK.model;
  // Beside a glTF it is that one's source. Of several, the largest is the one with the skin.
  if (format?.id === 'fbx') return RANK.model + BONUS.meshes - 1 / (2 + Math.log1p(entry.size ?? 0));
  if (format) return RANK.model + BONUS.meshes;
  // Office documents and Krita's pictures are zips too, so here the name must agree.
  if (archiveOf(opening))
    return MODEL_NAME.test(entry.path) || /\.jar$/i.test(entry.path) ? RANK.packed : undefined;
  return isJsonObject(opening) ? rankOfJson(parseJson(await readModel(entry))) : undefined;
}

function rankOfJson(json: unknown): number {
  const format = isRecord(json) && jsonFormatOf(json);
  if (!format) return RANK.none;
  if (format === 'rig-json') return 'joints' in json ? RANK.rig : RANK.unreadable;
  // Its clips are in other files, so a name is all that tells a creature from a chest.
  if (format === 'bedrock')
    return (
      RANK.model +
      BONUS.meshes +
      (/"name":"[^"]*(leg|foot|thigh)/i.test(JSON.stringify(json)) ? BONUS.skins : 0)
    );
  const bonusFor = (list: unknown, bonus: number): number =>
    Array.isArray(list) && list.length > 0 ? bonus : 0;
  return (
    RANK.model +
    bonusFor(json.meshes ?? json.elements, BONUS.meshes) +
    bonusFor(json.animations, BONUS.clips) +
    bonusFor(json.skins, BONUS.skins)
  );
}
