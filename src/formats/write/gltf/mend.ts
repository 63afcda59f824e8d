import type { GLTF } from '@gltf-transform/core';
import { quat } from 'gl-matrix';
import { clamp, type Quat } from '../../../math/core.js';
import { isWithin, type Rig } from '../../../rig/rig.js';
import { toFloats } from '../../glb/accessor.js';
import { recordsIn } from '../../glb/records.js';
import { quote, warnOf } from '../../problems.js';
import { ascend } from '../glb/animation.js';
import { toUnitLength } from '../glb/unit-length.js';
import type { GltfAsset } from './asset.js';
import { mendWeights } from './mend-weights.js';

const TRANSFORM_WIDTHS: Record<string, number> = { translation: 3, rotation: 4, scale: 3 };
/** Nearer to 1 than this, a quaternion's length is left as its author wrote it. */
const UNIT_TOLERANCE = 1e-6;

/** Mends the faults that real exporters leave and the validator counts as errors. No pose changes. */
export function mendData(asset: GltfAsset, rig: Rig, notes: string[]): void {
  const { json } = asset;
  if (typeof json.asset.minVersion !== 'string') json.asset.version = '2.0';
  for (const primitive of asset.primitives()) mendPrimitive(asset, primitive);
  for (const skin of json.skins ?? []) mendSkin(asset, skin, rig);
  const thinned = (json.animations ?? []).flatMap((animation, index) =>
    mendAnimation(asset, animation, rig) ? [quote(rig.clips[index].name)] : [],
  );
  warnOf(notes, 'Channels that drive nothing are left out, in', thinned);
}

/** The part of the mending that must wait until every animation is in place. */
export function mendStructure(json: GLTF.IGLTF, rig: Rig): void {
  const channels = json.animations?.flatMap((animation) => animation.channels);
  const animated = new Set(channels?.map(({ target }) => target.node));
  json.nodes?.forEach((node, index) => {
    const { translation, rotation, scale } = rig.nodes[index];
    if (node.matrix && (animated.has(index) || node.translation || node.rotation || node.scale)) {
      Object.assign(node, { matrix: undefined, translation, rotation, scale });
    }
    if (node.rotation && Math.abs(quat.length(node.rotation as Quat) - 1) > UNIT_TOLERANCE)
      node.rotation = rotation;
    node.children &&= [...new Set(node.children)];
    const primitives = json.meshes?.[node.mesh ?? -1]?.primitives;
    if (!primitives?.some(({ attributes = {} }) => 'JOINTS_0' in attributes)) delete node.skin;
  });
  // The writer lists buffers and views anew, without the extensions that compressed them.
  const named = recordsIn({ ...json, buffers: [], bufferViews: [] }).flatMap(({ extensions }) =>
    Object.keys(extensions ?? {}),
  );
  json.extensionsRequired = [...new Set(json.extensionsRequired)];
  json.extensionsUsed = [...new Set([json.extensionsUsed ?? [], json.extensionsRequired, named].flat())];
}

function mendPrimitive(asset: GltfAsset, { attributes = {} }: GLTF.IMeshPrimitive): void {
  for (const [semantic, accessor] of Object.entries(attributes)) {
    const { values, width } = asset.elements(accessor);
    if (!(values instanceof Float32Array)) continue;
    values.forEach((value, slot) => {
      if (!Number.isFinite(value)) values[slot] = 0;
      if (semantic === 'COLOR_0') values[slot] = clamp(values[slot], 0, 1);
      if (semantic === 'TANGENT' && slot % width === 3) values[slot] = value < 0 ? -1 : 1;
    });
    if (semantic === 'NORMAL' || semantic === 'TANGENT') toUnitLength(values, 3, width);
  }

  const sets = [];
  for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) {
    sets.push({
      joints: asset.elements(attributes[`JOINTS_${set}`]).values,
      stored: asset.elements(attributes[`WEIGHTS_${set}`]),
    });
  }
  if (sets.length === 0) return;
  // Some exporters fill the slots that have no weight with a joint that no skin has.
  const jointCount = (asset.json.skins ?? []).reduce(
    (most, { joints }) => Math.max(most, joints?.length ?? 0),
    0,
  );
  for (const { joints } of sets) {
    for (let slot = 0; slot < joints.length; slot++) if (joints[slot] >= jointCount) joints[slot] = 0;
  }
  // Sets may differ in type, so several are summed as floats.
  if (sets.length > 1) for (const { stored } of sets) stored.values = toFloats(stored);
  const { values } = sets[0].stored;
  const whole = values instanceof Float32Array ? 1 : values instanceof Uint8Array ? 0xff : 0xffff;
  mendWeights(
    sets.map(({ joints, stored }) => ({ joints, weights: stored.values })),
    whole,
  );
}

function mendSkin(asset: GltfAsset, skin: GLTF.ISkin, { nodes }: Rig): void {
  const { skeleton, joints = [], inverseBindMatrices } = skin;
  if (skeleton !== undefined && !joints.every((joint) => isWithin(nodes, joint, skeleton)))
    delete skin.skeleton;
  if (inverseBindMatrices === undefined) return;
  const { values } = asset.elements(inverseBindMatrices);
  // The bottom row of each matrix must be exactly 0, 0, 0, 1.
  for (let slot = 3; slot < values.length; slot += 4) values[slot] = Number(slot % 16 === 15);
}

/** True when it lost channels. */
function mendAnimation(asset: GltfAsset, animation: GLTF.IAnimation, rig: Rig): boolean {
  const { channels = [], samplers = [] } = animation;
  const playable = channels.filter(({ sampler, target }) => {
    const { input, output, interpolation } = samplers[sampler];
    const times = asset.elements(input);
    const keys = asset.elements(output);
    const keyCount = ascend((times.values = toFloats(times))).length;
    const perKey = interpolation === 'CUBICSPLINE' ? 3 : 1;
    if (target.path === 'rotation' && keys.values instanceof Float32Array) {
      toUnitLength(keys.values.subarray(perKey === 3 ? 4 : 0), 4, 4 * perKey);
    }
    if (target.node === undefined) return keyCount > 0;
    const width = TRANSFORM_WIDTHS[target.path] ?? rig.nodes[target.node]?.morphWeights?.length ?? 0;
    return keyCount * width > 0 && keys.values.length === keyCount * width * perKey;
  });
  // Of two channels with one target, the later wins.
  animation.channels = [
    ...new Map(
      playable.map((channel) => [
        JSON.stringify([channel.target.node, channel.target.path, channel.target.extensions]),
        channel,
      ]),
    ).values(),
  ];
  if (animation.channels.length === channels.length) return false;
  animation.samplers = animation.channels.map(({ sampler }) => samplers[sampler]);
  animation.channels.forEach((channel, index) => (channel.sampler = index));
  return true;
}
