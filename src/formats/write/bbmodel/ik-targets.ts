// Blockbench solves a project's IK in every animation, over any keys. So a leg is moved by keying its target.
import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf } from '../../../math/affine.js';
import { newMat4, newQuat, newVec3, type Quat } from '../../../math/core.js';
import { relativeRotation } from '../../../math/rotation.js';
import { withTracks } from '../../../clip/keys.js';
import type { Clip, SampledTrack } from '../../../rig/clip.js';
import { Pose } from '../../../rig/pose.js';
import type { Rig } from '../../../rig/rig.js';
import { withIk, type IkChain } from '../../bbmodel/ik.js';
import type { Group } from '../../bbmodel/outliner.js';

/** The clip with each control at the end of its chain, and each foot turned as the clip has it. */
export function withIkTargets(
  rig: Rig,
  groups: readonly Group[],
  chains: IkChain[],
  clip: Clip,
  seconds: number[],
): Clip {
  const times = Float64Array.from(seconds);
  const trackOf = (
    kind: SampledTrack['kind'],
    target: number,
    valueAt: (phase: number) => number[],
  ): SampledTrack => ({
    kind,
    target,
    interpolation: 'linear',
    times,
    values: Float64Array.from(seconds.flatMap((time) => valueAt(time / clip.duration))),
  });
  const pose = new Pose(rig);
  const controls = chains.map(({ control, bones, end }) =>
    trackOf('translation', control, (phase) => {
      const { world } = pose.sample(clip, phase).updateWorld();
      const goal = vec3.transformMat4(newVec3(), end, world[bones.at(-1)!]);
      return vec3.transformMat4(goal, goal, inverseOf(world[rig.nodes[control].parent] ?? newMat4()));
    }),
  );
  const aimed = withTracks(clip, controls);

  // The solver may bend a chain another way to the same end, which would tilt the foot below it.
  const solved = { ...aimed, tracks: withIk(rig.nodes, chains, aimed, times) };
  const rotationIn = (played: Clip, node: number, phase: number): Quat =>
    mat4.getRotation(newQuat(), pose.sample(played, phase).updateWorld().world[node]);
  const feet = chains.flatMap(({ control, bones, locked }) => {
    const foot = groups.findIndex(({ uuid }) => uuid === groups[control].element!.ik_target);
    if (foot < 0 || locked !== undefined) return [];
    return trackOf('rotation', foot, (phase) => {
      const wanted = rotationIn(clip, foot, phase);
      return quat.normalize(
        wanted,
        relativeRotation(wanted, rotationIn(solved, bones.at(-1)!, phase), wanted),
      );
    });
  });
  return withTracks(aimed, feet);
}
