import { mat4, quat, vec3 } from 'gl-matrix';
import { GLTF_CONVENTIONS } from '../../src/formats/gltf/read.js';
import { newMat4, newQuat, newVec3, originOf, TAU } from '../../src/math/core.js';
import { Pose } from '../../src/rig/pose.js';
import { orderFromRoots } from '../../src/rig/rig.js';

/**
 * Builds small rigs from a list of parts in model space, facing +z.
 * A part is `{ name, parent, at }`, and optionally: `to` and `width` for a rod from its pivot; `boxes`
 * as `[min, max]` pairs; `points`; `swing` as `[radians, phase, mean, axis]` for the walk; `isProp` to
 * stay rigid in a skinned figure. `style` is `skinned`, `rigid`, `grouped` (each shape is a child of
 * its part, as Blockbench exports it) or `bare`.
 */
export function buildFigure(parts, style = 'skinned') {
  const indexOf = (name) => parts.findIndex((part) => part.name === name);
  const rig = {
    format: 'glb',
    conventions: GLTF_CONVENTIONS,
    nodes: [],
    order: [],
    joints: [],
    bindings: [],
    meshes: [],
    clips: [],
  };
  for (const { name, parent, at } of parts) {
    const above = parts[indexOf(parent)]?.at ?? [0, 0, 0];
    addNode(rig, name, indexOf(parent), vec3.subtract(newVec3(), at, above));
  }
  const bind = (node, at) => {
    const inverseBind = mat4.fromTranslation(newMat4(), vec3.negate(newVec3(), at));
    return rig.bindings.push({ node, inverseBind }) - 1;
  };
  const skin = { points: [], slots: [] };
  parts.forEach((part, node) => {
    const shapes = style === 'bare' ? [] : shapesOf(part);
    if (style === 'skinned' && !part.isProp) {
      const binding = bind(node, part.at);
      skin.points.push(...shapes.flat());
      skin.slots.push(...shapes.flat().flatMap(() => [binding, 0, 0, 0]));
      return;
    }
    for (const points of shapes) {
      const holder = style === 'grouped' ? addNode(rig, 'cube', node, [0, 0, 0]) : node;
      rig.meshes.push(meshOf(holder, points, bind(holder, part.at)));
    }
  });
  if (skin.points.length > 0) {
    const weights = Float32Array.from(skin.slots, (_, slot) => Number(slot % 4 === 0));
    const binding = { bindings: Uint16Array.from(skin.slots), weights };
    rig.meshes.push(meshOf(addNode(rig, 'skin', -1, [0, 0, 0]), skin.points, binding));
  }
  const tracks = parts.flatMap(({ swing }, node) => (swing ? [swingTrack(node, swing)] : []));
  if (tracks.length > 0)
    rig.clips.push({ name: 'walk', duration: 1, looping: true, autoPlay: false, tracks });
  return reordered(rig);
}

function addNode(rig, name, parent, translation) {
  return rig.nodes.push({ name, parent, translation, rotation: newQuat(), scale: [1, 1, 1] }) - 1;
}

function meshOf(node, points, binding) {
  return { node, positions: Float32Array.from(points.flat()), indices: new Uint32Array(), binding };
}

function shapesOf({ at, to, width = 0.1, boxes = [], points }) {
  const shapes = boxes.map((box) =>
    Array.from({ length: 8 }, (_, corner) => [0, 1, 2].map((axis) => box[(corner >> axis) & 1][axis])),
  );
  if (points) shapes.push(points);
  if (!to) return shapes;
  const turn = quat.rotationTo(
    newQuat(),
    [0, 1, 0],
    vec3.normalize(newVec3(), vec3.subtract(newVec3(), to, at)),
  );
  const rod = Array.from({ length: 24 }, (_, index) => {
    const rim = [Math.cos((TAU * index) / 8) * width * 0.5, 0, Math.sin((TAU * index) / 8) * width * 0.5];
    const centre = vec3.lerp(newVec3(), at, to, Math.floor(index / 8) / 2);
    return vec3.add(centre, centre, vec3.transformQuat(rim, rim, turn));
  });
  return [...shapes, rod];
}

const TIMES = Float32Array.from({ length: 25 }, (_, key) => key / 24);

function swingTrack(target, [radians, phase, mean = 0, axis = [1, 0, 0]]) {
  const keys = [...TIMES].map((time) =>
    quat.setAxisAngle(newQuat(), axis, mean + radians * Math.sin(TAU * (time + phase))),
  );
  return {
    kind: 'rotation',
    target,
    interpolation: 'linear',
    times: TIMES,
    values: Float32Array.from(keys.flat()),
  };
}

function reordered(rig) {
  const roots = rig.nodes.flatMap((node, index) => (node.parent < 0 ? [index] : []));
  return { ...rig, order: orderFromRoots(rig.nodes, roots) };
}

/** Hangs the nodes that match off node 0, which must not move, and bakes their motion. */
export function hungFromRoot(rig, pattern) {
  const pose = new Pose(rig);
  const loose = rig.order.filter((node) => pattern.test(rig.nodes[node].name));
  const nodes = rig.nodes.map((node, index) =>
    loose.includes(index) ? { ...node, parent: 0, translation: originOf(pose.world[index]) } : node,
  );
  const clips = rig.clips.map((clip) => {
    const frames = [...TIMES].map((time) => structuredClone(pose.sample(clip, time).updateWorld().world));
    const baked = loose.flatMap((target) =>
      Object.entries({ translation: mat4.getTranslation, rotation: mat4.getRotation }).map(([kind, read]) => {
        const values = Float32Array.from(frames.flatMap((world) => read([], world[target])));
        return { kind, target, interpolation: 'linear', times: TIMES, values };
      }),
    );
    return { ...clip, tracks: [...clip.tracks.filter((track) => !loose.includes(track.target)), ...baked] };
  });
  return reordered({ ...rig, nodes, clips });
}

/** The rig under a new root, the last node. `turn` is in degrees, from +z towards +x. */
export function placed(rig, { turn = 0, tilt = 0, scale = 1, shift = [0, 0, 0] }) {
  const nodes = rig.nodes.map((node) => (node.parent < 0 ? { ...node, parent: rig.nodes.length } : node));
  const rotation = quat.fromEuler(newQuat(), tilt, turn, 0);
  nodes.push({ name: '', parent: -1, translation: shift, rotation, scale: [scale, scale, scale] });
  return { ...rig, nodes, order: [rig.nodes.length, ...rig.order] };
}

/** The rig with its first clip at `phase` as its rest pose. */
export function frozen(rig, phase) {
  const pose = new Pose(rig).sample(rig.clips[0], phase);
  const nodes = rig.nodes.map((node, index) => ({
    ...node,
    translation: pose.translations[index],
    rotation: pose.rotations[index],
  }));
  return { ...rig, nodes };
}

export function nameless(rig) {
  const blank = (item) => ({ ...item, name: '' });
  return { ...rig, nodes: rig.nodes.map(blank), clips: rig.clips.map(blank) };
}

export function clipless(rig) {
  return { ...rig, clips: [] };
}

/** The same rig with its nodes renumbered, so that siblings come in another order too. */
export function shuffled(rig) {
  const olds = [...rig.nodes.keys()].sort((first, second) => Math.sin(first * 1e4) - Math.sin(second * 1e4));
  const renumber = (item) => ({ ...item, node: olds.indexOf(item.node) });
  const retarget = (track) =>
    ['curve', 'joint'].includes(track.kind) ? track : { ...track, target: olds.indexOf(track.target) };
  return reordered({
    ...rig,
    nodes: olds.map((old) => ({ ...rig.nodes[old], parent: olds.indexOf(rig.nodes[old].parent) })),
    joints: rig.joints.map(renumber),
    bindings: rig.bindings.map(renumber),
    meshes: rig.meshes.map(renumber),
    clips: rig.clips.map((clip) => ({ ...clip, tracks: clip.tracks.map(retarget) })),
  });
}
