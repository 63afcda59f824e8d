import type { FileReport } from '../analysis/report.js';
import type { GivenMotionSettings } from '../options/table.js';
import { checkModel } from './check.js';
import { nameOfInput, strictSettings, type ModelInput } from './input.js';
import type { Walker } from './open.js';

export interface Library {
  /**
   * Judges a model's locomotion clips, or the clip or gait that `settings` names. A model that cannot be
   * read resolves to an entry with `error`; only a setting that is not legal rejects.
   */
  check(input: ModelInput, settings?: GivenMotionSettings): Promise<FileReport>;
}

/** The functions of `walker-preview/core`, for a platform that opens inputs with `open`. */
export function createLibrary(open: (input: ModelInput) => Promise<Walker>): Library {
  return {
    async check(input, settings = {}) {
      return (await checkModel(nameOfInput(input), () => open(input), strictSettings(settings))).report;
    },
  };
}
