import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { directionOf, newMat4, newVec3, toDegrees, wrapDegrees, type Vec3 } from '../math/core.js';
import { angleAbout } from '../math/vector.js';
import { resample } from '../clip/resample.js';
import { worldMatricesOf } from '../clip/sampled-clip.js';
import { transformDirection } from '../math/affine.js';
import { maxBy, spread } from '../math/series.js';

/** Degrees; entry i is at phase i / length. */
export interface AngleTrace {
  /** The name of the part's node. */
  name: string;
  /** How far the part has turned against the one above it since the rest pose, about the axis it turns most. */
  local: Float32Array;
  /** Its pitch in the scene: 0 is level and ahead (outward on a sprawled leg), -90 straight down. A flat foot reads 0. */
  world: Float32Array;
}

/** Two directions of the rest pose: the axis that an angle is taken about, and one square to it. */
type Plane = [hinge: Vec3, ahead: Vec3];

const SAMPLES = 120;
/** How much more a part must turn about another axis before that is shown instead of the usual one. */
const PREFERENCE = 2;
/** Leg lengths: a foot further than this to the side of its hip is sprawled. */
const SPRAWL = 0.5;

/** One trace for each segment of a leg, from the hip down, and one for its foot if it has an ankle. */
export function traceLegAngles(character: Character, clip: Clip, legIndex: number): AngleTrace[] {
  const { rig, rest } = character;
  const leg = character.legs[legIndex];
  const parts: { node: number; span?: Vec3 }[] = [...leg.segments];
  if (leg.ankle >= 0) parts.push({ node: leg.ankle });
  const nodes = [rig.nodes[leg.chain[0]].parent, ...parts.map((part) => part.node)];
  const worldAt = worldMatricesOf(resample(rig, clip, SAMPLES), nodes);
  const poses = Array.from({ length: SAMPLES }, (_, frame) =>
    nodes.map((node) => worldAt(frame)[node] ?? newMat4()),
  );
  /** Per sample, where one of `nodes` carries a direction of the rest pose. */
  const carry = (direction: Vec3, index: number): Vec3[] => {
    const inNode = nodes[index] < 0 ? direction : rest.vectorIn(nodes[index], direction);
    return poses.map((matrices) => transformDirection(matrices[index], inNode));
  };

  const forward = AXIS_VECTORS[character.forward];
  const outward = newVec3(leg.tread[0] - leg.hip[0], 0, leg.tread[2] - leg.hip[2]);
  const right = directionOf(forward, 90);
  const isSprawled = Math.abs(vec3.dot(outward, right)) > SPRAWL * character.legLength;
  const sideways = isSprawled ? vec3.normalize(outward, outward) : right;
  const uprights = (isSprawled ? [sideways, forward] : [forward, sideways]).map((ahead): Plane => [
    directionOf(ahead, 90),
    ahead,
  ]);
  const level: Plane = [[0, 1, 0], forward];

  return parts.map(({ node, span }, index) => {
    const bendIn = ([hinge, ahead]: Plane): Float32Array => {
      const [above, own, hinges] = [carry(ahead, index), carry(ahead, index + 1), carry(hinge, index + 1)];
      return unwrap(hinges.map((axis, sample) => angleAbout(axis, above[sample], own[sample])));
    };
    const pitchIn = ([hinge, ahead]: Plane): Float32Array => {
      const own = carry(ahead, index + 1);
      const atRest = span ? angleAbout(hinge, ahead, span) : 0;
      const hinges = carry(hinge, index + 1);
      return unwrap(
        hinges.map((axis, sample) => atRest + angleAbout(axis, directionOf(axis, -90), own[sample])),
      );
    };
    const bends = [...uprights, level].map(bendIn);
    const planeOf = (count: number): number =>
      maxBy(
        bends.slice(0, count).keys(),
        (plane) => (spread(bends[plane]) + 1) * (plane === 0 ? PREFERENCE : 1),
      ) ?? 0;
    return { name: rig.nodes[node].name, local: bends[planeOf(3)], world: pitchIn(uprights[planeOf(2)]) };
  });
}

/** Degrees, each within half a turn of the one before, so that a graph has no jumps. Legs mostly point down. */
function unwrap(radians: number[]): Float32Array {
  let before = -45;
  return Float32Array.from(radians, (angle) => (before += wrapDegrees(toDegrees(angle) - before)));
}
