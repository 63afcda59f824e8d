// Gives one rig the clips of another: key for key on the same skeleton, and otherwise by anatomy.
import type { RetargetReport } from '../analysis/report.js';
import type { Character } from '../character/character.js';
import { frameRateOf } from '../clip/frame-rate.js';
import { withTracks } from '../clip/keys.js';
import { quote, warnOf } from '../formats/problems.js';
import { ownExtras } from '../formats/write/extras.js';
import type { Clip, Track } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { namesByNode } from '../rig/names.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { NameMatch } from './by-name.js';
import { readClipMap } from './clip-map.js';
import { pairByRole, type Pairing } from './pairing.js';
import { Transfer } from './transfer.js';

/** A character, and what messages call it. */
export interface NamedCharacter extends Character {
  name: string;
}

export interface Retargeted {
  /** Each has `isBorrowed` set. */
  clips: Clip[];
  warnings: string[];
  report: RetargetReport;
}

export function retargetClips(source: NamedCharacter, target: NamedCharacter, clipMap = ''): Retargeted {
  if (source.rig.clips.length === 0)
    throw new WalkerError('unmatched-clips', `${source.name} has no clips to lend.`);
  const corrections = readClipMap(clipMap, source, target);
  const names = new NameMatch(source, target, corrections);
  const [theirs, own] = [source.legs.length, target.legs.length];
  if (names.isSameSkeleton || theirs === 0 || own === 0) return byName(source, target, names);
  if (theirs !== own) {
    throw new WalkerError(
      'unmatched-clips',
      `${source.name} has ${theirs} legs and ${target.name} has ${own}, so the steps of one do not fit the other. Generate a gait instead, or name the feet in "legs" if they were miscounted.`,
    );
  }
  return byAnatomy(source, pairByRole(source, target, corrections), names);
}

function byName(source: NamedCharacter, target: NamedCharacter, names: NameMatch): Retargeted {
  const { unmatched, isSameSkeleton } = names;
  const fitted = source.rig.clips.map((clip) => ({
    ...clip,
    isBorrowed: true,
    isRetargeted: !isSameSkeleton,
    tracks: names.tracksFor(clip),
  }));
  const clips = fitted.filter(({ tracks }) => tracks.length > 0);
  const legless = [source, target].find(({ legs }) => legs.length === 0);
  if (clips.length === 0) {
    const example =
      unmatched.size > 0 ? `; they move names such as ${[...unmatched].slice(0, 3).join(', ')}` : '';
    const cause = legless
      ? ` No legs were found in ${legless.name} to pair them by, so name pairs in "clip-map".`
      : '';
    throw new WalkerError(
      'unmatched-clips',
      `The clips of ${source.name} match nothing in ${target.name}${example}.${cause}`,
    );
  }

  const warnings: string[] = [];
  if (legless && source.legs.length !== target.legs.length)
    warnings.push(`No legs were found in ${legless.name}, so bones are paired by their names alone.`);
  warnOf(warnings, `The clips of ${source.name} move names that this rig lacks`, unmatched);
  const lost = fitted.filter(({ tracks }) => tracks.length === 0).map(({ name }) => quote(name));
  warnOf(warnings, 'Borrowed clips that move nothing here are left out', lost);
  if (target.rig.joints.length > 0 && source.rig.joints.length === 0)
    warnings.push(`The bones of ${source.name} turn freely, and this rig follows as far as its joints can.`);
  const pairs = describePairs(source.rig, target.rig, [...names.nodes]);
  return { clips, warnings, report: { source: source.name, by: 'name', pairs } };
}

function byAnatomy(source: NamedCharacter, pairing: Pairing, names: NameMatch): Retargeted {
  const { rig } = pairing.target;
  const transfer = new Transfer(pairing);
  // Within one family of rigs, fingers, ears and faces go by their names.
  const others = new Map(
    [...names.nodes].filter(([, node]) => names.sharesLegs && !transfer.posed.has(node)),
  );
  const tracksFor = (clip: Clip): Track[] => {
    const posed = { ...clip, tracks: transfer.tracksFor(clip) };
    const own = clip.tracks.filter((track) => others.has(nodeOf(source.rig, track)));
    const named = names.tracksFor({ ...clip, tracks: own });
    return withTracks(
      posed,
      named.filter((track) => !transfer.posed.has(nodeOf(rig, track))),
    ).tracks;
  };
  const clips = source.rig.clips
    .filter(({ isPartial }) => !isPartial)
    .map((clip): Clip => {
      let tracks: Track[] | undefined;
      return {
        ...clip,
        fps: frameRateOf(clip),
        // What an earlier bake measured is not true of this rig.
        extras: clip.extras && ownExtras(clip.extras),
        isBorrowed: true,
        isRetargeted: true,
        // A library has dozens of clips, and a page shows one.
        get tracks() {
          return (tracks ??= tracksFor(clip));
        },
      };
    });
  const linked = [...pairing.links].map(([node, link]): Pair => [link.source, node, link.role]);
  const pairs = describePairs(source.rig, rig, [...linked, ...others]);
  return { clips, warnings: [], report: { source: source.name, by: 'anatomy', pairs } };
}

type Pair = [source: number, target: number, role?: string];

/** By the names that `clip-map` takes. */
function describePairs(source: Rig, rig: Rig, pairs: Pair[]): RetargetReport['pairs'] {
  const [from, to] = [source, rig].map(namesByNode);
  return pairs
    .filter(([node, other]) => from.has(node) && to.has(other))
    .map(([node, other, role]) => ({
      source: from.get(node)!,
      target: to.get(other)!,
      ...(role && { role }),
    }));
}
