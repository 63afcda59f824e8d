import type { Anatomy } from '../anatomy/anatomy.js';
import type { Clip } from '../rig/clip.js';
import type { Rig } from '../rig/rig.js';
import { readName } from './clip-name.js';
import { describeFootwork } from './stance.js';
import { traceFeet } from './trace.js';

export function isLocomotion(rig: Rig, anatomy: Anatomy, clip: Clip): boolean {
  if (anatomy.legs.length === 0 || clip.duration <= 0) return false;
  const name = readName(clip.name);
  return (
    name.travels ||
    (!name.acts && describeFootwork(traceFeet(rig, anatomy, clip, 48), anatomy.legLength).steps)
  );
}
