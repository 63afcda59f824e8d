import type { MotionSettings } from '../options/table.js';
import { openOther, type Walker } from './open.js';

const lastDressed = new WeakMap<Walker, { clipSrc: string; dressed: Walker }>();

/** The walker with the clips of `clip-src`, if that is set. The same URL gives the same object again. */
export async function withDonor(walker: Walker, { clipSrc }: MotionSettings): Promise<Walker> {
  if (clipSrc === undefined) return walker;
  const last = lastDressed.get(walker);
  if (last?.clipSrc === clipSrc) return last.dressed;
  const [{ withClipsFrom }, donor] = await Promise.all([
    import('../retarget/retarget.js'),
    openOther(walker, clipSrc),
  ]);
  const dressed = withClipsFrom(walker, donor);
  lastDressed.set(walker, { clipSrc, dressed });
  return dressed;
}
