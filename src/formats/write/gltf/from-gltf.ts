import type { GLTF } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.js';
import { recordsIn } from '../../glb/records.js';
import { isExternal, opaqueExtensions } from '../../gltf/usage.js';
import { quote, warnOf } from '../../problems.js';
import type { Original } from '../../source.js';
import { extrasOf } from '../extras.js';
import { withPlayback } from '../glb/animation.js';
import { noteEmbedded, withTakes, type BakeProgress, type Take } from '../take.js';
import { GltfAsset } from './asset.js';
import { embedAllImages } from './images.js';
import { mendData, mendStructure } from './mend.js';
import { rekey } from './rekey.js';

/** The glTF file that `rig` was read from, as one uncompressed GLB with the takes among its animations. */
export async function glbFromGltf(
  original: Original,
  rig: Rig,
  takes: Take[],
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

  const old = (json.animations ?? []).map((animation, index) => ({ animation, name: rig.clips[index].name }));
  const listed = withTakes(
    old,
    takes,
    (take, replaced) => ({
      animation: {
        ...rekey(asset, rig, take, notes, onProgress),
        // A clip with no name, or a shared one, is known by its place.
        name: replaced ? replaced.animation.name : take.clip.name,
        extras: withPlayback(take.clip, extrasOf(take)),
      },
      name: take.clip.name,
    }),
    ({ animation }, name) => {
      const { extras } = animation;
      return {
        animation: {
          ...animation,
          name,
          extras: extras?.autoPlay === true ? { ...extras, autoPlay: false } : extras,
        },
        name,
      };
    },
  );
  json.animations = withoutEmpty(asset, listed, notes);
  asset.release(
    old.flatMap(({ animation }) => animation.samplers ?? []).flatMap(({ input, output }) => [input, output]),
  );

  const writer = asset.repack();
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

/** glTF has no empty animations. Where an extension may count on the place of one, it gets an idle channel. */
function withoutEmpty(
  asset: GltfAsset,
  clips: { animation: GLTF.IAnimation; name: string }[],
  notes: string[],
): GLTF.IAnimation[] {
  const animations = clips.map(({ animation }) => animation);
  const empty = animations.filter(({ channels }) => channels.length === 0);
  const first = animations.indexOf(empty[0]);
  if (first < 0) return animations;
  const names = empty.map((animation) => quote(clips[animations.indexOf(animation)].name));
  if (animations.some((_, index) => index >= first && asset.held.has(index))) {
    warnOf(notes, 'Clips with no keys get one that moves nothing, to keep their places', names);
    const input = asset.addAccessor(new Float32Array(1), 1);
    const output = asset.addAccessor(new Float32Array(3), 3);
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
