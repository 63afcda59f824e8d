// Which settings a `walker-preview.json` may hold, and where.
import { MOTION_OPTION_NAMES, optionOf, type OptionName } from './table.js';

/**
 * Like a link, the file may have come with a stranger's models, so it names nothing else to read. With `fix`,
 * `check` would pass clips that the game never gets.
 */
export const FILE_SETTINGS = MOTION_OPTION_NAMES.filter(
  (name) => optionOf(name).inFragment === undefined && name !== 'fix',
);

/** These describe the whole model, or pick one motion of it. */
const OF_MODELS: OptionName[] = ['legs', 'body', 'forward', 'clip', 'clipMap', 'gait', 'heading', 'aim'];

export const CLIP_SETTINGS = FILE_SETTINGS.filter((name) => !OF_MODELS.includes(name));
