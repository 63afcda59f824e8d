import { quat, vec3 } from 'gl-matrix';
import type { Anatomy, AnatomyHints, Leg, UpperBodyChains } from '../anatomy/anatomy.js';
import { findAnatomy } from '../anatomy/find-anatomy.js';
import { pointsByNode } from '../anatomy/patches.js';
import { refineLegs } from '../anatomy/refine-legs.js';
import { findUpperBody } from '../anatomy/upper-body.js';
import { constantTrack } from '../clip/keys.js';
import { newVec3, type Vec3 } from '../math/core.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import type { Pose } from '../rig/pose.js';
import { RestPose } from '../rig/rest-pose.js';
import type { Rig } from '../rig/rig.js';
import { findMass, type Mass } from './mass.js';

/** A rig with all that is known of its body. Nothing changes it. Positions are in model space, in the standing pose. */
export interface Character extends Readonly<Anatomy> {
  /** As it was read. Clips play on this, so what they leave alone stays as the file has it. */
  readonly rig: Rig;
  /** The standing pose. Where the clips are the better guide, it is not the rest pose of `rig`. */
  readonly rest: RestPose;
  readonly legs: Leg[];
  readonly upperBody: UpperBodyChains;
  readonly mass: Mass;
  /** Per node, some of the vertices that it moves most; none for a `foreign` node. */
  readonly nodePoints: Vec3[][];
}

/** Throws `unknown-node` when a hint names a node that the rig lacks. */
export function createCharacter(rig: Rig, hints: AnatomyHints = {}): Character {
  return characterFrom(rig, findAnatomy(rig, hints));
}

/** Whether it is bones with no mesh on the legs, so that its soles may be a finger's width out. */
export function isBareSkeleton({ rig, hasGuessedSoles }: Character): boolean {
  return hasGuessedSoles && rig.joints.length === 0;
}

/** For an anatomy that is known already. */
export function characterFrom(rig: Rig, anatomy: Anatomy): Character {
  const standing = { ...rig, ...anatomy.standing, meshes: anatomy.hasGuessedSoles ? [] : rig.meshes };
  const rest = new RestPose(standing);
  const mass = findMass(standing, rest, anatomy.foreign);
  const centres = new Map(
    mass.points.map(({ node, centre }) => [node, vec3.transformMat4(newVec3(), centre, rest.world[node])]),
  );
  const legs = refineLegs(standing, rest, anatomy, centres);
  const nodePoints = pointsByNode(standing, rest, anatomy.foreign);
  const upperBody = findUpperBody(standing, rest, anatomy, nodePoints);
  return { ...anatomy, rig, rest, legs, upperBody, mass, nodePoints };
}

/**
 * Makes a clip that starts from the standing pose play on `rig`: keys the channels in which that differs from the
 * rest pose, and gives each copy of the skeleton the same keys.
 */
export function withStandingKeys({ rig, rest, copies }: Character, clip: Clip): Clip {
  const { nodes, joints } = rest.skeleton;
  const kindOf = ({ kind }: Track): SampledTrack['kind'] => (kind === 'curve' ? 'joint' : kind);
  const tracks = new Map(clip.tracks.map((track) => [kindOf(track) + track.target, track]));
  const hold = (kind: SampledTrack['kind'], target: number, value: number[], atRest: number[]): void => {
    if (!tracks.has(kind + target) && value.some((part, index) => part !== atRest[index]))
      tracks.set(kind + target, constantTrack(kind, target, value));
  };
  joints.forEach((joint, index) => hold('joint', index, [joint.rest], [rig.joints[index].rest]));
  for (const kind of ['translation', 'rotation', 'scale'] as const) {
    for (const node of rig.order) hold(kind, node, nodes[node][kind], rig.nodes[node][kind]);
    for (const [own, copy] of copies) {
      const track = tracks.get(kind + own);
      if (track) tracks.set(kind + copy, { ...track, target: copy });
    }
  }
  return { ...clip, tracks: [...tracks.values()] };
}

/** Gives each copy of the skeleton the local values of the walker's own. */
export function poseCopies({ copies }: Character, { translations, rotations }: Pose): void {
  for (const [own, copy] of copies) {
    vec3.copy(translations[copy], translations[own]);
    quat.copy(rotations[copy], rotations[own]);
  }
}
