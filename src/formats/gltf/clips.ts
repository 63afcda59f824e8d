import type { GLTF } from '@gltf-transform/core';
import type { Clip, SampledTrack } from '../../rig/clip.js';
import type { RigNode } from '../../rig/rig.js';
import { fromExtras } from '../bake-record.js';
import { readAccessor, toFloats, type GltfData } from '../glb/accessor.js';
import { checkLimit } from '../limits.js';
import { uniqueNames } from '../../rig/names.js';
import { checkFinite, invalid, itemAt, quote, warnOf } from '../problems.js';

type Target = Pick<SampledTrack, 'kind' | 'target'>;
type FloatReader = (accessor: number, place: string) => Float32Array;

export function readClips(data: GltfData, nodes: readonly RigNode[], warnings: string[]): Clip[] {
  const { animations = [] } = data.json;
  const names = uniqueNames(animations.map(({ name }, index) => String(name || `Anim_${index}`)));
  const readFloats = floatReader(data);
  const partlyRead: string[] = [];
  let keyCount = 0;
  const clips = animations.map(({ channels = [], samplers, extras }, index) => {
    const clip: Clip = {
      name: names[index],
      duration: 0,
      looping: extras?.loop !== false,
      autoPlay: extras?.autoPlay === true,
      tracks: [],
      ...fromExtras(extras),
      ...(extras?.recording === true && { isRecording: true }),
      ...(extras?.capture === true && { isCapture: true }),
    };
    channels.forEach((channel, channelIndex) => {
      const place = `animations[${index}].channels[${channelIndex}]`;
      const sampler = itemAt(samplers, channel.sampler, `${place}.sampler`);
      checkLimit(
        'keys',
        (keyCount += itemAt(data.json.accessors, sampler.input, `${place} input`).count || 0),
      );
      const times = readFloats(sampler.input, `${place} input`);
      for (const time of times) clip.duration = Math.max(clip.duration, time);

      const target = targetOf(channel);
      const width = target ? widthOf(target, itemAt(nodes, target.target, `${place}.target.node`)) : 0;
      if (!target || width === 0 || times.length === 0) return void partlyRead.push(quote(clip.name));
      const interpolation =
        sampler.interpolation === 'STEP'
          ? 'step'
          : sampler.interpolation === 'CUBICSPLINE'
            ? 'cubic'
            : 'linear';
      const values = readFloats(sampler.output, `${place} output`);
      const wanted = times.length * width * (interpolation === 'cubic' ? 3 : 1);
      if (values.length === wanted) clip.tracks.push({ ...target, interpolation, times, values });
      // Exporters that drop morph targets often leave their tracks behind.
      else if (target.kind === 'weights') partlyRead.push(quote(clip.name));
      else
        throw invalid(`${place} has ${values.length} values where its ${times.length} keys need ${wanted}`);
    });
    return clip;
  });
  warnOf(warnings, 'Channels that drive no node transform or morph target are ignored, in', partlyRead);
  return clips;
}

/** Channels share accessors, key times above all, so each is read once. */
function floatReader(data: GltfData): FloatReader {
  const cache = new Map<number, Float32Array>();
  let bytes = 0;
  return (accessor, place) => {
    let floats = cache.get(accessor);
    if (!floats) {
      floats = toFloats(readAccessor(data, accessor, place));
      checkLimit('bytes', (bytes += floats.byteLength));
      checkFinite(floats, place);
      cache.set(accessor, floats);
    }
    return floats;
  };
}

/** Undefined for a channel that drives something other than a node. */
export function targetOf({ target }: GLTF.IAnimationChannel): Target | undefined {
  const extension = target.extensions?.KHR_animation_pointer as { pointer: string } | undefined;
  const match = /^\/nodes\/(-?\d+)\/(translation|rotation|scale|weights)$/.exec(
    extension?.pointer ?? `/nodes/${target.node}/${target.path}`,
  );
  return match ? { kind: match[2] as Target['kind'], target: Number(match[1]) } : undefined;
}

function widthOf({ kind }: Target, node: RigNode): number {
  return kind === 'weights' ? (node.morphWeights?.length ?? 0) : kind === 'rotation' ? 4 : 3;
}
