// Gives a walker the clips of the file in `clip-src`.
import { naming } from '../formats/problems.js';
import { animationFileOf } from '../formats/refusal.js';
import type { Clip } from '../rig/clip.js';
import { uniqueNames } from '../rig/names.js';
import type { MotionSettings } from '../options/table.js';
import { memoize } from '../rig/memo.js';
import { characterOf, openOther, type Walker } from './open.js';

const lastRetargeted = memoize<Walker, [], { key?: string; walker?: Walker }>(() => ({}));

/** The walker with the clips of `clip-src`, if that is set. The same settings give the same object again. */
export async function withBorrowedClips(walker: Walker, settings: MotionSettings): Promise<Walker> {
  const { clipSrc, clipMap, legs, body, forward } = settings;
  if (clipSrc === undefined) return walker;
  const last = lastRetargeted(walker);
  const key = JSON.stringify([clipSrc, clipMap, legs, body, forward]);
  if (last.walker && last.key === key) return last.walker;
  const retargeted = await openOther(walker, clipSrc).then(
    (other) => withClipsFrom(walker, other, settings),
    async (refusal: unknown) => {
      const file = animationFileOf(refusal);
      const { playAnimations } = walker;
      if (!file || !playAnimations) throw refusal;
      return withClips(walker, await naming(clipSrc, () => playAnimations(file)));
    },
  );
  Object.assign(last, { key, walker: retargeted });
  return retargeted;
}

/** The walker with the clips of `other` before its own. The result's `own` is the walker as it was. */
export async function withClipsFrom(
  walker: Walker,
  other: Walker,
  settings: MotionSettings = {},
): Promise<Walker> {
  const { retargetClips } = await import('../retarget/retarget.js');
  const added = retargetClips(
    { ...characterOf(other, {}), name: other.source },
    { ...characterOf(walker, settings), name: walker.source },
    settings.clipMap,
  );
  return { ...withClips(walker, added), retarget: added.report };
}

function withClips(walker: Walker, added: { clips: Clip[]; warnings: string[] }): Walker {
  const all = [...added.clips, ...walker.rig.clips];
  const names = uniqueNames(all.map(({ name }) => name));
  const clips = all.map((clip, index) =>
    clip.name === names[index] ? clip : { ...clip, name: names[index] },
  );
  const warnings = [...walker.warnings, ...added.warnings];
  return { ...walker, rig: { ...walker.rig, clips }, warnings, own: walker.own ?? walker };
}
