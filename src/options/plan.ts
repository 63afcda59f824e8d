// The settings of one model, clip by clip. It is plain data, so that it can be sent to a thread or a page.
import type { MotionSettings } from './table.js';

export interface Plan {
  /** For the model, and for each clip so far as no rule says otherwise. */
  settings: MotionSettings;
  /** Later rules win. */
  clips?: ClipRule[];
}

export interface ClipRule {
  /** A clip's name, in which `*` stands for any text. */
  name: string;
  settings: MotionSettings;
  skip?: boolean;
}

/** With no name, those of the model. A generated gait goes by the value of `gait`. */
export function settingsFor(plan: Plan, clipName?: string): MotionSettings {
  return rulesFor(plan, clipName).reduce((sum, { settings }) => merged(sum, settings), plan.settings);
}

export function isSkipped(plan: Plan, clipName: string): boolean {
  return rulesFor(plan, clipName).reduce((was, { skip }) => skip ?? was, false);
}

/** `later` wins, but `ignore` adds up. */
export function merged(earlier: MotionSettings, later: MotionSettings): MotionSettings {
  const ignore = [...new Set([...(earlier.ignore ?? []), ...(later.ignore ?? [])])];
  return { ...earlier, ...later, ...(ignore.length > 0 && { ignore }) };
}

/** As for `clip`, neither case nor an exporter's "Armature|" prefix matters. */
export function matchesClip(pattern: string, clipName: string): boolean {
  const [wanted, name] = [pattern, clipName].map((text) => text.normalize().trim().toLowerCase());
  return [name, name.slice(name.lastIndexOf('|') + 1)].some((form) => fits(wanted.split('*'), form));
}

function rulesFor({ clips = [] }: Plan, clipName?: string): ClipRule[] {
  return clipName === undefined ? [] : clips.filter(({ name }) => matchesClip(name, clipName));
}

/** Whether `text` is these pieces with anything between them. */
function fits([first, ...rest]: string[], text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}
