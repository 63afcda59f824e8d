import type { GLTF } from '@gltf-transform/core';
import type { Rig } from '../../../rig/rig.js';
import { isRecord } from '../../json.js';
import type { Original } from '../../source.js';
import { storeAnimation } from '../glb/animation.js';
import { extrasOf, type Take } from '../take.js';
import { Asset } from './asset.js';
import { embedAllImages } from './images.js';
import { mendData, mendStructure } from './mend.js';

/** The glTF file that `rig` was read from, as one uncompressed GLB with the take as its last animation. */
export async function glbFromGltf(
  original: Original,
  rig: Rig,
  take: Take,
  notes: string[],
): Promise<Uint8Array> {
  const asset = await Asset.open(original);
  await embedAllImages(asset, notes);
  mendData(asset, rig);
  const { json } = asset;
  const animations = (json.animations ??= []);
  const copied: GLTF.IAnimation | undefined = animations[take.copies ?? -1];
  const [replaced] = take.replaces === undefined ? [] : animations.splice(take.replaces, 1);
  if (copied) animations.push(copied);
  if (replaced) releaseKeys(json, replaced);

  const writer = asset.repack();
  const added = copied ? animations.pop()! : storeAnimation(writer, rig, take);
  const extras = { ...(isRecord(added.extras) && added.extras), ...extrasOf(take) };
  animations.push({ ...added, name: take.clip.name, extras });
  mendStructure(json, rig);
  return writer.finish();
}

/** Baking over and over under one name must not grow the file. Only the last accessors can go without renumbering. */
function releaseKeys({ accessors = [], animations = [] }: GLTF.IGLTF, replaced: GLTF.IAnimation): void {
  const keysOf = ({ samplers = [] }: GLTF.IAnimation): number[] =>
    samplers.flatMap(({ input, output }) => [input, output]);
  const released = new Set(keysOf(replaced));
  for (const accessor of animations.flatMap(keysOf)) released.delete(accessor);
  while (released.has(accessors.length - 1)) accessors.pop();
}
