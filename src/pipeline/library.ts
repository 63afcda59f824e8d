import type { FileReport } from '../analysis/report.js';
import type { GivenMotionSettings } from '../options/table.js';
import { WalkerError } from '../rig/errors.js';
import type { Baked, BakeOptions } from './bake.js';
import { FIX_SETTINGS } from './bake/options.js';
import { checkModel } from './check.js';
import { withBorrowedClips } from './borrow-clips.js';
import type { Fixed } from './fix.js';
import { nameOfInput, strictSettings, type ModelInput } from './input.js';
import type { Walker } from './open.js';

export type BakeSettings = Omit<GivenMotionSettings, 'heading'> & Partial<BakeOptions>;

export type FixSettings = Pick<GivenMotionSettings, (typeof FIX_SETTINGS)[number]> &
  Partial<Pick<BakeOptions, 'format' | 'scale'>>;

export interface Library {
  /**
   * Judges a model's locomotion clips, or the clip or gait that `settings` names. A model that cannot be
   * read resolves to an entry with `error`; only a setting that is not legal rejects.
   */
  check(input: ModelInput, settings?: GivenMotionSettings): Promise<FileReport>;
  /**
   * Gives the model's files again, as a GLB unless `format` says otherwise, with the clip or gait that
   * `settings` names as the one that plays by default. A list in `heading` gives a clip for each.
   * It writes nothing, and rejects with a `WalkerError`.
   */
  bake(input: ModelInput, settings?: BakeSettings): Promise<Baked>;
  /**
   * Gives the model's files again, as a GLB unless `format` says otherwise, with every locomotion clip mended,
   * or the one that `settings` names. It writes nothing, and rejects with a `WalkerError`.
   */
  fix(input: ModelInput, settings?: FixSettings): Promise<Fixed>;
}

/** The functions of `walker-preview/core`, for a platform that opens inputs with `open`. */
export function createLibrary(open: (input: ModelInput) => Promise<Walker>): Library {
  return {
    async check(input, settings = {}) {
      return checkModel(nameOfInput(input), () => open(input), { settings: strictSettings(settings) });
    },
    async bake(input, { format = 'glb', name, heading, cycles, start, duration, scale, ...given } = {}) {
      const settings = strictSettings(given);
      const { bakeWalker } = await import('./bake.js');
      const walker = await withBorrowedClips(await open(input), settings);
      return bakeWalker(
        walker,
        settings,
        { format, name, heading, cycles, start, duration, scale },
        { isStrict: true },
      );
    },
    async fix(input, { format = 'glb', scale, ...given } = {}) {
      const settings = strictSettings(given);
      const stray = Object.keys(given).find((name) => !FIX_SETTINGS.some((known) => known === name));
      if (stray) throw new WalkerError('invalid-setting', `fix does not take "${stray}", but bake does.`);
      const { fixWalker } = await import('./fix.js');
      return fixWalker(await open(input), settings, { format, scale });
    },
  };
}
