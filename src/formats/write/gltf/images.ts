import type { GLTF } from '@gltf-transform/core';
import { bytesOfView } from '../../glb/accessor.js';
import { appendBuffer } from '../../gltf/resources.js';
import { isRecord } from '../../json.js';
import { quote, warnOf } from '../../problems.js';
import { recordsIn } from '../glb/records.js';
import type { Asset } from './asset.js';

/** How each kind of image opens, and the extension through which a texture must name it. */
const KINDS: [type: string, opening: RegExp, extension?: string][] = [
  ['image/png', /^.PNG/],
  ['image/jpeg', /^\xff\xd8/],
  ['image/webp', /^RIFF[^]{4}WEBP/, 'EXT_texture_webp'],
  ['image/avif', /^[^]{4}ftypavi/, 'EXT_texture_avif'],
  ['image/ktx2', /^.KTX 20/, 'KHR_texture_basisu'],
];
const SIGNATURE_BYTES = 12;

/** Moves every image into the file. One that cannot be had is dropped, with the textures that need it. */
export async function embedAllImages(asset: Asset, notes: string[]): Promise<void> {
  const { json } = asset;
  const embedded = await Promise.all((json.images ?? []).map((image) => embed(asset, image)));
  const lost = (json.images ?? []).flatMap(({ uri = 'data:', name }, index) =>
    embedded[index] ? [] : [quote(uri.startsWith('data:') ? (name ?? index) : uri)],
  );
  warnOf(notes, 'Images that are missing or unreadable are left out', lost);
  const images = (json.images = embedded.filter((image) => image !== undefined));
  const textures = json.textures ?? [];
  const kept = (json.textures = textures.filter((texture) => {
    const extensions = (texture.extensions ??= {}) as Record<string, GLTF.ITexture>;
    for (const holder of [texture, ...Object.values(extensions)]) {
      const image = embedded[holder.source ?? -1];
      holder.source = image && images.indexOf(image);
    }
    for (const name of Object.keys(extensions))
      if (extensions[name].source === undefined) delete extensions[name];
    if (!json.samplers?.[texture.sampler ?? -1]) delete texture.sampler;
    nameThroughExtension(json, texture);
    return texture.source !== undefined || Object.keys(extensions).length > 0;
  }));

  for (const holder of recordsIn(json.materials ?? [])) {
    for (const [key, use] of Object.entries(holder)) {
      if (!key.endsWith('Texture') || !isRecord(use)) continue;
      use.index = kept.indexOf(textures[use.index as number]);
      if (use.index === -1) delete holder[key];
    }
  }
}

async function embed({ data, readResource }: Asset, image: GLTF.IImage): Promise<GLTF.IImage | undefined> {
  const { uri, bufferView, ...rest } = image;
  const stored = bufferView === undefined ? undefined : bytesOfView(data, bufferView, 'images');
  const bytes = stored ?? (uri ? await readResource(uri).catch(() => undefined) : undefined);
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
