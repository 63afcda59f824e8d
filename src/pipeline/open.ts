import type { RetargetReport } from '../analysis/report.js';
import type { AnatomyHints } from '../anatomy/anatomy.js';
import { findUprighting } from '../anatomy/bearing.js';
import { isTake } from '../anatomy/capture/take.js';
import { findAnatomy } from '../anatomy/find-anatomy.js';
import { rotatedRig } from '../anatomy/rotated.js';
import { characterFrom, createCharacter, type Character } from '../character/character.js';
import { evenFrameRate } from '../clip/frame-rate.js';
import { withGuessedSoles } from '../character/guessed-soles.js';
import { readRig } from '../formats/read.js';
import type { FileSource, ReadResult } from '../formats/source.js';
import type { Quat } from '../math/core.js';
import { WalkerError } from '../rig/errors.js';
import type { Rig } from '../rig/rig.js';
import { loadWalker } from '../walkers/index.js';
import { bakedHints } from './as-baked.js';
import { withCombinedClips } from './combine-clips.js';
import { memoize } from '../rig/memo.js';

const BUILTIN = /^builtin:/i;
const Z_UP_NOTE =
  'The model is stored with z up, so it is stood up to be shown and judged. A game will show it lying down, as glTF has y up.';

/** An opened file or built-in. */
export interface Walker extends ReadResult {
  /** What reports call it. */
  source: string;
  /** For a file with z up: the turn from its own axes to those of `rig`. */
  uprighting?: Quat;
  /** With borrowed clips: the walker without them, whose clips are those of its file. */
  own?: Walker;
  /** How they were paired with this rig. */
  retarget?: RetargetReport;
  /** Opens another model that a setting names, the way that this one was opened. */
  openOther?(reference: string): Promise<Walker>;
}

export function isBuiltin(src: string): boolean {
  return BUILTIN.test(src);
}

export async function openFile(file: FileSource, source = file.name): Promise<Walker> {
  const read = withTakesMarked({ ...(await readRig(file)), source });
  if (read.rig.conventions.lacksRestPose)
    return { ...read, rig: (await import('./stand-capture.js')).standCapture(read.rig) };
  const walker = withCombinedClips(read);
  const uprighting = findUprighting(walker.rig);
  if (!uprighting) return walker;
  const warnings = [Z_UP_NOTE, ...read.warnings];
  return withCombinedClips({ ...read, rig: rotatedRig(read.rig, uprighting), uprighting, warnings });
}

function withTakesMarked(read: Walker): Walker {
  const { rig, converted } = read;
  if (!rig.conventions.mayHaveTakes) return read;
  const clips = rig.clips.map((clip) =>
    !clip.isCapture && isTake(rig, clip) ? { ...clip, isCapture: true } : clip,
  );
  if (clips.every((clip, at) => clip === rig.clips[at])) return read;
  if (!converted || rig.meshes.length > 0) return { ...read, rig: { ...rig, clips } };
  // With no skin there is no bind pose, and the nodes hold some frame of the take.
  const conventions = { ...rig.conventions, lacksRestPose: true };
  return { ...read, rig: { ...rig, clips, conventions }, converted: undefined, materials: undefined };
}

/** A built-in's clips are baked as it opens, which is smaller than shipping their keys and never stale. */
export async function openBuiltin(src: string): Promise<Walker> {
  const [{ rig, walks }, { generateGait }] = await Promise.all([
    loadWalker(src.replace(BUILTIN, '').toLowerCase()),
    import('../gait/generate.js'),
  ]);
  const character = createCharacter(rig);
  const clips = walks.map(({ name, ...settings }) => {
    const { clip } = generateGait(character, { ...settings, profile: 'machine' });
    return { ...clip, name, fps: evenFrameRate(clip.duration) };
  });
  return { rig: { ...rig, clips }, warnings: [], source: src };
}

export async function openOther(walker: Walker, reference: string): Promise<Walker> {
  if (!walker.openOther) throw new WalkerError('not-found', `${reference} cannot be fetched from here.`);
  return walker.openOther(reference);
}

/** Elements that share a rig may each give it their own hints. */
const MOST_CHARACTERS = 8;

const charactersOf = memoize<Rig, [], Map<string, Character>>(() => new Map());

/** The same hints give the same object, which later steps use as the key of their own caches. */
export function characterOf(walker: Walker, { legs, body, forward }: AnatomyHints): Character {
  const baked = bakedHints(walker.rig);
  const hints = {
    legs: legs?.length ? legs : (baked.legs ?? walker.legs),
    body: body ?? baked.body,
    forward: forward ?? baked.forward ?? walker.forward,
  };
  const key = JSON.stringify(hints);
  const known = charactersOf(walker.rig);
  if (!known.has(key)) {
    // Clips that were made for this anatomy are no evidence of it.
    const character =
      walker.retarget?.by === 'anatomy'
        ? { ...characterOf(walker.own!, { legs, body, forward }), rig: walker.rig }
        : (baked.isSkeleton ? fromBones : createCharacter)(walker.rig, hints);
    known.set(key, baked.hasStandIn ? withGuessedSoles(character) : character);
  }
  if (known.size > MOST_CHARACTERS) known.delete(known.keys().next().value!);
  return known.get(key)!;
}

/** A skeleton that was baked with its stand-in is found as it was before. One that has been skinned since is not. */
function fromBones(rig: Rig, hints: AnatomyHints): Character {
  if (rig.meshes.some(({ binding }) => typeof binding !== 'number')) return createCharacter(rig, hints);
  return characterFrom(rig, findAnatomy({ ...rig, meshes: [], bindings: [] }, hints));
}
