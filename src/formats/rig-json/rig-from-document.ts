import { mat4, vec3 } from 'gl-matrix';
import type { Clip, CurveTrack } from '../../rig/clip.js';
import type { CurveKey } from '../../rig/curve.js';
import { newMat4, newQuat, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import type { Conventions } from '../../rig/conventions.js';
import { childrenOf, orderFromRoots, type Joint, type Rig, type RigNode } from '../../rig/rig.js';
import { fromExtras } from '../bake-record.js';
import { uniqueNames } from '../../rig/names.js';
import { quote, warnOf } from '../problems.js';
import {
  MS_PER_SECOND,
  type DocumentAnimation,
  type DocumentJoint,
  type DocumentKey,
  type DocumentPart,
  type RigDocument,
} from './document.js';

export const RIG_JSON_CONVENTIONS: Conventions = {
  forward: '+z',
  isAligned: true,
  profile: 'machine',
  unit: 'voxel',
  hasOptionalPivots: true,
};

/**
 * The rig without meshes. Node i and binding i are part i. The binding takes vertices as they are
 * stored, in model space. Whatever is ignored is added to `warnings`.
 */
export function rigFromDocument(doc: RigDocument, warnings: string[] = []): Rig {
  const partIndex = indexByName(doc.parts, 'part', warnings);
  const parents = findParents(doc.parts, partIndex, warnings);
  const nodes = doc.parts.map(({ name }, index): RigNode => ({
    name,
    parent: parents[index],
    translation: newVec3(),
    rotation: newQuat(),
    scale: [1, 1, 1],
  }));
  const order = orderFromRoots(
    nodes,
    parents.flatMap((parent, index) => (parent < 0 ? [index] : [])),
  );

  const strays = doc.joints.filter((joint) => !partIndex.has(joint.part));
  warnOf(
    warnings,
    'Joints on parts that do not exist are ignored',
    strays.map((joint) => quote(joint.name)),
  );
  const placed = doc.joints.filter((joint) => partIndex.has(joint.part));
  const origins = findOrigins(doc.parts, placed, nodes, order);
  nodes.forEach((node, index) =>
    vec3.subtract(node.translation, origins[index], origins[node.parent] ?? newVec3()),
  );

  return {
    format: 'rig-json',
    conventions: RIG_JSON_CONVENTIONS,
    nodes,
    order,
    joints: placed.map((joint) => toJoint(joint, partIndex.get(joint.part)!, origins)),
    bindings: origins.map((origin, node) => ({
      node,
      inverseBind: mat4.fromTranslation(newMat4(), vec3.subtract(newVec3(), newVec3(), origin)),
    })),
    meshes: [],
    clips: toClips(doc.animations ?? [], indexByName(placed, 'joint', warnings), warnings),
  };
}

function indexByName(
  items: readonly { name: string }[],
  kind: string,
  warnings: string[],
): Map<string, number> {
  const indices = new Map<string, number>();
  const repeats: string[] = [];
  items.forEach(({ name }, index) =>
    indices.has(name) ? repeats.push(quote(name)) : indices.set(name, index),
  );
  warnOf(warnings, `A ${kind} name is used twice, and refers to the first`, repeats);
  return indices;
}

function findParents(
  parts: readonly DocumentPart[],
  partIndex: Map<string, number>,
  warnings: string[],
): number[] {
  const parents = parts.map(({ parent }) => (parent === undefined ? -1 : (partIndex.get(parent) ?? -1)));
  const orphans = parts.filter(({ parent }, index) => parent && parents[index] < 0);
  warnOf(
    warnings,
    'Parts whose parent does not exist are treated as roots',
    orphans.map(({ name }) => quote(name)),
  );

  // Climbing from each part in file order, the part whose parent is already on the path becomes a root.
  const reachedFrom = parts.map(() => -1);
  const cut: string[] = [];
  for (let start = 0; start < parts.length; start++) {
    for (let part = start; part >= 0 && reachedFrom[part] < 0; part = parents[part]) {
      reachedFrom[part] = start;
      if (reachedFrom[parents[part]] !== start) continue;
      parents[part] = -1;
      cut.push(quote(parts[part].name));
    }
  }
  warnOf(warnings, 'Parents form a cycle, which is cut by making a root of', cut);
  return parents;
}

/** Per part, the point in model space that it turns about, or one that stands for where it is. */
function findOrigins(
  parts: readonly DocumentPart[],
  joints: readonly DocumentJoint[],
  nodes: readonly RigNode[],
  order: readonly number[],
): Vec3[] {
  const hinges = new Map<string, Vec3>();
  for (const joint of joints) {
    if (joint.kind === 'rotation' && !hinges.has(joint.part)) hinges.set(joint.part, joint.pivot);
  }
  const origins = parts.map(
    ({ name, pivot }) => hinges.get(name) ?? (pivot.some(Boolean) ? pivot : undefined),
  );
  const children = childrenOf(nodes);
  for (const node of order.toReversed()) {
    origins[node] ??= meanOf(children[node].flatMap((child) => (origins[child] ? [origins[child]] : [])));
  }
  for (const node of order) origins[node] ??= origins[nodes[node].parent] ?? newVec3();
  return origins as Vec3[];
}

function meanOf(points: readonly Vec3[]): Vec3 | undefined {
  if (points.length === 0) return undefined;
  const sum = newVec3();
  for (const point of points) vec3.add(sum, sum, point);
  return [sum[0] / points.length, sum[1] / points.length, sum[2] / points.length];
}

function toJoint(joint: DocumentJoint, node: number, origins: readonly Vec3[]): Joint {
  const { name, kind, min, max, rest, drive } = joint;
  const axis = newVec3();
  axis['xyz'.indexOf(joint.axis)] = kind === 'rotation' && joint.axis === 'x' ? -1 : 1;
  const pivot = vec3.subtract(newVec3(), joint.pivot, origins[node]);
  const isMounted = joint.offset?.some(Boolean) || joint.orient?.some(Boolean);
  return {
    name,
    node,
    kind,
    axis,
    pivot,
    min,
    max,
    rest,
    drive,
    ...(isMounted && { mount: mountOf(joint, pivot) }),
  };
}

function mountOf({ offset = newVec3(), orient = newVec3() }: DocumentJoint, pivot: Vec3): Mat4 {
  const mount = newMat4();
  mat4.translate(mount, mount, vec3.add(newVec3(), offset, pivot));
  mat4.rotateZ(mount, mount, orient[2]);
  mat4.rotateY(mount, mount, orient[1]);
  mat4.rotateX(mount, mount, -orient[0]);
  mat4.translate(mount, mount, vec3.negate(newVec3(), pivot));
  return mount;
}

function toClips(
  animations: readonly DocumentAnimation[],
  jointIndex: Map<string, number>,
  warnings: string[],
): Clip[] {
  const names = uniqueNames(animations.map(({ name }) => name));
  const strays: string[] = [];
  const clips = animations.map(({ periodMs, looping, autoPlay, tracks = [], extras }, index): Clip => ({
    name: names[index],
    duration: periodMs / MS_PER_SECOND,
    looping,
    autoPlay,
    ...fromExtras(extras),
    tracks: tracks.flatMap(({ joint, keyframes }): CurveTrack[] => {
      const target = jointIndex.get(joint);
      if (target !== undefined) return [{ kind: 'curve', target, keys: keyframes.map(toKey) }];
      strays.push(quote(joint));
      return [];
    }),
  }));
  warnOf(warnings, 'Tracks on joints that do not exist are ignored', strays);
  return clips;
}

function toKey({ tMs, value, interp, inHandle, outHandle }: DocumentKey): CurveKey {
  const key: CurveKey = { time: tMs / MS_PER_SECOND, value, easing: interp };
  if (inHandle) key.inHandle = [inHandle[0] / MS_PER_SECOND, inHandle[1]];
  if (outHandle) key.outHandle = [outHandle[0] / MS_PER_SECOND, outHandle[1]];
  return key;
}
