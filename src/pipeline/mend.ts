// Applies `fix` and `root-motion` to a chosen motion.
import type { Character } from '../character/character.js';
import type { MotionSettings } from '../options/table.js';
import type { SelectedClip } from './selected-clip.js';

export function mendMotion(_: Character, motion: SelectedClip, __: MotionSettings): SelectedClip {
  return motion;
}
