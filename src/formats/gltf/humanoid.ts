// Reads the humanoid bone map of a VRM 0.x or 1.0 avatar, or of a VRM animation.
import type { GLTF } from '@gltf-transform/core';
import type { Conventions } from '../../rig/conventions.js';
import { isWithin, type RigNode } from '../../rig/rig.js';
import { isRecord } from '../json.js';

interface Humanoid {
  /** Nodes, by VRM 1.0's names for bones. */
  bones: Record<string, number>;
  forward: Conventions['forward'];
}

/** Newest first, for a file that has two. */
const EXTENSIONS = [
  ['VRMC_vrm', '+z'],
  ['VRMC_vrm_animation', '+z'],
  ['VRM', '-z'],
] as const;

/** VRM 1.0 named the thumb's bones one further in. */
const THUMB_BONES: Record<string, string> = { Proximal: 'Metacarpal', Intermediate: 'Proximal' };

export function readHumanoid(
  json: GLTF.IGLTF,
  nodes: readonly RigNode[],
  order: readonly number[],
  warnings: string[],
): Humanoid | undefined {
  const posed = new Set<unknown>(order);
  for (const [name, forward] of EXTENSIONS) {
    const extension = json.extensions?.[name];
    if (!isRecord(extension) || !isRecord(extension.humanoid)) continue;
    const entries = entriesOf(extension.humanoid.humanBones).filter(([, node]) => posed.has(node));
    const bones = Object.fromEntries(entries) as Humanoid['bones'];
    if (hasTwoLegs(bones, nodes)) return { bones, forward };
    warnings.push(`The humanoid map in ${name} does not give two legs below the hips, so it is ignored.`);
  }
  return undefined;
}

/** VRM 0.x has a list, and 1.0 an object. */
function entriesOf(humanBones: unknown): [bone: string, node: unknown][] {
  if (Array.isArray(humanBones))
    return humanBones
      .filter(isRecord)
      .flatMap(({ bone, node }) => (typeof bone === 'string' ? [[renamed(bone), node]] : []));
  if (!isRecord(humanBones)) return [];
  return Object.entries(humanBones).map(([bone, entry]) => [bone, isRecord(entry) && entry.node]);
}

function renamed(bone: string): string {
  return bone.replace(/Thumb(Proximal|Intermediate)$/, (_, part: string) => `Thumb${THUMB_BONES[part]}`);
}

function hasTwoLegs(bones: Humanoid['bones'], nodes: readonly RigNode[]): boolean {
  const legs = ['left', 'right'].map((side) =>
    ['hips', `${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`].map((bone) => bones[bone]),
  );
  const descends = (chain: number[]): boolean =>
    chain.every((node, at) => node !== undefined && (at === 0 || isWithin(nodes, node, chain[at - 1])));
  return legs.every(descends) && new Set(legs.flat()).size === 7;
}
