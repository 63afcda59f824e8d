import { isRecord } from '../json.js';
import { textOr, toNumber, type Fields } from './fields.js';

/** A sound, particle or script key. None is played, but a bake keeps each as an event. */
export interface Effect {
  name: string;
  /** Seconds. */
  time: number;
  channel: string;
  locator?: string;
  script?: string;
}

/** Effects have no bearing on the motion, so nothing in them is a reason to refuse the file. */
export function readEffects({ keyframes }: Fields): Effect[] {
  return recordsAmong(keyframes).flatMap((key) => {
    const channel = textOr(key.channel, 'effect');
    // Early 3.x files keep the fields on the key itself.
    return recordsAmong(key.data_points ?? [key]).map(({ effect, file, locator, script, instructions }) => ({
      // The rest of the path is a place on the author's own disk.
      name: textOr(effect, textOr(file, channel).split(/[\\/]/).pop()!),
      time: toNumber(key.time) || 0,
      channel,
      locator: textOr(locator, '') || undefined,
      script: textOr(script ?? instructions, '') || undefined,
    }));
  });
}

function recordsAmong(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}
