import { vec3 } from 'gl-matrix';
import type { Anatomy, AnatomyHints, Leg, UpperBodyChains } from '../anatomy/anatomy.js';
import { findAnatomy } from '../anatomy/find-anatomy.js';
import { pointsByNode } from '../anatomy/patches.js';
import { refineLegs } from '../anatomy/refine-legs.js';
import { findUpperBody } from '../anatomy/upper-body.js';
import { constantTrack } from '../clip/keys.js';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { Pose } from '../rig/pose.js';
import { RestPose } from '../rig/rest-pose.js';
import type { Rig } from '../rig/rig.js';
import { findMass, type Mass } from './mass.js';

/** A rig with all that is known of its body. Nothing changes it. Positions are in model space, in the standing pose. */
export interface Character extends Readonly<Anatomy> {
  /** As it was read. Clips play on this, so what they leave alone stays as the file has it. */
  readonly rig: Rig;
  /** The standing pose. For a rig that only a clip stands up, it is not the rest pose of `rig`. */
  readonly rest: RestPose;
  readonly legs: Leg[];
  readonly upperBody: UpperBodyChains;
  readonly mass: Mass;
  /** Per node, some of the vertices that it moves most. */
  readonly nodePoints: Vec3[][];
}

/** Throws `unknown-node` when a hint names a node that the rig lacks. */
export function createCharacter(rig: Rig, hints: AnatomyHints = {}): Character {
  return characterFrom(rig, findAnatomy(rig, hints));
}

/** For an anatomy that is known already. */
export function characterFrom(rig: Rig, anatomy: Anatomy): Character {
  const standing = anatomy.standingClip === undefined ? rig : restingIn(rig, rig.clips[anatomy.standingClip]);
  const rest = new RestPose(standing);
  const mass = findMass(standing, rest);
  const centres = new Map(
    mass.points.map(({ node, centre }) => [node, vec3.transformMat4(newVec3(), centre, rest.world[node])]),
  );
  const legs = refineLegs(standing, rest, anatomy, centres);
  const nodePoints = pointsByNode(standing, rest);
  const upperBody = findUpperBody(standing, rest, anatomy, nodePoints);
  return { ...anatomy, rig, rest, legs, upperBody, mass, nodePoints };
}

/** The rig with the first pose of `clip` as its rest pose. */
function restingIn(rig: Rig, clip: Clip): Rig {
  const pose = new Pose(rig).sample(clip, 0);
  return {
    ...rig,
    nodes: rig.nodes.map((node, index) => ({
      ...node,
      translation: pose.translations[index],
      rotation: pose.rotations[index],
      scale: pose.scales[index],
    })),
    joints: rig.joints.map((joint, index) => ({ ...joint, rest: pose.jointValues[index] })),
  };
}

/** Makes a clip that starts from the standing pose play on `rig`, by keying the channels that stand it up. */
export function withStandingKeys({ rig, rest, standingClip = -1 }: Character, clip: Clip): Clip {
  const { nodes, joints } = rest.skeleton;
  const kindOf = ({ kind }: Track): SampledTrack['kind'] => (kind === 'curve' ? 'joint' : kind);
  const keyed = new Set(clip.tracks.map((track) => kindOf(track) + track.target));
  const held = (rig.clips[standingClip]?.tracks ?? []).flatMap((track): SampledTrack[] => {
    const [kind, { target }] = [kindOf(track), track];
    if (kind === 'weights' || keyed.has(kind + target)) return [];
    const value = kind === 'joint' ? [joints[target].rest] : nodes[target][kind];
    return [constantTrack(kind, target, value)];
  });
  return { ...clip, tracks: [...clip.tracks, ...held] };
}
