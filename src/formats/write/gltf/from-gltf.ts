import type { GLTF } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.js';
import { recordsIn } from '../../glb/records.js';
import { isExternal, opaqueExtensions } from '../../gltf/usage.js';
import { quote, warnOf } from '../../problems.js';
import type { Original } from '../../source.js';
import { extrasOf, scaledExtras } from '../extras.js';
import { withPlayback } from '../glb/animation.js';
import { noteEmbedded, withTakes, type GlbOptions, type Take } from '../take.js';
import { GltfAsset } from './asset.js';
import { embedAllImages } from './images.js';
import { mendData, mendStructure } from './mend.js';
import { rekey } from './rekey.js';

/** The glTF file that `rig` was read from, as one uncompressed GLB with the takes among its animations. */
export async function glbFromGltf(
  original: Original,
  rig: Rig,
  takes: Take[],
  { notes, scale, onProgress }: GlbOptions,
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
  if (scale !== 1) scaleScenes(json, scale, notes);
  return writer.finish();
}

/** New roots do it, so that skins, morphs, cameras and whatever an extension holds all scale alike. */
function scaleScenes(
  { scenes = [], nodes = [], animations = [] }: GLTF.IGLTF,
  scale: number,
  notes: string[],
): void {
  const holders = new Map<number, number>();
  const addHolder = (children: number[]): number => {
    const holder = nodes.push({ name: 'scale', scale: [scale, scale, scale], children }) - 1;
    for (const child of children) holders.set(child, holder);
    return holder;
  };
  // A skinned mesh follows its joints alone, and belongs at the top.
  const isSkinned = (node: number): boolean => nodes[node].skin !== undefined && !nodes[node].children;
  const scenesOf = (node: number): string => scenes.map((scene) => !!scene.nodes?.includes(node)).join();
  const roots = [...new Set(scenes.flatMap((scene) => scene.nodes ?? []))].filter((node) => !isSkinned(node));
  // Scenes may share roots, and a node has only one parent.
  for (const among of new Set(roots.map(scenesOf)))
    addHolder(roots.filter((node) => scenesOf(node) === among));
  for (const scene of scenes)
    scene.nodes &&= [...new Set(scene.nodes.map((node) => holders.get(node) ?? node))];
  for (const animation of animations) animation.extras = scaledExtras(animation.extras, scale);
  notes.push('The scale is that of a new root node, called "scale".');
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
