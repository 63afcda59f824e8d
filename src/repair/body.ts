// Changes to the whole body, for what the legs alone cannot make up.
import { vec3 } from 'gl-matrix';
import type { Measurement } from '../analysis/measurement.js';
import { heightsOf } from '../analysis/plant.js';
import { LIMITS } from '../analysis/codes.js';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { trunkOf } from '../character/trunk-nodes.js';
import { curveTimes, rekeyed, timesOf } from '../clip/edit-keys.js';
import { isMoving, samplerOf, withTracks } from '../clip/keys.js';
import { clamp } from '../math/core.js';
import { highest, lowest, mean, percentile } from '../math/series.js';
import { cross, unit, UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { withAncestors } from '../rig/rig.js';
import { moveNodes } from './carriers.js';

/** The cosine within which a joint's axis counts as lying along a direction. */
const ALONG = 0.7;

/** Moves a walker whose feet all stand well above the ground, or all in it, so that its knees need not make that up. */
export function grounded(character: Character, clip: Clip, { legs }: Measurement): Clip {
  const { rig, ground, legLength } = character;
  const levels = legs.map((leg) => {
    const heights = heightsOf(leg);
    // A foot floats only if it never comes down, and is sunk only if it is so for most of the time.
    return clamp(0, lowest(heights) - ground, percentile(heights, 0.5) - ground);
  });
  const shared = clamp(0, lowest(levels), highest(levels));
  const isOff = shared > LIMITS.float.creature * legLength || -shared > LIMITS.depth.creature * legLength;
  if (!isOff || rig.joints.length > 0) return clip;
  return moveNodes(character, clip, trunkOf(character), (point) =>
    vec3.scaleAndAdd(point, point, UP, -shared),
  );
}

/** Scales down the roll, yaw and side-to-side slide of a body on joints, for legs that have no joint to follow them. */
export function steadied({ rig, rest, body, forward }: Character, clip: Clip, factor: number): Clip {
  const across = cross(UP, AXIS_VECTORS[forward]);
  const swaying = [...withAncestors(rig, [body])]
    .flatMap((node) => rest.jointAxes(node))
    .filter(({ slides, axis }) => slides === Math.abs(vec3.dot(unit(axis), across)) > ALONG)
    .map(({ joint }) => joint);
  const tracks = clip.tracks.filter(
    (track) =>
      (track.kind === 'curve' || track.kind === 'joint') && swaying.includes(track.target) && isMoving(track),
  );
  return withTracks(
    clip,
    tracks.map((track) => {
      const valueAt = samplerOf(track, clip);
      const middle = mean(curveTimes(0, clip.duration).slice(1), (time) => valueAt(time)[0]);
      return rekeyed(track, timesOf(track, clip), (time) => [middle + factor * (valueAt(time)[0] - middle)]);
    }),
  );
}
