// Samples a clip as the values that Blockbench keys: per group, offsets from the rest pose.
import { vec3 } from 'gl-matrix';
import { isMoving, isStepped } from '../../../clip/keys.js';
import { copyOf, newQuat, newVec3, toRadians, type Quat, type Vec3 } from '../../../math/core.js';
import {
  compose,
  copyTransform,
  newTransform,
  relativeTo,
  type RigidTransform,
} from '../../../math/rigid-transform.js';
import { productOf, relativeRotation } from '../../../math/rotation.js';
import { between } from '../../../math/vector.js';
import type { Clip, Track } from '../../../rig/clip.js';
import { Pose } from '../../../rig/pose.js';
import { withAncestors, type Rig } from '../../../rig/rig.js';
import type { KeyChannel } from '../../bbmodel/keys.js';
import { nodesOf, type Group } from '../../bbmodel/outliner.js';
import { eulerPath } from '../euler.js';

/** A rig as a file of keyframes sees it. */
export interface Bones {
  rig: Rig;
  /** One for each node. */
  groups: readonly Group[];
  /** The nodes that the file can key. What any other does is handed down to its children. */
  keyable: ReadonlySet<number>;
  /** Whether a rotation follows the rest rotation, instead of adding to its angles. */
  composes?: boolean;
  /** Nodes whose rotation ignores that of their parents. */
  globalNodes?: readonly number[];
  /** What other layers put under the keys of a channel at a second, if anything. */
  under?(node: number, channel: KeyChannel, time: number): Vec3 | undefined;
}

export interface Channel {
  node: number;
  channel: KeyChannel;
  /** Degrees, units or factors, with the signs of Blockbench 5. */
  values: Vec3[];
  /** For a rotation, per value: the cosine between its x and z axes, which meet at gimbal lock. */
  overlaps?: number[];
}

/** The keyable nodes whose keys any of `clips` bears on. */
export function movedNodes({ rig, groups, keyable, globalNodes = [] }: Bones, clips: Clip[]): number[] {
  const moved = new Set([
    ...clips.flatMap(({ tracks }) => tracks.map(({ target }) => target)),
    ...globalNodes,
  ]);
  for (const node of rig.order) {
    const { parent } = rig.nodes[node];
    if (moved.has(groups[node].shape!) || (moved.has(parent) && !keyable.has(parent))) moved.add(node);
  }
  return rig.order.filter((node) => moved.has(node) && keyable.has(node));
}

/** Whether a channel moves, and only ever in steps. */
export function isStopMotion(
  { rig, groups, keyable }: Bones,
  clip: Clip,
  node: number,
  channel: KeyChannel,
): boolean {
  const { parent } = rig.nodes[node];
  const bears = ({ kind, target }: Track): boolean =>
    target === parent
      ? !keyable.has(parent) && (kind === 'rotation' ? channel !== 'scale' : channel === 'position')
      : [node, groups[node].shape].includes(target) &&
        kind === (channel === 'position' ? 'translation' : channel);
  const moving = clip.tracks.filter((track) => bears(track) && isMoving(track));
  return moving.length > 0 && moving.every(isStepped);
}

/** The three channels of each of `nodes`, at `times` in seconds. */
export function sampleChannels(bones: Bones, clip: Clip, nodes: number[], times: number[]): Channel[] {
  const { rig, groups, keyable, composes, globalNodes = [], under } = bones;
  const pose = new Pose(rig);
  const samples = nodes.map(() => ({
    positions: [] as Vec3[],
    rotations: [] as Quat[],
    scales: [] as Vec3[],
  }));
  for (const time of times) {
    pose.apply(clip, time / clip.duration || 0);
    nodes.forEach((node, index) => {
      const local = transformOf(pose, node, keyable);
      const ancestry = globalNodes.includes(node) && [...withAncestors(rig, [node])].reverse();
      const { positions, rotations, scales } = samples[index];
      positions.push(local.translation);
      rotations.push(ancestry ? productOf(...ancestry.map((each) => pose.rotations[each])) : local.rotation);
      scales.push(copyOf(pose.scales[groups[node].shape ?? node]));
    });
  }
  const bound = nodesOf(groups);
  return nodes.flatMap((node, index): Channel[] => {
    const { positions, rotations, scales } = samples[index];
    const restAt = (channel: KeyChannel, rest: Vec3, at: number): Vec3 =>
      vec3.add(newVec3(), rest, under?.(node, channel, times[at]) ?? newVec3());
    const restAngles = composes ? newVec3() : groups[node].angles;
    const keyed = composes
      ? rotations.map((rotation) => relativeRotation(newQuat(), bound[node].rotation, rotation))
      : rotations;
    const angles = eulerPath(keyed, restAt('rotation', restAngles, 0));
    const values: Record<KeyChannel, Vec3[]> = {
      rotation: angles.map((each, at) => between(restAt('rotation', restAngles, at), each)),
      position: positions.map((each, at) => between(restAt('position', bound[node].translation, at), each)),
      scale: scales.map((each, at) => {
        const below = under?.(node, 'scale', times[at]);
        // What is scaled away stays so, whatever its keys.
        return below ? (each.map((factor, axis) => (below[axis] ? factor / below[axis] : 1)) as Vec3) : each;
      }),
    };
    return [
      {
        node,
        channel: 'rotation',
        values: values.rotation,
        overlaps: angles.map(([, y]) => -Math.sin(toRadians(y))),
      },
      { node, channel: 'position', values: values.position },
      { node, channel: 'scale', values: values.scale },
    ];
  });
}

/** The local transform that puts a node where the pose has it, while the nodes with no keys above it rest. */
function transformOf(pose: Pose, node: number, keyable: ReadonlySet<number>): RigidTransform {
  const { nodes } = pose.skeleton;
  const posed = (at: number): RigidTransform => ({
    translation: pose.translations[at],
    rotation: pose.rotations[at],
  });
  const [transform, rest] = [copyTransform(newTransform(), posed(node)), newTransform()];
  for (let above = nodes[node].parent; above >= 0 && !keyable.has(above); above = nodes[above].parent) {
    compose(transform, posed(above), transform);
    compose(rest, nodes[above], rest);
  }
  return relativeTo(transform, rest, transform);
}
