// Two people of other builds, names and rest poses, and ways to disguise a rig without changing how it moves.
import { mat4, quat, vec3 } from 'gl-matrix';
import { createCharacter } from '../../src/character/character.js';
import { generateGait } from '../../src/gait/generate.js';
import { buildFigure } from './figures.js';
import { block, both, box, head, human, run } from './menagerie.js';

export const walkerOf = (rig, source = 'rig') => ({ rig, source, warnings: [] });

/** The rig with a generated walk as its only clip. */
export function walking(rig, settings = {}) {
  const { clip } = generateGait(createCharacter(rig), { gait: 'walk', profile: 'creature', ...settings });
  return { ...rig, clips: [{ ...clip, name: 'walk' }] };
}

/** In a T-pose, with legs 0.86 long from hip to ankle. */
export const tall = () => buildFigure(human());

/** In an A-pose, with one bone of spine, and legs of a long thigh and a short shin that are 0.43 long together. */
export function dwarf() {
  const leg = run('Pelvis', { Femur: [0.13, 0.53, 0], Tibia: [0.13, 0.25, 0.01] }, [0.13, 0.1, 0], 0.11);
  const boot = block('Boot', 'Tibia', [0.13, 0.1, 0], box([0.13, 0.05, 0.04], [0.12, 0.1, 0.2]));
  const joints = { Humerus: [0.22, 1, 0], Ulna: [0.37, 0.85, 0], Fist: [0.5, 0.72, 0] };
  return buildFigure([
    { name: 'Base', at: [0, 0, 0] },
    ...run('Base', { Pelvis: [0, 0.52, 0], Ribs: [0, 0.7, 0] }, [0, 1.05, 0], 0.3),
    { ...head('Ribs', [0, 1.08, 0], 0.25), name: 'Skull' },
    ...both([...leg, boot, ...run('Ribs', joints, [0.56, 0.66, 0], 0.08)]),
  ]);
}

export function renamed(rig, rename) {
  return { ...rig, nodes: rig.nodes.map((node, index) => ({ ...node, name: rename(node.name, index) })) };
}

/** Gives each node other axes: `turnOf` its index. Nothing that can be seen changes. */
export function reoriented(rig, turnOf) {
  const turns = rig.nodes.map((_, node) => turnOf(node));
  const undo = (node) => quat.conjugate([], turns[node] ?? [0, 0, 0, 1]);
  const convert = {
    rotation: (node, value) =>
      quat.multiply([], quat.multiply([], undo(rig.nodes[node].parent), value), turns[node]),
    translation: (node, value) => vec3.transformQuat([], value, undo(rig.nodes[node].parent)),
  };
  const nodes = rig.nodes.map((node, index) => ({
    ...node,
    rotation: convert.rotation(index, node.rotation),
    translation: convert.translation(index, node.translation),
  }));
  const bindings = rig.bindings.map(({ node, inverseBind }) => ({
    node,
    inverseBind: mat4.multiply([], mat4.fromQuat([], undo(node)), inverseBind),
  }));
  const rekey = (track) => {
    const width = track.values.length / track.times.length;
    const keys = Array.from(track.times, (_, key) =>
      convert[track.kind](track.target, track.values.subarray(key * width, (key + 1) * width)),
    );
    return { ...track, values: Float64Array.from(keys.flat()) };
  };
  const clips = rig.clips.map((clip) => ({ ...clip, tracks: clip.tracks.map(rekey) }));
  return { ...rig, nodes, bindings, clips };
}
