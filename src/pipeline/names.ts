import { CODE_NAMES, FIXABLE } from '../analysis/codes.js';
import { GAITS } from '../gait/table.js';
import type { MotionSettings } from '../options/table.js';

const GAIT_NAMES = [...new Set(['walk', 'run', 'auto', ...GAITS.map(({ name }) => name), 'reactive'])];
const FIXES = ['all', ...FIXABLE];

/** The words that these settings take, which the options table cannot know. */
export const NAMED_VALUES = { gait: GAIT_NAMES, ignore: CODE_NAMES, fix: FIXES };

/** Drops gait names and finding codes that do not exist. */
export function checkNames(given: MotionSettings): { settings: MotionSettings; problems: string[] } {
  const settings = { ...given };
  const problems: string[] = [];
  if (given.gait !== undefined && !GAIT_NAMES.includes(given.gait)) {
    problems.push(`gait must be one of ${GAIT_NAMES.join(', ')}, not "${given.gait}".`);
    delete settings.gait;
  }
  const codes: string[] = CODE_NAMES;
  for (const code of given.ignore ?? []) {
    if (!codes.includes(code)) problems.push(`ignore takes ${codes.join(', ')}, not "${code}".`);
  }
  settings.ignore = given.ignore?.filter((code) => codes.includes(code));
  for (const code of given.fix ?? []) {
    if (!FIXES.includes(code)) problems.push(`fix takes ${FIXES.join(', ')}, not "${code}".`);
  }
  settings.fix = given.fix?.filter((code) => FIXES.includes(code));
  return { settings, problems };
}
