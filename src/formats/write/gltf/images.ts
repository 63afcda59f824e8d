import type { GLTF } from '@gltf-transform/core';
import { bytesOfView } from '../../glb/accessor.js';
import { recordsIn } from '../../glb/records.js';
import { appendBuffer } from '../../gltf/resources.js';
import { BLANK_IMAGE, isExternal } from '../../gltf/usage.js';
import { isRecord } from '../../json.js';
import { quote, warnOf, whyLeftOut } from '../../problems.js';
import type { GltfAsset } from './asset.js';

/** How each kind of image opens, and the extension through which a texture must name it. */
const KINDS: [type: string, opening: RegExp, extension?: string][] = [
  ['image/png', /^.PNG/],
  ['image/jpeg', /^\xff\xd8/],
  ['image/webp', /^RIFF[^]{4}WEBP/, 'EXT_texture_webp'],
  ['image/avif', /^[^]{4}ftypavi/, 'EXT_texture_avif'],
  ['image/ktx2', /^.KTX 20/, 'KHR_texture_basisu'],
];
const SIGNATURE_BYTES = 12;

/**
 * Moves every image into the file, and gives the URIs of those that lay outside it. One that cannot be had
 * is blanked and taken out of the materials. Images and textures all keep their indices.
 */
export async function embedAllImages(asset: GltfAsset, notes: string[]): Promise<string[]> {
  const { json } = asset;
  const given = json.images ?? [];
  const embedded = await Promise.all(given.map((image) => embed(asset, image)));
  const lost = given.flatMap(({ uri, name }, index) =>
    embedded[index] ? [] : [quote(isExternal(uri) ? uri : (name ?? index))],
  );
  warnOf(notes, 'Images that are missing or unreadable are left out', lost);
  const blank = async (image?: GLTF.IImage): Promise<GLTF.IImage> =>
    (await embed(asset, { ...image, uri: BLANK_IMAGE, bufferView: undefined }))!;
  const images = (json.images = await Promise.all(
    embedded.map((image, index) => image ?? blank(given[index])),
  ));

  const empty = new Set<GLTF.ITexture | undefined>([undefined]);
  let spare: number | undefined;
  for (const texture of json.textures ?? []) {
    if (!json.samplers?.[texture.sampler ?? -1]) delete texture.sampler;
    const { source } = texture;
    if (keepSoundSources(texture, embedded)) nameThroughExtension(json, texture);
    else {
      empty.add(texture);
      texture.source = given[source ?? -1] ? source : (spare ??= images.push(await blank()) - 1);
    }
  }
  for (const holder of recordsIn(json.materials ?? [])) {
    for (const [key, use] of Object.entries(holder)) {
      if (key.endsWith('Texture') && isRecord(use) && empty.has(json.textures?.[use.index as number]))
        delete holder[key];
    }
  }
  return given.flatMap(({ uri, bufferView }, index) =>
    embedded[index] && bufferView === undefined && isExternal(uri) ? [uri] : [],
  );
}

/** Drops a texture's references to images that were lost. False when none is left. */
function keepSoundSources(texture: GLTF.ITexture, images: (GLTF.IImage | undefined)[]): boolean {
  const isSound = (source: unknown): boolean => typeof source === 'number' && images[source] !== undefined;
  const extensions = (texture.extensions ??= {});
  if (!isSound(texture.source)) delete texture.source;
  let hasImage = texture.source !== undefined;
  for (const [name, extension] of Object.entries(extensions)) {
    if (!isRecord(extension) || typeof extension.source !== 'number') continue;
    if (isSound(extension.source)) hasImage = true;
    else delete extensions[name];
  }
  return hasImage;
}

async function embed(
  { data, readResource }: GltfAsset,
  image: GLTF.IImage,
): Promise<GLTF.IImage | undefined> {
  const { uri, bufferView, ...rest } = image;
  const stored = bufferView === undefined ? undefined : bytesOfView(data, bufferView, 'images');
  const bytes =
    stored ?? (uri ? await readResource(uri).catch((error) => void whyLeftOut(error)) : undefined);
  const signature = String.fromCharCode(...(bytes?.subarray(0, SIGNATURE_BYTES) ?? []));
  const mimeType = KINDS.find(([, opening]) => opening.test(signature))?.[0];
  if (!bytes || !mimeType) return undefined;
  return {
    ...rest,
    mimeType,
    bufferView: bufferView ?? (data.json.bufferViews ??= []).push(appendBuffer(data, bytes)) - 1,
  };
}

/** A texture's own `source` may only be a PNG or a JPEG. */
function nameThroughExtension(json: GLTF.IGLTF, texture: GLTF.ITexture): void {
  const { source } = texture;
  const extension = KINDS.find(([type]) => type === json.images?.[source ?? -1]?.mimeType)?.[2];
  if (!extension) return;
  texture.extensions![extension] = { source };
  delete texture.source;
  json.extensionsRequired = [...(json.extensionsRequired ?? []), extension];
}
