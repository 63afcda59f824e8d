// Sets a clip that was captured anywhere in a room going from the place, and the way, that the rig stands.
import { mat4, quat, vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { constantTrack, movedNodesOf, withTracks } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { inverseOf, transformDirection } from '../math/affine.js';
import { boxOf, middleOf } from '../math/bounds.js';
import {
  headingOf,
  newMat4,
  newQuat,
  newVec3,
  toRadians,
  wrapDegrees,
  type Mat4,
  type Quat,
  type Vec3,
} from '../math/core.js';
import { mean } from '../math/series.js';
import type { Clip, SampledTrack } from '../rig/clip.js';
import { withAncestors } from '../rig/rig.js';
import { findRootMotion, netTurnOf } from './root-motion.js';
import { cutClip } from '../clip/cut.js';

/** The hips sway, so the way that they face is a mean over these many poses. */
const POSES = 48;
/** Degrees: hips that are this near to square with the travel, or with the axes, are only held askew. */
const ASKEW = 22;
const ON_AXIS = 0.1;

/** Where the hips are, and the degrees clockwise from forward that they face. */
export function followHips(
  { rig, rest, legs, forward }: Character,
  clip: Clip,
): (phase: number) => { place: Vec3; facing: number } {
  const pelvis = rig.nodes[legs[0].chain[0]].parent;
  const poseAt = createPoser(rig, clip, [pelvis]);
  const ahead = AXIS_VECTORS[forward];
  // A line across the hips stays level however far they pitch.
  const across: Vec3 = [ahead[2], 0, -ahead[0]];
  const [own, middle] = [
    rest.vectorIn(pelvis, across),
    rest.pointIn(pelvis, middleOf(boxOf(legs.map(({ hip }) => hip)))),
  ];
  return (phase) => {
    const matrix = poseAt(phase).world[pelvis];
    return {
      place: vec3.transformMat4(newVec3(), middle, matrix),
      facing: headingOf(across, transformDirection(matrix, own)),
    };
  };
}

/** The first `seconds` of the clip decide which way it sets out. */
export function facingForward(character: Character, clip: Clip, seconds = clip.duration): Clip {
  const { rig, legs, forward } = character;
  if (legs.length === 0 || rig.nodes[legs[0].chain[0]].parent < 0) return clip;
  const opening = cutClip(clip, [0, Math.min(seconds, clip.duration)]);
  const hipsAt = followHips(character, opening);
  const start = hipsAt(0);
  const turn = netTurnOf(character, opening, true);
  const phases = Array.from({ length: POSES }, (_, pose) => (pose + 0.5) / POSES);
  const facing =
    start.facing + mean(phases, (phase) => wrapDegrees(hipsAt(phase).facing - turn * phase - start.facing));
  const home = middleOf(boxOf(legs.map(({ hip }) => hip)));
  const turnedBy = (part: Clip, degrees: number): Clip => {
    const motion = mat4.fromTranslation(newMat4(), [home[0], 0, home[2]]);
    mat4.rotateY(motion, motion, toRadians(degrees));
    return movedBy(
      character,
      part,
      mat4.translate(motion, motion, [-start.place[0], 0, -start.place[2]]) as Mat4,
    );
  };
  const travel = findRootMotion(character, turnedBy(opening, facing), [])?.travel;
  const course = travel ? headingOf(AXIS_VECTORS[forward], travel) : -facing;
  const skewOf = (degrees: number): number => degrees - 90 * Math.round(degrees / 90);
  // A loop that was made to run exactly along an axis may hold its hips any way, as in a strafe.
  if (travel && Math.abs(skewOf(course + facing)) < ON_AXIS) return turnedBy(clip, facing - skewOf(facing));
  const skew = skewOf(course);
  return turnedBy(clip, facing + (Math.abs(skew) < ASKEW ? skew : 0));
}

/** Changes the keys of the topmost node that carries the hips, so that those above it stay at rest. */
function movedBy({ rig, legs }: Character, clip: Clip, motion: Mat4): Clip {
  const above = [...withAncestors(rig, [rig.nodes[legs[0].chain[0]].parent])];
  const moving = movedNodesOf(rig, clip);
  const top = above.findLast((node) => moving.has(node)) ?? above[0];
  const parent = createPoser(rig, clip, [top])(0).world[rig.nodes[top].parent] ?? newMat4();
  const local = mat4.multiply(newMat4(), inverseOf(parent), mat4.multiply(newMat4(), motion, parent));
  const turn = mat4.getRotation(newQuat(), local);
  const tracks = (['translation', 'rotation'] as const).map((kind) => {
    const track =
      clip.tracks.find((each): each is SampledTrack => each.kind === kind && each.target === top) ??
      constantTrack(kind, top, rig.nodes[top][kind]);
    const values = track.values.slice();
    const width = kind === 'rotation' ? 4 : 3;
    const key: number[] = [];
    for (let at = 0; at < values.length; at += width) {
      for (let part = 0; part < width; part++) key[part] = values[at + part];
      const isTangent = track.interpolation === 'cubic' && (at / width) % 3 !== 1;
      if (kind === 'rotation') quat.multiply(key as Quat, turn, key as Quat);
      else if (isTangent) vec3.transformQuat(key as Vec3, key as Vec3, turn);
      else vec3.transformMat4(key as Vec3, key as Vec3, local);
      for (let part = 0; part < width; part++) values[at + part] = key[part];
    }
    return { ...track, values };
  });
  return withTracks(clip, tracks);
}
