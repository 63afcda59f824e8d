import type { Clip } from '../../../rig/clip.js';
import type { Rig } from '../../../rig/rig.js';
import { crc32 } from '../../crc32.js';
import { parseJson } from '../../json.js';
import { MS_PER_SECOND, type DocumentAnimation, type RigDocument } from '../../rig-json/document.js';
import { rigFromDocument } from '../../rig-json/rig-from-document.js';
import { modernize } from '../../rig-json/validate.js';
import type { Original } from '../../source.js';
import { extrasOf } from '../extras.js';
import type { BakedFile, Take } from '../take.js';
import { animationOf, repeatAnimation, type Tolerance } from './animation.js';
import { documentOf, partMeshesOf } from './from-rig.js';
import { rigJsonText } from './text.js';

interface WrittenRig {
  /** The `rig.json`, then the files that belong beside it. */
  files: BakedFile[];
  /** One cycle of the take as it was written, and the speed and turn that go with its rounded length. */
  take: Take;
}

/** A rig with the take among its animations. Without an `original`, all of it is written from `rig`. */
export function writeRigJson(
  original: Original | undefined,
  rig: Rig,
  given: Take,
  toleranceOf: (clip: Clip) => Tolerance,
): WrittenRig {
  const doc = original
    ? (modernize(parseJson(original.bytes) as Record<string, unknown>) as unknown as RigDocument)
    : { ...documentOf(rig), animations: rig.clips.map((clip) => animationOf(rig, clip, toleranceOf(clip))) };
  const animations = doc.animations ?? [];
  const cycle = animationOf(rig, given.clip, toleranceOf(given.clip));
  const startMs = Math.round(given.start * MS_PER_SECOND);
  const clip = clipOf(rig, cycle);
  const speedup = given.clip.duration / clip.duration;
  const take = {
    ...given,
    clip,
    start: startMs / MS_PER_SECOND,
    speed: given.speed * speedup,
    turn: given.turn * speedup,
  };

  const beside = original
    ? Array.from(original.sidecars, ([path, bytes]) => ({ path, bytes }))
    : partMeshesOf(rig);
  beside.sort((first, second) => (first.path < second.path ? -1 : 1));
  const checksums = Object.fromEntries(beside.map(({ path, bytes }) => [path, crc32(bytes)]));

  const source: DocumentAnimation | undefined = animations[take.source ?? -1];
  const place = take.replaces ?? animations.length;
  animations[place] = {
    ...(source ?? animations[place]),
    ...(!take.isCopy && repeatAnimation(cycle, take.cycles, startMs)),
    // Of two clips with one name, the second is known by its place.
    name: animations[place]?.name ?? clip.name,
    autoPlay: clip.autoPlay,
    extras: extrasOf(take, checksums),
  };
  const bytes = new TextEncoder().encode(rigJsonText({ ...doc, animations }));
  return { files: [{ path: 'rig.json', bytes }, ...beside], take };
}

function clipOf(rig: Rig, animation: DocumentAnimation): Clip {
  return rigFromDocument({ ...documentOf(rig), animations: [animation] }).clips[0];
}
