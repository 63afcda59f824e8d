import { GLTF_CONVENTIONS } from '../src/formats/gltf/read.js';
import { Pose } from '../src/rig/pose.js';
import { orderFromRoots } from '../src/rig/rig.js';
import { formulaWalk } from '../test/support/formula-walk.js';

export const JOINTS = 100;
const RINGS = 12;
const SIDES = 16;
export const VERTICES = JOINTS * RINGS * SIDES;

/** A biped like a character export: 100 joints, each keyed in translation, rotation and scale, under one skin. */
export function skinnedBiped(changes = {}) {
  const { rig, clip } = formulaWalk({ keysPerStride: 30, ...changes });
  const nodes = [...rig.nodes];
  while (nodes.length < JOINTS) {
    const strand = Math.floor((nodes.length - rig.nodes.length) / 6);
    const isFirst = (nodes.length - rig.nodes.length) % 6 === 0;
    const translation = isFirst ? [0.3 * Math.cos(strand), 0.5, 0.2 * Math.sin(strand)] : [0, 0.06, 0];
    nodes.push({
      ...nodes[0],
      name: `bone${nodes.length}`,
      parent: isFirst ? 0 : nodes.length - 1,
      translation,
    });
  }
  const skeleton = { ...rig, nodes, order: orderFromRoots(nodes, [0]) };
  const rest = new Pose(skeleton);
  const bindings = rest.world.map((matrix, node) => ({
    node,
    inverseBind: matrix.map((cell, index) => (index >= 12 && index < 15 ? -cell : cell)),
  }));
  const clips = [{ ...clip, tracks: keyEveryNode(skeleton, clip, rig.nodes.length) }];
  return {
    ...skeleton,
    format: 'glb',
    conventions: GLTF_CONVENTIONS,
    joints: [],
    bindings,
    meshes: [skin(rig, rest)],
    clips,
  };
}

function keyEveryNode(skeleton, clip, firstStrand) {
  const { times } = clip.tracks[0];
  const pose = new Pose(skeleton);
  return skeleton.nodes.flatMap((_, target) => {
    const keys = Array.from(times, (time) => {
      const phase = time / clip.duration;
      const matrix = pose.sample(clip, phase).localMatrix([], target);
      const pitch =
        target < firstStrand ? Math.atan2(matrix[6], matrix[5]) : 0.1 * Math.sin(2 * Math.PI * phase);
      const rotation = [Math.sin(pitch / 2), 0, 0, Math.cos(pitch / 2)];
      return { translation: matrix.slice(12, 15), rotation, scale: [1, 1, 1] };
    });
    return ['translation', 'rotation', 'scale'].map((kind) => {
      const values = Float32Array.from(keys.flatMap((key) => key[kind]));
      return { kind, target, interpolation: 'linear', times, values };
    });
  });
}

/** A tube round every bone, blended into its parent at the top. */
function skin(rig, rest) {
  const [positions, indices, bindings, weights] = [[], [], [], []];
  rest.skeleton.nodes.forEach(({ parent }, node) => {
    const end = rig.meshes[node]?.positions;
    const span = end ? [0, end[1], (end[2] + end[8]) / 2] : [0, 0.06, 0];
    const first = positions.length / 3;
    for (let vertex = 0; vertex < RINGS * SIDES; vertex++) {
      const along = Math.floor(vertex / SIDES) / (RINGS - 1);
      const angle = (2 * Math.PI * vertex) / SIDES;
      const around = [0.08 * Math.cos(angle), 0, 0.1 * Math.sin(angle)];
      positions.push(
        ...around.map((offset, axis) => rest.world[node][12 + axis] + along * span[axis] + offset),
      );
      const blend = parent < 0 ? 0 : Math.max(0, 0.5 - 2 * along);
      bindings.push(node, Math.max(0, parent), 0, 0);
      weights.push(1 - blend, blend, 0, 0);
      const [here, next] = [first + vertex, first + vertex - (vertex % SIDES) + ((vertex + 1) % SIDES)];
      if (along < 1) indices.push(here, here + SIDES, next, next, here + SIDES, next + SIDES);
    }
  });
  const binding = { bindings: Uint16Array.from(bindings), weights: Float32Array.from(weights) };
  return { node: 0, positions: Float32Array.from(positions), indices: Uint32Array.from(indices), binding };
}
