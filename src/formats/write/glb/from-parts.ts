import type { GLTF } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import type { Axis } from '../../../rig/conventions.js';
import type { Clip } from '../../../rig/clip.js';
import { newMat4, newVec3 } from '../../../math/core.js';
import { Pose } from '../../../rig/pose.js';
import { childrenOf, type Binding, type Rig, type RigMesh, type Skin } from '../../../rig/rig.js';
import { quote, warnOf } from '../../problems.js';
import { extrasOf, scaledExtras } from '../extras.js';
import { mendWeights } from '../gltf/mend-weights.js';
import { withTakes, type GlbOptions, type Take } from '../take.js';
import { storeAnimation, withPlayback } from './animation.js';
import { Materials } from './materials.js';
import { linearShading, storePainted, transformed } from './paint.js';
import { GENERATOR, GlbWriter } from './writer.js';

/** A rig of painted parts as a GLB: node i is part i, with its origin at the part's pivot. */
export function glbFromParts(
  rig: Rig,
  forward: Axis,
  takes: Take[],
  { notes, scale, onProgress }: GlbOptions,
): Uint8Array {
  const rest = new Pose(rig);
  const children = childrenOf(rig.nodes);
  const writer = new GlbWriter({
    // A reader of glTF would otherwise have to guess which way it faces, and would judge a machine as a creature.
    asset: { version: '2.0', generator: GENERATOR, extras: { forward, profile: rig.conventions.profile } },
    scene: 0,
    scenes: [{ nodes: rig.order.filter((node) => rig.nodes[node].parent < 0) }],
    nodes: rig.nodes.map(({ name }, node) => {
      const { translation, rotation } = rest.localTransform(node);
      return {
        name,
        translation: vec3.scale(translation, translation, scale),
        rotation,
        children: children[node],
      };
    }),
    meshes: [],
    skins: [],
  });
  const scaling = mat4.fromScaling(newMat4(), [scale, scale, scale]);
  const bindings = rig.bindings.map(({ node, inverseBind }) => ({
    node,
    inverseBind: mat4.multiply(newMat4(), scaling, inverseBind),
  }));
  const materials = new Materials(writer);
  for (const mesh of rig.meshes) {
    if (mesh.indices.length === 0) continue;
    const material = materials.indexFor(mesh.paint!.texture?.image);
    if (typeof mesh.binding !== 'number') addSkinned(writer, bindings, mesh, mesh.binding, material);
    else {
      const { node, inverseBind } = bindings[mesh.binding];
      const primitive = storePainted(writer, transformed(mesh, inverseBind), linearShading);
      addPrimitive(writer, node, { ...primitive, material });
    }
  }

  const listed = withTakes<{ clip: Clip; take?: Take }>(
    rig.clips.map((clip) => ({ clip })),
    takes,
    (take) => ({ clip: take.clip, take }),
    ({ clip }, name) => ({ clip: { ...clip, name, autoPlay: false } }),
  );
  const empty = listed.filter(({ clip }) => clip.tracks.length === 0);
  writer.json.animations = listed
    .filter((each) => !empty.includes(each))
    .map(({ clip, take }) => ({
      ...storeAnimation(
        writer,
        rig,
        take ?? { clip, cycles: 1, start: 0, travel: newVec3() },
        take && onProgress,
        scale,
      ),
      extras: withPlayback(clip, scaledExtras(take ? extrasOf(take) : clip.extras, scale)),
    }));
  warnOf(
    notes,
    'Clips with no tracks are left out, since glTF cannot hold them',
    empty.map(({ clip }) => quote(clip.name)),
  );
  return writer.finish();
}

function addPrimitive({ json }: GlbWriter, index: number, primitive: GLTF.IMeshPrimitive): void {
  const node = json.nodes![index];
  node.mesh ??= json.meshes!.push({ name: `${node.name}:mesh`, primitives: [] }) - 1;
  json.meshes![node.mesh].primitives.push(primitive);
}

/** A skinned mesh gets a node of its own in the scene, since glTF ignores that node's transform. */
function addSkinned(
  writer: GlbWriter,
  bindings: Binding[],
  mesh: RigMesh,
  skin: Skin,
  material: number,
): void {
  const { nodes = [], skins = [], scenes = [] } = writer.json;
  const used = [...new Set(skin.bindings)];
  const taken = new Set<number>();
  const joints = used.map((binding) => {
    const { node } = bindings[binding];
    if (taken.size < taken.add(node).size) return node;
    // A skin may list a node only once, so a second binding to it goes through an empty child.
    nodes[node].children!.push(nodes.length);
    return nodes.push({ name: `${nodes[node].name}:bone` }) - 1;
  });
  const matrices = new Float32Array(used.flatMap((binding) => bindings[binding].inverseBind));
  skins.push({ joints, inverseBindMatrices: writer.addAccessor(matrices, 16, 'plain') });
  const holder = nodes.push({ name: 'skin', skin: skins.length - 1 }) - 1;
  scenes[0].nodes.push(holder);

  const jointOf = new Map(used.map((binding, joint) => [binding, joint]));
  const influences = {
    joints: skin.bindings.map((binding) => jointOf.get(binding)!),
    weights: skin.weights.slice(),
  };
  mendWeights([influences]);
  const primitive = storePainted(writer, mesh, linearShading);
  primitive.attributes.JOINTS_0 = writer.addAccessor(influences.joints, 4, 'vertex');
  primitive.attributes.WEIGHTS_0 = writer.addAccessor(influences.weights, 4, 'vertex');
  addPrimitive(writer, holder, { ...primitive, material });
}
