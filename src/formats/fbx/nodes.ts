// Writes the hierarchy and its animations as glTF.
import type { GLTF } from '@gltf-transform/core';
import { keepHemisphere } from '../../math/rotation.js';
import type { GlbWriter } from '../write/glb/writer.js';
import { restInBindPose } from './bind-pose.js';
import type { Part } from './parts.js';
import type { Scene } from './scene.js';
import { sampleParts, type SampledTake, type Samples } from './takes.js';
import { axesOf } from './transforms.js';

type Path = 'translation' | 'rotation' | 'scale';
type NodeSamples = Partial<Record<Path, Float32Array>>;

/** A parent's scale that is even to within this share shears no child visibly. */
const UNEVEN = 0.002;
/** Values this near, as a share of their size, differ only by rounding. */
const SAME = 1e-6;

/** Gives the index of each part's node. Node 0 turns the file's axes, and is the common root that a skin needs. */
export function writeNodes(
  writer: GlbWriter,
  scene: Scene,
  parts: readonly Part[],
  takes: readonly SampledTake[],
): number[] {
  const rest = sampleParts(parts, 1, (model) => model);
  const nodes: GLTF.INode[] = [{ name: 'RootNode', ...axesOf(scene) }];
  const tracks = takes.map((): [node: number, samples: NodeSamples][] => []);
  const indices: number[] = [];
  parts.forEach(({ model: { name }, parent }, part) => {
    let above = indices[parent] ?? 0;
    const add = (name: string, pick: (samples: Samples) => NodeSamples): void => {
      const transform = Object.entries(pick(rest[part])).map(([path, values]) => [path, [...values]]);
      (nodes[above].children ??= []).push(nodes.length);
      above = nodes.push({ name, ...Object.fromEntries(transform) }) - 1;
      takes.forEach(({ samples }, take) => tracks[take].push([above, pick(samples[part])]));
    };
    // An uneven scale must be undone before the rotation, which takes a node of its own.
    if ([rest, ...takes.map(({ samples }) => samples)].some((all) => isUneven(all[part].compensation))) {
      add(`${name}_unscaled`, ({ translation, compensation }) => ({ translation, scale: compensation }));
      add(name, ({ rotation, scale }) => ({ rotation, scale }));
    } else {
      add(name, ({ translation, compensation, rotation, scale }) => ({
        translation,
        rotation,
        scale: scale.map((value, slot) => value * compensation[slot]),
      }));
    }
    indices.push(above);
  });
  restInBindPose(nodes, scene.skins, parts, indices);
  Object.assign(writer.json, { nodes, scene: 0, scenes: [{ nodes: [0] }] });
  writer.json.animations = takes.map((take, index) => writeAnimation(writer, take, tracks[index]));
  return indices;
}

function isUneven(scales: Float32Array): boolean {
  return scales.some((value, slot) => Math.abs(value / scales[slot - (slot % 3)] - 1) > UNEVEN);
}

/** Whether every frame of `values` is `value`. */
function holds(values: Float32Array, value: ArrayLike<number>): boolean {
  const tolerance = SAME * Math.hypot(...Array.from(value));
  return values.every((each, slot) => Math.abs(each - value[slot % value.length]) <= tolerance);
}

function writeAnimation(
  writer: GlbWriter,
  { name, times }: SampledTake,
  tracks: [node: number, samples: NodeSamples][],
): GLTF.IAnimation {
  const all = tracks.flatMap(([node, samples]) =>
    (Object.entries(samples) as [Path, Float32Array][]).map(([path, values]) => ({ node, path, values })),
  );
  const posed = all.filter(({ node, path, values }) => !holds(values, writer.json.nodes![node][path]!));
  // A take that holds the rest pose still needs a channel, to have a length.
  const kept = posed.length > 0 ? posed : all.slice(0, 1);
  const input = writer.addAccessor(times, 1, 'time');
  return {
    name,
    channels: kept.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
    samplers: kept.map(({ path, values }) => {
      if (path === 'rotation') keepHemisphere(values);
      return { input, output: writer.addAccessor(values, values.length / times.length, 'keys') };
    }),
  };
}
