// Solves a project's IK into rotation keys. The editor solves it in every frame, and saves only where the controls are.
import { mat4, quat, vec3 } from 'gl-matrix';
import { inverseOf } from '../../math/affine.js';
import { newQuat, newVec3, originOf, type Quat, type Vec3 } from '../../math/core.js';
import { reachFor } from '../../math/fabrik.js';
import { relativeRotation, shortestArc } from '../../math/rotation.js';
import { between } from '../../math/vector.js';
import type { Clip, SampledTrack } from '../../rig/clip.js';
import { Pose } from '../../rig/pose.js';
import type { RigNode } from '../../rig/rig.js';
import { quote, warnOf } from '../problems.js';
import { vectorAt } from './fields.js';
import type { Outline } from './outliner.js';

const PASSES = 20;

export interface IkChain {
  /** The node that the end follows. */
  control: number;
  /** The nodes that turn, parents first. */
  bones: number[];
  /** The end, in the space of the last bone. */
  end: Vec3;
  /** The node at the end, if it keeps the rotation that it had. */
  locked?: number;
}

/** A chain runs from a control's source, or else from below its own group, down to its target. */
export function readIkChains({ groups, holders }: Outline, warnings: string[]): IkChain[] {
  const nodeOf = new Map(groups.map(({ uuid }, node) => [uuid, node]));
  const elements = new Map([...holders.keys()].map((element) => [element.uuid, element]));
  const [broken, poled]: string[][] = [[], []];
  const chains = groups.flatMap(({ element, name, parent }, control): IkChain[] => {
    if (!element?.ik_target) return [];
    const [target, locator] = [nodeOf.get(element.ik_target), elements.get(element.ik_target)];
    const last = target === undefined ? locator && holders.get(locator) : groups[target].parent;
    const source = element.ik_source ? nodeOf.get(element.ik_source) : undefined;
    const above = source === undefined ? parent : groups[source].parent;
    const bones: number[] = [];
    let node = last ?? -1;
    for (; node >= 0 && node !== above; node = groups[node].parent) bones.unshift(node);
    if (node !== above || bones.length === 0 || (element.ik_source && bones[0] !== source)) {
      broken.push(quote(name));
      return [];
    }
    if (element.ik_pole) poled.push(quote(name));
    const point =
      target === undefined
        ? vectorAt(locator!.position ?? locator!.from, `the target of ${quote(name)}`)
        : groups[target].origin;
    return [
      {
        control,
        bones,
        end: between(groups[last!].origin, point),
        locked: element.lock_ik_target_rotation === true ? target : undefined,
      },
    ];
  });
  warnOf(warnings, 'IK controls with no chain of groups to their target are ignored', broken);
  warnOf(warnings, 'The poles of these IK controls are not played, so a knee may point another way', poled);
  return chains;
}

/** The clip's tracks, with the rotations that the chains set at `times` in place of their own. */
export function withIk(nodes: RigNode[], chains: IkChain[], clip: Clip, times: Float64Array): Clip['tracks'] {
  const turned = new Set(
    chains.flatMap(({ bones, locked }) => (locked === undefined ? bones : [...bones, locked])),
  );
  const solved = [...turned].map((target): SampledTrack => ({
    kind: 'rotation',
    target,
    interpolation: 'linear',
    times,
    values: new Float32Array(4 * times.length),
  }));
  const pose = new Pose({ nodes, order: [...nodes.keys()], joints: [] });
  times.forEach((time, key) => {
    pose.sample(clip, time / clip.duration || 0).updateWorld();
    for (const chain of chains) solve(pose, chain);
    for (const { target, values } of solved) values.set(pose.rotations[target], 4 * key);
  });
  return [...clip.tracks.filter(({ kind, target }) => kind !== 'rotation' || !turned.has(target)), ...solved];
}

/** It starts from the chain's rest rotations, so a bone's own rotation keys count for nothing. */
function solve(pose: Pose, { control, bones, end, locked }: IkChain): void {
  const { world, rotations, translations, skeleton } = pose;
  const rotationOf = (node: number): Quat => mat4.getRotation(newQuat(), world[node]);
  const kept = locked === undefined ? undefined : rotationOf(locked);
  const goal = originOf(world[control]);
  for (const bone of bones) quat.copy(rotations[bone], skeleton.nodes[bone].rotation);
  pose.updateWorld(bones);
  const points = [
    ...bones.map((bone) => originOf(world[bone])),
    vec3.transformMat4(newVec3(), end, world[bones.at(-1)!]),
  ];
  const lengths = bones.map((_, index) => vec3.distance(points[index], points[index + 1]));
  reachFor(points, lengths, goal, PASSES);
  bones.forEach((bone, index) => {
    const wanted = vec3.transformMat4(
      newVec3(),
      points[index + 1],
      inverseOf(pose.updateWorld([bone]).world[bone]),
    );
    quat.multiply(
      rotations[bone],
      rotations[bone],
      shortestArc(newQuat(), translations[bones[index + 1]] ?? end, wanted),
    );
    pose.updateWorld([bone]);
  });
  if (kept) quat.normalize(rotations[locked!], relativeRotation(kept, rotationOf(bones.at(-1)!), kept));
  pose.updateWorld();
}
