// Mends the walks of a model, and writes them all into its file.
import { newestBake } from '../analysis/choose-clip.js';
import { whyNoWalk } from '../analysis/reasons.js';
import type { ClipReport } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { bakeRecordOf } from '../formats/bake-record.js';
import { quote, warnOf } from '../formats/problems.js';
import { withTakes, type BakedFile, type Take } from '../formats/write/take.js';
import { settingsFor, type ClipRule, type Plan } from '../options/plan.js';
import type { MotionSettings } from '../options/table.js';
import type { Clip } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { uniqueNames } from '../rig/names.js';
import type { Place } from './bake/name.js';
import { checkBakeOptions, type BakeContext, type BakeOptions } from './bake/options.js';
import { planTake, unpadded, type BakePlan } from './bake/plan.js';
import { qualifierFor } from './bake/qualify.js';
import { checkFormat } from './bake/request.js';
import { warningsOf, writeTakes } from './bake/write.js';
import { chooseMotion, clipMotion, defaultClip, withRepairs } from './motion.js';
import { characterOf, type Walker } from './open.js';
import { plannedWalks, settingsOfChosen } from './planned.js';
import type { SelectedClip } from './selected-clip.js';
import { partOf, partsOf, type ClipPart } from './walks.js';

export interface Fixed {
  /** The file of that format, then those that belong beside a `rig.json`. */
  files: BakedFile[];
  /** The verdict on each walk as it was written. Its `fix` says what was done. */
  clips: ClipReport[];
  /** What was added, renamed, embedded or left out, one plain sentence each. */
  notes: string[];
}

/** The walker's own file, with every walk mended, or the one that `given` names. `rules` vary them by clip. */
export async function fixWalker(
  walker: Walker,
  given: MotionSettings,
  { format, scale }: Pick<BakeOptions, 'format' | 'scale'>,
  context: BakeContext = {},
  rules: ClipRule[] = [],
): Promise<Fixed> {
  const common = { ...given, fix: given.fix?.length ? given.fix : ['all'] };
  const byClip: Plan = { settings: common, clips: rules };
  const options = { ...checkBakeOptions({ format, scale }), ...context };
  checkFormat(walker, common, options);
  const character = characterOf(walker, common);
  const { parts, skipped } = await chooseWalks(character, byClip);
  if (parts.length === 0 && skipped.length > 0)
    throw new WalkerError(
      'unknown-clip',
      `The settings skip every walk of ${walker.source}. Name one in \`clip\`.`,
    );
  if (parts.length === 0) {
    const code = character.legs.length > 0 ? 'unknown-clip' : 'no-legs';
    // `fix` takes no gait.
    const reason = whyNoWalk(character).replace('Set `gait` to `walk`', 'Use bake');
    throw new WalkerError(code, `${walker.source} has no walk to mend. ${reason}`);
  }
  const notes = warningsOf(walker);
  warnOf(notes, 'Walks that the settings skip are left as they were', skipped.map(quote));
  const settingsOf = ({ whole }: ClipPart): MotionSettings => settingsFor(byClip, whole.name);
  if (
    common.speed !== undefined &&
    parts.length > 1 &&
    parts.every((part) => settingsOf(part).speed === common.speed)
  )
    notes.push(`All ${parts.length} walks are given the one speed. Name a clip to give it its own.`);

  const file = { ...walker, rig: (walker.own ?? walker).rig };
  const qualify = await qualifierFor(file, format);
  const plans: BakePlan[] = [];
  for (const part of parts) {
    context.onProgress?.('Mending', plans.length / parts.length);
    const settings = settingsOf(part);
    checkFormat(walker, settings, options);
    const mended = await withRepairs(character, clipMotion(part, settings), settings);
    // A walk that only stops in mid-stride is no timeline.
    const motion = settings.clipRange
      ? mended
      : unpadded({ ...mended, isFound: mended.isFound && !mended.padding });
    const { keepAs, ...place } = placeOf(character, file, part, motion, settings);
    const plan = planTake(file, character, motion, settings, options, notes, {
      ...place,
      name: qualify(place.name, true),
    });
    if (keepAs) notes.push(`All of ${quote(place.name)} is kept as ${quote(keepAs)}.`);
    // Only a bake moves a clip to the front.
    const order = file.rig.clips[place.replaces ?? -1]?.bakeOrder;
    plans.push({ ...plan, take: { ...plan.take, order, keepAs } });
  }

  const shown = await chooseMotion(character, {});
  const isShown = (part: ClipPart): boolean =>
    part.isFound && !settingsOf(part).clipRange ? part.clip === shown.clip : part.whole === shown.whole;
  const first = plans[parts.findIndex(isShown)];
  if (first) first.take.order = orderToOpen(character, file, plans, first.take);
  const { files, reports } = await writeTakes({ file, character, plans, options, notes });
  return { files, clips: reports, notes: [...new Set(notes)] };
}

async function chooseWalks(
  character: Character,
  plan: Plan,
): Promise<{ parts: ClipPart[]; skipped: string[] }> {
  const { settings } = plan;
  if (settings.clip === undefined && !(settings.clipRange && defaultClip(character))) {
    const { parts, skipped } = plannedWalks(character, {
      ...plan,
      settings: { ...settings, clipRange: undefined },
    });
    return { parts: withoutRecuts(character, parts).filter(({ clip }) => clip.tracks.length > 0), skipped };
  }
  const { clip, clipRange } = await settingsOfChosen(character, plan);
  const named = (await chooseMotion(character, { clip, clipRange })) as ClipPart;
  const found = clipRange ? [] : partsOf(character, named.whole);
  return { parts: found.length > 0 ? withoutRecuts(character, found) : [named], skipped: [] };
}

/** A walk that an earlier fix has cut from its timeline is mended where it is now. */
function withoutRecuts(character: Character, parts: ClipPart[]): ClipPart[] {
  return parts.flatMap((part) => {
    const name = part.isFound && cycleName(character, part);
    const earlier = character.rig.clips.find((clip) => clip.name === name);
    if (!earlier) return [part];
    return parts.some(({ whole }) => whole === earlier) ? [] : [partOf(character, earlier)];
  });
}

/** For a walk on a timeline. It is the same on every run, and never the name of one of the author's clips. */
function cycleName(character: Character, { whole, clip }: ClipPart): string {
  const place = partsOf(character, whole).findIndex((part) => part.clip === clip);
  const authored = character.rig.clips.filter(({ extras }) => !bakeRecordOf(extras));
  return freeName(authored, `${whole.name}_cycle${place > 0 ? `_${place + 1}` : ''}`);
}

function freeName(clips: Clip[], wanted: string): string {
  return uniqueNames([...clips.map(({ name }) => name), wanted]).at(-1)!;
}

/** No action is lost: a timeline stays beside the walks found on it, and beside the range that was picked. */
function placeOf(
  character: Character,
  { rig }: Walker,
  part: ClipPart,
  motion: SelectedClip,
  { clipRange }: MotionSettings,
): Place & Pick<Take, 'keepAs'> {
  const { name } = part.whole;
  const place = rig.clips.indexOf(part.whole);
  if (motion.range && !clipRange) return { name: cycleName(character, part) };
  if (place < 0) return { name };
  return { name, replaces: place, keepAs: clipRange && part.range && freeName(rig.clips, `${name}_whole`) };
}

/** The order that `first` needs for the file to open on it still. Mending can make another walk look likelier. */
function orderToOpen(
  character: Character,
  { rig }: Walker,
  plans: BakePlan[],
  first: Take,
): number | undefined {
  const clips = withTakes(
    rig.clips,
    plans.map(({ take }) => take),
    ({ clip, order }) => ({ ...clip, bakeOrder: order }),
    (clip, name) => ({ ...clip, name }),
  );
  const opening = defaultClip({ ...character, rig: { ...rig, clips } });
  return opening?.name === first.clip.name ? first.order : 1 + (newestBake(clips)?.bakeOrder ?? 0);
}
