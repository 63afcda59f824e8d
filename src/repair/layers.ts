// Takes along what is keyed just as a leg is: boots on a second skeleton, or trousers filed beside the leg.
import { vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { isMoving } from '../clip/keys.js';
import type { Clip, SampledTrack } from '../rig/clip.js';

/** Leg lengths between two pivots that are one. */
const SAME_PIVOT = 0.02;
/** Between two keys that are one. */
const SAME_KEY = 1e-3;

/** For new `tracks` on the nodes of a clip: the same again, for each node that lay on one of those and turned with it. */
export function layersOf(
  { rig, rest, legLength, copies, foreign }: Character,
  clip: Clip,
  tracks: SampledTrack[],
): SampledTrack[] {
  const turns = clip.tracks.filter(
    (track): track is SampledTrack => track.kind === 'rotation' && isMoving(track),
  );
  const isLayerOf = (own: SampledTrack, other: SampledTrack): boolean =>
    other !== own &&
    vec3.distance(rest.origin(own.target), rest.origin(other.target)) < SAME_PIVOT * legLength &&
    rig.nodes[other.target].parent !== own.target &&
    rig.nodes[own.target].parent !== other.target &&
    other.values.length === own.values.length &&
    other.values.every((value, at) => Math.abs(value - own.values[at]) < SAME_KEY);

  return tracks.flatMap((track) => {
    if (track.kind === 'joint') return [];
    const own = turns.find(({ target }) => target === track.target);
    const layers = new Set([
      ...copies.flatMap(([node, copy]) => (node === track.target && !foreign.has(copy) ? [copy] : [])),
      ...turns.flatMap((other) => (own && isLayerOf(own, other) ? [other.target] : [])),
    ]);
    return [...layers].map((target) => {
      const [from, to] = [track.target, target].map((node) => rig.nodes[node].translation);
      const shift = (value: number, at: number): number => value + to[at % 3] - from[at % 3];
      return {
        ...track,
        target,
        values: track.kind === 'translation' ? track.values.map(shift) : track.values,
      };
    });
  });
}
