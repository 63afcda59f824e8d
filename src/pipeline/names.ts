import { CODES, FIXABLE } from '../analysis/codes.js';
import { GAITS } from '../gait/table.js';
import { optionOf, type MotionSettings, type OptionName } from '../options/table.js';

const GAIT_NAMES = [...new Set(['walk', 'run', 'auto', ...GAITS.map(({ name }) => name), 'reactive'])];
const FIXES = ['all', ...FIXABLE];

/** The words that a setting takes by name, if it has a fixed set. */
export function valuesOf(name: OptionName): readonly string[] | undefined {
  if (name === 'gait') return GAIT_NAMES;
  if (name === 'ignore') return Object.keys(CODES);
  return name === 'fix' ? FIXES : optionOf(name).kind.values;
}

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
  for (const code of given.fix ?? []) {
    if (!FIXES.includes(code)) problems.push(`fix takes ${FIXES.join(', ')}, not "${code}".`);
  }
  settings.fix = given.fix?.filter((code) => FIXES.includes(code));
  return { settings, problems };
}
