import type { Clip } from '../../../rig/clip.js';
import type { Rig } from '../../../rig/rig.js';
import { crc32 } from '../../crc32.js';
import { parseJson } from '../../json.js';
import {
  MS_PER_SECOND,
  type DocumentAnimation,
  type DocumentTrack,
  type RigDocument,
} from '../../rig-json/document.js';
import { rigFromDocument } from '../../rig-json/rig-from-document.js';
import { modernize } from '../../rig-json/validate.js';
import type { Original } from '../../source.js';
import { extrasOf } from '../extras.js';
import { isOnce, withTakes, type BakedFile, type Take, type Tolerance } from '../take.js';
import { animationOf, repeatAnimation } from './animation.js';
import { documentOf, partMeshesOf } from './from-rig.js';
import { rigJsonText } from './text.js';

interface WrittenRig {
  /** The `rig.json`, then the files that belong beside it. */
  files: BakedFile[];
  /** One cycle of each take as it was written, and the speed and turn that go with its rounded length. */
  takes: Take[];
}

/** A rig with the takes among its animations. Without an `original`, all of it is written from `rig`. */
export function writeRigJson(
  original: Original | undefined,
  rig: Rig,
  given: Take[],
  toleranceOf: (clip: Clip) => Tolerance | undefined,
): WrittenRig {
  const doc = original
    ? (modernize(parseJson(original.bytes) as Record<string, unknown>) as unknown as RigDocument)
    : { ...documentOf(rig), animations: rig.clips.map((clip) => animationOf(rig, clip, toleranceOf(clip))) };
  const beside = original
    ? Array.from(original.sidecars, ([path, bytes]) => ({ path, bytes }))
    : partMeshesOf(rig);
  beside.sort((first, second) => (first.path < second.path ? -1 : 1));
  const checksums = Object.fromEntries(beside.map(({ path, bytes }) => [path, crc32(bytes)]));

  const old = doc.animations ?? [];
  const takes: Take[] = [];
  const animationFor = (asked: Take, replaced?: DocumentAnimation): DocumentAnimation => {
    const source: DocumentAnimation | undefined = old[asked.source ?? -1];
    const fitted = animationOf(rig, asked.clip, toleranceOf(asked.clip));
    const cycle =
      source && isOnce(asked) ? { ...fitted, tracks: mergedTracks(rig, source, asked, fitted) } : fitted;
    const startMs = Math.round(asked.start * MS_PER_SECOND);
    const clip = clipOf(rig, cycle);
    const speedup = asked.clip.duration / clip.duration;
    const take = {
      ...asked,
      clip,
      start: startMs / MS_PER_SECOND,
      speed: asked.speed * speedup,
      turn: asked.turn * speedup,
    };
    takes.push(take);
    return {
      ...(source ?? replaced),
      ...(!take.isCopy && (isOnce(take) ? cycle : repeatAnimation(cycle, take.cycles, startMs))),
      // Of two clips with one name, the second is known by its place.
      name: replaced?.name ?? clip.name,
      autoPlay: clip.autoPlay,
      extras: extrasOf(take, checksums),
    };
  };
  const animations = withTakes(old, given, animationFor, (whole, name) => ({
    ...whole,
    name,
    autoPlay: false,
  }));
  const bytes = new TextEncoder().encode(rigJsonText({ ...doc, animations }));
  return { files: [{ path: 'rig.json', bytes }, ...beside], takes };
}

/** The tracks of `source` as they were written, but for those that the take has changed, added or dropped. */
function mergedTracks(
  rig: Rig,
  source: DocumentAnimation,
  take: Take,
  fitted: DocumentAnimation,
): DocumentTrack[] {
  const own = new Set(rig.clips[take.source!].tracks);
  const kept = new Set(
    take.clip.tracks.filter((track) => own.has(track)).map(({ target }) => rig.joints[target].name),
  );
  const changed = new Map(
    fitted.tracks!.filter(({ joint }) => !kept.has(joint)).map((track) => [track.joint, track]),
  );
  const inPlace = (source.tracks ?? []).flatMap((track) => {
    const now = changed.get(track.joint);
    changed.delete(track.joint);
    if (now) return [{ ...track, ...now }];
    return kept.has(track.joint) || !rig.joints.some(({ name }) => name === track.joint) ? [track] : [];
  });
  return [...inPlace, ...changed.values()];
}

function clipOf(rig: Rig, animation: DocumentAnimation): Clip {
  return rigFromDocument({ ...documentOf(rig), animations: [animation] }).clips[0];
}
