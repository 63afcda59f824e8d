import { flag } from './kinds.js';
import {
  attributeOf,
  MOTION_OPTION_NAMES,
  OPTION_BY_ATTRIBUTE,
  OPTION_NAMES,
  optionOf,
  type MotionSettings,
  type OptionName,
  type Settings,
} from './table.js';

/** Values as the user gave them, not yet parsed. */
export type RawSettings = Partial<Record<OptionName, unknown>>;

export interface Resolved {
  settings: Settings;
  /** One sentence for each value that was not legal and so gave way to the default. */
  problems: string[];
}

/** Parses `given`. Whatever it leaves unset comes from the fragment of its `src`, then from the defaults. */
export function resolveSettings(given: RawSettings): Resolved {
  const problems: string[] = [];
  const linked = readFragment(splitSource(String(given.src ?? '')).fragment, problems);
  // A gait wins over a clip, but what the page says wins over a fragment.
  if (!isUnset('clip', given.clip)) delete linked.gait;
  const settings: RawSettings = {};
  for (const name of OPTION_NAMES) {
    const { kind, fallback } = optionOf(name);
    const raw = isUnset(name, given[name]) ? linked[name] : given[name];
    const value = isUnset(name, raw) ? fallback : kind.parse(raw);
    if (value === undefined && !isUnset(name, raw)) {
      problems.push(`${attributeOf(name)} must be ${kind.expected}, not ${quote(raw)}.`);
    }
    if ((value ?? fallback) !== undefined) settings[name] = value ?? fallback;
  }
  return { settings: settings as Settings, problems };
}

/** An emptied form field means automatic, but an empty boolean attribute is set. */
function isUnset(name: OptionName, raw: unknown): boolean {
  return raw === undefined || raw === null || (raw === '' && optionOf(name).kind !== flag);
}

function quote(raw: unknown): string {
  const shown = typeof raw === 'object' ? 'that object' : `"${String(raw)}"`;
  return shown.length > 60 ? `${shown.slice(0, 58)}…"` : shown;
}

export function splitSource(src: string): { url: string; fragment: string } {
  const [url, ...rest] = src.trim().split('#');
  return { url, fragment: rest.join('#') };
}

function readFragment(fragment: string, problems: string[]): RawSettings {
  const linked: RawSettings = {};
  for (const [key, value] of new URLSearchParams(fragment)) {
    const name = OPTION_BY_ATTRIBUTE.get(key.toLowerCase());
    const allowed = name && optionOf(name).inFragment;
    if (!name) problems.push(`The fragment sets ${quote(key)}, which is not an attribute.`);
    else if (allowed === false) problems.push(`A fragment cannot set ${key}.`);
    else if (allowed && !allowed.parse(value))
      problems.push(`In a fragment, ${key} must be ${allowed.expected}.`);
    else linked[name] = value;
  }
  return linked;
}

export function motionSettingsOf(settings: Settings): MotionSettings {
  return Object.fromEntries(
    MOTION_OPTION_NAMES.filter((name) => name in settings).map((name) => [name, settings[name]]),
  );
}

/** The attribute text for a property value; null removes the attribute. */
export function toAttribute(name: OptionName, value: unknown): string | null {
  if (value === undefined || value === null) return null;
  if (optionOf(name).kind === flag) return flag.parse(value) ? '' : null;
  if (name === 'joints' && typeof value === 'object') {
    const pairs = Object.entries(value).map((pair) => pair.join(':'));
    // A name may hold spaces only in a list that has a comma.
    return pairs.join(', ') + (pairs.length === 1 && /\s/.test(pairs[0]) ? ',' : '');
  }
  if (!Array.isArray(value)) return String(value);
  const isPlain = value.every((entry) => typeof entry !== 'object' && /^[^\s,[]+$/.test(String(entry)));
  return isPlain ? value.join(' ') : JSON.stringify(value);
}
