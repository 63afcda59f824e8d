// Cuts the cycle out of a clip, holds it in place and sets it going forward, ready for the other steps.
import type { Code } from '../analysis/codes.js';
import { findCycle } from '../analysis/cycle.js';
import { measureClip } from '../analysis/measure.js';
import { negated, wantsNegating } from '../analysis/negated-keys.js';
import type { Review } from '../analysis/review.js';
import type { Character } from '../character/character.js';
import { cutClip } from '../clip/cut.js';
import { rekeyed } from '../clip/edit-keys.js';
import { densestKeys, isMoving, samplerOf } from '../clip/keys.js';
import { reverseClip } from '../clip/reverse.js';
import { withoutStops } from '../clip/stop-motion.js';
import type { BeltMotion } from '../math/belt.js';
import type { Clip, Track } from '../rig/clip.js';
import { inPlace, travellersOf, travelOf } from './root-motion.js';
import { isOpen, wholeStridesOf } from './strides.js';

export interface RepairTimeline {
  /** In place, with any stop-motion joined up. */
  clip: Clip;
  /** The same with no value changed, to measure the repair against. */
  reference: Clip;
  /** Seconds into the clip that was given, at which it was cut. */
  start: number;
  /** Seconds in `clip`, for a time in the clip that was given. */
  timeOf(time: number): number;
  /** The root motion that was taken out, and the nodes that had it. */
  travel?: { belt: BeltMotion; nodes: number[] };
  /** Holds the poses of a mended clip again, if they were held. */
  restep(clip: Clip): Clip;
}

export function timelineOf(
  character: Character,
  given: Clip,
  before: Review,
  faults: readonly Code[],
): RepairTimeline {
  const { findings } = before.report;
  const cycle = findCycle(character, given);
  const strides =
    isOpen(before) && faults.includes('loop-seam') ? wholeStridesOf(character, given) : undefined;
  const [from, to] = strides ?? cycle.range;
  const cut = strides ? cutClip(withoutStops(given), strides) : cycle.clip;

  const measured = strides ? measureClip(character, cut) : (before.measurement.cycle ?? before.measurement);
  const belt = measured.rootMotion ? travelOf(measured, cut) : undefined;
  const nodes = belt ? travellersOf(character, cut, belt) : [];
  const held = belt ? inPlace(character, cut, belt, nodes) : cut;

  const negates = wantsNegating(findings) && faults.some((code) => OF_A_WRONG_SIGN.includes(code));
  const reverses = faults.includes('backward-walk') && !negates;
  const reference = reverses ? reverseClip(held) : held;
  const way = reverses ? -1 : 1;
  return {
    clip: negates ? negated(character.rig, reference) : reference,
    reference,
    start: from,
    timeOf: (time) => (reverses ? to - time : time - from),
    travel: belt && {
      belt: {
        ...belt,
        direction: belt.direction.map((part) => way * part) as BeltMotion['direction'],
        turn: way * belt.turn,
      },
      nodes,
    },
    restep: (clip) => (cycle.isStopMotion ? stepped(clip, given, densestKeys(reference)) : clip),
  };
}

const OF_A_WRONG_SIGN: readonly Code[] = ['backward-walk', 'ground-penetration', 'foot-float'];

/** A track that has only been joined up is the animator's again. Any other holds its pose at each of `times`. */
function stepped(clip: Clip, given: Clip, times: number[]): Clip {
  const joined = withoutStops(given).tracks;
  const step = (track: Track): Track =>
    given.tracks[joined.indexOf(track)] ??
    (isMoving(track) ? { ...rekeyed(track, times, samplerOf(track, clip)), interpolation: 'step' } : track);
  return { ...clip, tracks: clip.tracks.map(step) };
}
