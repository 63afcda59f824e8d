import type { GLTF } from '@gltf-transform/core';
import { bytesOfView, type GltfData } from '../glb/accessor.js';
import { isRecord } from '../json.js';
import { quote, warnOf, whyLeftOut } from '../problems.js';
import { checkImage } from './images.js';
import { appendBuffer, type ResourceReader } from './resources.js';

/** An image's bytes, or why there are none. Undefined for one that was not fetched. */
type Fetched = Uint8Array | string | undefined;

/** A material, its `extensions`, one extension, and the texture reference within. */
const MATERIAL_DEPTH = 3;

/** KTX2 (`KHR_texture_basisu`) is passed over: it needs a transcoder larger than all the rest. */
function sourceOf({ source, extensions }: GLTF.ITexture): number | undefined {
  const modern = (extensions?.EXT_texture_webp ?? extensions?.EXT_texture_avif) as GLTF.ITexture | undefined;
  return source ?? modern?.source;
}

/** Per image, the result of fetching it, if a texture uses it and it has a URI. */
export function fetchImages(json: GLTF.IGLTF, readResource: ResourceReader): Promise<Fetched[]> {
  const used = new Set(json.textures?.map(sourceOf));
  return Promise.all(
    (json.images ?? []).map(async ({ uri }, index) => {
      if (uri === undefined || !used.has(index)) return undefined;
      return readResource(uri).then((bytes) => bytes ?? 'missing', whyLeftOut);
    }),
  );
}

/** Moves every usable image into a buffer view, and takes the others out of the materials. */
export async function embedImages(
  data: GltfData,
  fetched: readonly Fetched[],
  warnings: string[],
): Promise<void> {
  const { json } = data;
  const textures = json.textures ?? [];
  const used = new Set(textures.map(sourceOf));
  const images: GLTF.IImage[] = [];
  const failures: string[] = [];
  const results = await Promise.all(
    (json.images ?? []).map(async (image, index) =>
      used.has(index) ? embedImage(data, image, fetched[index], `images[${index}]`) : undefined,
    ),
  );
  const newIndices = results.map((embedded, index) => {
    if (typeof embedded !== 'string') return embedded && images.push(embedded) - 1;
    const image = json.images![index];
    const name = image.uri && !image.uri.startsWith('data:') ? image.uri : image.name;
    failures.push(`${name ? quote(name) : `images[${index}]`} (${embedded})`);
    return undefined;
  });
  textures.forEach((texture, index) => {
    const source = sourceOf(texture) ?? -1;
    if (!json.images?.[source]) {
      failures.push(
        `textures[${index}] (${texture.extensions?.KHR_texture_basisu ? 'KTX2 cannot be decoded' : 'it has no image'})`,
      );
    }
    texture.source = newIndices[source];
    delete texture.extensions;
    if (!json.samplers?.[texture.sampler ?? -1]) delete texture.sampler;
  });
  json.images = images;
  for (const material of json.materials ?? []) dropEmptyTextures(material, textures, MATERIAL_DEPTH);
  warnOf(warnings, 'Textures are left out', failures);
}

/** The image as a buffer view, or why it cannot be used. */
async function embedImage(
  data: GltfData,
  image: GLTF.IImage,
  fetched: Fetched,
  place: string,
): Promise<GLTF.IImage | string> {
  const bytes =
    image.bufferView === undefined ? (fetched ?? 'missing') : bytesOfView(data, image.bufferView, place);
  if (typeof bytes === 'string') return bytes;
  const checked = await checkImage(bytes);
  if ('fault' in checked) return checked.fault;
  const bufferView = image.bufferView ?? (data.json.bufferViews ??= []).push(appendBuffer(data, bytes)) - 1;
  return { name: image.name, extras: image.extras, mimeType: checked.type, bufferView };
}

function dropEmptyTextures(holder: unknown, textures: readonly GLTF.ITexture[], depth: number): void {
  if (depth === 0 || !isRecord(holder)) return;
  for (const [key, value] of Object.entries(holder)) {
    if (key === 'extras') continue;
    if (!key.endsWith('Texture')) dropEmptyTextures(value, textures, depth - 1);
    else if (!isRecord(value) || textures[value.index as number]?.source === undefined) delete holder[key];
  }
}
