import { quote } from '../../formats/problems.js';
import type { Take } from '../../formats/write/take.js';
import { WalkerError } from '../../rig/errors.js';

/** Seconds. A `rig.json` counts whole milliseconds, in 32 bits. */
const SHORTEST_CYCLE = 0.001;
const LATEST_END = 4_000_000;

/** Settings have no upper bounds, but the 32-bit numbers of a file do. */
export function checkStorable({ clip, cycles, start, speed, turn, isCopy }: Take): void {
  const fits = (value: number): boolean => Number.isFinite(Math.fround(value));
  const isTimed = isCopy || (clip.duration >= SHORTEST_CYCLE && start + cycles * clip.duration <= LATEST_END);
  const fault =
    ![speed, turn].every(fits) ||
    clip.tracks.some((track) => track.kind !== 'curve' && !track.values.every(fits))
      ? 'has values too large to store'
      : !isTimed &&
        `has a cycle of ${Number(clip.duration.toPrecision(3))} s, too ${clip.duration < SHORTEST_CYCLE ? 'short' : 'long'} to store`;
  if (fault) throw new WalkerError('invalid-setting', `With these settings, ${quote(clip.name)} ${fault}.`);
}
