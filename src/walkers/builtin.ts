import type { GaitSettings } from '../gait/settings.js';
import type { Rig } from '../rig/rig.js';

/** The settings from which one of a walker's clips is baked. */
type WalkRecipe = { name: string } & Omit<GaitSettings, 'profile'>;

export interface Builtin {
  /** Faces +z and stands on y = 0. It has no clips until `walks` are baked. */
  rig: Rig;
  /** `walk` comes first. */
  walks: WalkRecipe[];
}
