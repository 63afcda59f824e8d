import { CODES, FIXABLE } from '../analysis/codes.js';
import { GAITS } from '../gait/table.js';
import type { MotionSettings } from '../options/table.js';

const GAIT_NAMES = [...new Set(['walk', 'run', 'auto', ...GAITS.map(({ name }) => name), 'reactive'])];

/** Drops gait names and finding codes that do not exist, which the options table cannot know. */
export function checkNames(given: MotionSettings): { settings: MotionSettings; problems: string[] } {
  const settings = { ...given };
  const problems: string[] = [];
  if (given.gait !== undefined && !GAIT_NAMES.includes(given.gait)) {
    problems.push(`gait must be one of ${GAIT_NAMES.join(', ')}, not "${given.gait}".`);
    delete settings.gait;
  }
  const codes = Object.keys(CODES);
  for (const code of given.ignore ?? []) {
    if (!codes.includes(code)) problems.push(`ignore takes ${codes.join(', ')}, not "${code}".`);
  }
  settings.ignore = given.ignore?.filter((code) => codes.includes(code));
  const fixes: string[] = ['all', ...FIXABLE];
  for (const code of given.fix ?? []) {
    if (!fixes.includes(code)) problems.push(`fix takes ${fixes.join(', ')}, not "${code}".`);
  }
  settings.fix = given.fix?.filter((code) => fixes.includes(code));
  return { settings, problems };
}
