import type { GLTF } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.js';
import { recordsIn } from '../../glb/records.js';
import { isExternal, opaqueExtensions } from '../../gltf/usage.js';
import { quote, warnOf } from '../../problems.js';
import type { Original } from '../../source.js';
import { extrasOf } from '../extras.js';
import { storeAnimation, withPlayback } from '../glb/animation.js';
import type { GlbWriter } from '../glb/writer.js';
import { noteEmbedded, type BakeProgress, type Take } from '../take.js';
import { GltfAsset } from './asset.js';
import { embedAllImages } from './images.js';
import { mendData, mendStructure } from './mend.js';

/** The glTF file that `rig` was read from, as one uncompressed GLB with the take among its animations. */
export async function glbFromGltf(
  original: Original,
  rig: Rig,
  take: Take,
  notes: string[],
  onProgress?: BakeProgress,
): Promise<Uint8Array> {
  const asset = await GltfAsset.open(original, notes);
  const { json, data } = asset;
  const buffers = (json.buffers ?? []).flatMap(({ uri }, index) =>
    isExternal(uri) && data.buffers[index] ? [uri] : [],
  );
  noteEmbedded(notes, [...buffers, ...(await embedAllImages(asset, notes))]);
  warnOf(
    notes,
    'Extensions that name a file or a buffer themselves will not find it in the GLB',
    strandedIn(json),
  );
  mendData(asset, rig, notes);

  const animations = (json.animations ??= []);
  const source: GLTF.IAnimation | undefined = animations[take.source ?? -1];
  const copied = take.isCopy ? source : undefined;
  if (source && !copied && (source.extensions || source.channels.length > take.clip.tracks.length))
    notes.push(
      `${quote(take.clip.name)} is keyed anew, without its extensions or channels that move no node.`,
    );
  const place = take.replaces ?? animations.length;
  const replaced: GLTF.IAnimation | undefined = animations[place];
  animations[place] = copied ?? { channels: [], samplers: [] };
  if (replaced) releaseKeys(asset, replaced);

  const writer = asset.repack();
  animations[place] = {
    ...(copied ?? storeAnimation(writer, rig, take, onProgress)),
    // A clip with no name, or a shared one, is known by its place.
    name: replaced ? replaced.name : take.clip.name,
    extras: withPlayback(take.clip, extrasOf(take)),
  };
  json.animations = withoutEmpty(writer, asset.held, [...rig.clips, take.clip], notes);
  mendStructure(json, rig);
  return writer.finish();
}

function strandedIn(json: GLTF.IGLTF): string[] {
  return opaqueExtensions(json)
    .filter(([, content]) =>
      recordsIn([content]).some(({ uri, buffer }) => isExternal(uri) || buffer !== undefined),
    )
    .map(([name]) => quote(name));
}

/** Baking over and over under one name must not grow the file. Only the last accessors can go; others are emptied. */
function releaseKeys({ json, held }: GltfAsset, replaced: GLTF.IAnimation): void {
  const { accessors = [], animations = [] } = json;
  const keysOf = ({ samplers = [] }: GLTF.IAnimation): number[] =>
    samplers.flatMap(({ input, output }) => [input, output]);
  const released = new Set(keysOf(replaced).filter((accessor) => accessors[accessor] && !held.has(accessor)));
  for (const accessor of animations.flatMap(keysOf)) released.delete(accessor);
  while (released.delete(accessors.length - 1)) accessors.pop();
  for (const accessor of released) accessors[accessor] = { componentType: 5126, count: 1, type: 'SCALAR' };
}

/** glTF has no empty animations. Where an extension may count on the place of one, it gets an idle channel. */
function withoutEmpty(
  writer: GlbWriter,
  held: Set<number>,
  clips: { name: string }[],
  notes: string[],
): GLTF.IAnimation[] {
  const animations = writer.json.animations!;
  const empty = animations.filter(({ channels }) => channels.length === 0);
  const first = animations.indexOf(empty[0]);
  if (first < 0) return animations;
  const names = empty.map((animation) => quote(clips[animations.indexOf(animation)].name));
  if (animations.some((_, index) => index >= first && held.has(index))) {
    warnOf(notes, 'Clips with no keys get one that moves nothing, to keep their places', names);
    const input = writer.addAccessor(new Float32Array(1), 1, 'time');
    const output = writer.addAccessor(new Float32Array(3), 3, 'keys');
    for (const animation of empty) {
      animation.samplers = [{ input, output }];
      animation.channels = [{ sampler: 0, target: { path: 'translation' } }];
    }
    return animations;
  }
  warnOf(
    notes,
    'Clips with no keys are left out, since glTF cannot hold them, and later ones move up',
    names,
  );
  // One that was known by its place must now carry that name.
  return animations
    .map((animation, index) => (index > first ? { ...animation, name: clips[index].name } : animation))
    .filter(({ channels }) => channels.length > 0);
}
