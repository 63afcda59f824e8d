// Takes a clip's travel out of it, or puts travel in. The sway stays in the pose.
import { vec3 } from 'gl-matrix';
import type { Measurement } from '../analysis/measurement.js';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { trunkOf } from '../character/trunk-nodes.js';
import { movedNodesOf, withTracks } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { inverseOf } from '../math/affine.js';
import { beltAgainst, carryOnBelt, type BeltMotion } from '../math/belt.js';
import { directionOf, newVec3, toRadians, wrapDegrees, type Vec3 } from '../math/core.js';
import { highest } from '../math/series.js';
import type { Clip, Track } from '../rig/clip.js';
import { isWithin, nodeOf, withAncestors } from '../rig/rig.js';
import { moveNodes, rootsOf } from './carriers.js';
import { closeGap } from './seam.js';

/** Of how far the walker gets: a node that goes less far only sways. */
const LEAST_SHARE = 0.25;
/** Degrees: a game moves a walker in one of eight directions, and a heading this near to one is meant as that. */
const SNAP = 3;

/** The motion of a measured belt. */
export function beltOf({ forward }: Character, belt: Measurement['belt']): BeltMotion {
  return { ...belt, direction: directionOf(AXIS_VECTORS[forward], belt.heading) };
}

/** The belt that a game would put under an in-place clip. */
export function intendedBelt(character: Character, { belt }: Measurement): BeltMotion {
  const off = wrapDegrees(8 * belt.heading) / 8;
  return beltOf(character, { ...belt, heading: belt.heading - (Math.abs(off) < SNAP ? off : 0) });
}

/** A clip's own root motion, per second. */
export function travelOf(measurement: Measurement, { duration }: Clip): BeltMotion {
  const belt = beltAgainst(measurement, measurement.belt.centre);
  return { ...belt, speed: belt.speed / duration, turn: belt.turn / duration };
}

/** The nodes that carry a clip's root motion: the highest that go along with it. */
export function travellersOf({ rig, foreign }: Character, clip: Clip, travel: BeltMotion): number[] {
  const moved = movedNodesOf(rig, clip);
  const poseAt = createPoser(rig, clip, moved);
  const phases = [0.5, 1];
  const toNodes = poseAt(0).world.map(inverseOf);
  const distances = phases.map((phase) => {
    const { world } = poseAt(phase);
    return world.map((matrix, node) => {
      const point = vec3.transformMat4(newVec3(), travel.centre, toNodes[node]);
      return vec3.distance(vec3.transformMat4(point, point, matrix), travel.centre);
    });
  });
  const whole = highest(phases, (phase) =>
    vec3.distance(carryOnBelt(newVec3(), travel, travel.centre, -phase * clip.duration), travel.centre),
  );
  const found: number[] = [];
  for (const node of rig.order) {
    const travels = moved.has(node) && highest(distances, (at) => at[node]) > LEAST_SHARE * whole;
    if (travels && !foreign.has(node) && !found.some((above) => isWithin(rig.nodes, node, above)))
      found.push(node);
  }
  return found;
}

export function inPlace(character: Character, clip: Clip, travel: BeltMotion, nodes: number[]): Clip {
  const { rig } = character;
  // Joints cannot follow any path, but a steady slide or turn is a gap between their ends.
  const isJointed = (track: Track): boolean =>
    (track.kind === 'curve' || track.kind === 'joint') && nodes.includes(nodeOf(rig, track));
  const jointed = clip.tracks.filter(isJointed);
  const travelsByNode = clip.tracks.some(
    (track) => track.kind === 'translation' && nodes.includes(track.target),
  );
  return jointed.length > 0 && !travelsByNode
    ? withTracks(
        clip,
        jointed.map((track) => closeGap(character, clip, track, (phase) => phase)),
      )
    : carried(character, clip, travel, nodes, 1);
}

/** For a clip that creeps too little to be travelling. Undefined when the body ends where it began. */
export function withoutDrift(character: Character, clip: Clip): Clip | undefined {
  const { rig, body } = character;
  const carriers = withAncestors(rig, [body, ...trunkOf(character)]);
  const shifts = ({ kind, target }: Track): boolean =>
    (kind === 'curve' || kind === 'joint' ? rig.joints[target].kind : kind) === 'translation';
  const tracks = clip.tracks.filter((track) => carriers.has(nodeOf(rig, track)) && shifts(track));
  const held = withTracks(
    clip,
    tracks.map((track) => closeGap(character, clip, track, (phase) => phase)),
  );
  return held === clip ? undefined : held;
}

export function travelling(
  character: Character,
  clip: Clip,
  travel: BeltMotion,
  nodes = rootsOf(character, clip),
): Clip {
  return carried(character, clip, travel, nodes, -1);
}

/** Carries `nodes` along with the belt, or against it when `way` is -1. */
function carried(character: Character, clip: Clip, belt: BeltMotion, nodes: number[], way: number): Clip {
  const carry = (point: Vec3, time: number): Vec3 => carryOnBelt(point, belt, point, way * time);
  return moveNodes(character, clip, nodes, carry, way * toRadians(belt.turn));
}
