import type { Anatomy } from '../anatomy/anatomy.js';
import type { Clip } from '../rig/clip.js';
import type { Rig } from '../rig/rig.js';
import { readName } from './clip-name.js';
import { isLocomotion } from './locomotion.js';

export { isLocomotion };

export function likeliestWalk(rig: Rig, anatomy: Anatomy): Clip | undefined {
  const named = rig.clips.filter((clip) => readName(clip.name).walks);
  return [...named, ...rig.clips].find((clip) => isLocomotion(rig, anatomy, clip));
}
