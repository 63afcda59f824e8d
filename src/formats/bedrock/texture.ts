// Finds and reads a model's one texture.
import { encode } from 'fast-png';
import { toNumber } from '../bbmodel/fields.js';
import { decodePng, readPng } from '../bbmodel/png.js';
import { imageOf, uvSizeOf, type Texture } from '../bbmodel/textures.js';
import { climbOf, fileNameOf, folderOf } from '../bundle/paths.js';
import { quote } from '../problems.js';
import type { Entity } from './entity.js';
import type { Geometry } from './geometries.js';
import { stemOf } from './layout.js';
import type { Pack } from './pack.js';
import { fitOf } from './skin-fit.js';
import { decodeTga, type Pixels } from './tga.js';

/** Images that are drawn over a skin, or that are no skin at all. */
const NO_SKIN =
  /(^|[/_.-])(e|n|s|mers?|normal|glow\w*|emissive|eyes?|overlay|layer|mask|icons?|egg|items?|blocks?|paintings?|gui|ui|particles?|armor|saddle)[/_.-]/i;
const MOST_TRIED = 16;
/** No more images are compared once this many pixels have been decoded. */
const MOST_PIXELS = 2 ** 22;
/** What the model's own name is worth beside an image's fit, and how much better a later image must fit. */
const NAME_BONUS = 0.25;
const SAME_FIT = 0.03;

export async function findTexture(
  pack: Pack,
  geometry: Geometry,
  entity: Entity | undefined,
  warnings: string[],
): Promise<Texture | undefined> {
  const [named, alike] = [namedBy(entity, pack), namedAlike(pack)];
  let best: { path: string; texture: Texture; score: number } | undefined;
  let pixels = 0;
  for (const path of [...new Set([...named, ...alike, ...guessed(pack, geometry)])].slice(0, MOST_TRIED)) {
    const bytes = await pack.read(path);
    try {
      const texture = bytes && textureOf(fileNameOf(path), bytes, geometry, !!entity?.masksByAlpha);
      if (!texture) continue;
      const score = fitOf(geometry, texture) + (alike.includes(path) ? NAME_BONUS : 0);
      if (!best || score > best.score + SAME_FIT) best = { path, texture, score };
      pixels += texture.drawn?.length ?? 0;
      // Without a listing, each further one would cost a request.
      if (named.includes(path) || !pack.files || pixels > MOST_PIXELS) break;
    } catch (error) {
      pack.fail(path, error);
    }
  }
  if (!best) {
    const wanted = quote(`${entity?.texture ?? pack.name}.png`);
    warnings.push(`No texture was found, so it is drawn in grey. It should be ${wanted}.`);
    return undefined;
  }
  pack.use(best.path);
  if (![...named, ...alike].includes(best.path))
    warnings.push(`The texture is a guess: ${quote(best.path)}.`);
  return best.texture;
}

/** An entity gives a path from the top of its pack, with no ending. */
function namedBy(entity: Entity | undefined, pack: Pack): string[] {
  const path = entity?.texture;
  // It is text from a file, so it may lead nowhere but to the pack's textures.
  if (!path || !/^textures(\/[^./\\:][^/\\:]*)+$/i.test(path)) return [];
  const [root] = pack.layout.roots;
  if (!pack.files)
    return ['png', 'tga'].map((ending) => `${root ? root + path : fileNameOf(path)}.${ending}`);
  const named = imagesOf(pack).filter((file) => stemOf(file) === stemOf(`${path}.png`));
  return [...named.filter((file) => `/${file}`.toLowerCase().includes(`/${path.toLowerCase()}.`)), ...named];
}

function namedAlike(pack: Pack): string[] {
  const { name, files, layout } = pack;
  if (files)
    return imagesOf(pack).filter(
      (file) => stemOf(file) === name.toLowerCase() && !NO_SKIN.test(folderOf(file)),
    );
  const root = layout.roots.at(-1);
  const folders = root
    ? [layout.within, 'entity/', `entity/${name}/`].map((inner) => `${root}textures/${inner}`)
    : [];
  return [...folders, ''].map((folder) => `${folder}${name}.png`);
}

/** One of several skins, by a name that holds the model's; or the only image that there is. */
function guessed(pack: Pack, { id }: Geometry): string[] {
  if (!pack.files)
    return pack.layout.roots.length > 0 ? [] : ['.tga', '_1.png'].map((ending) => pack.name + ending);
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_.-]|model/g, '');
  const names = [pack.name, id.replace('geometry.', '')].map(plain).filter((name) => name.length > 2);
  const images = imagesOf(pack).filter(
    (file) => !NO_SKIN.test(file.toLowerCase().replaceAll(pack.name.toLowerCase(), '')),
  );
  const tests: ((file: string, name: string) => boolean)[] = [
    (file, name) => plain(stemOf(file)) === name,
    (file, name) => plain(file).includes(`/${name}/`),
    (file, name) => plain(stemOf(file)).includes(name),
    (file, name) => stemOf(file).length > 2 && name.includes(plain(stemOf(file))),
  ];
  const alike = tests.flatMap((test) => images.filter((file) => names.some((name) => test(file, name))));
  return images.length === 1 ? images : alike;
}

/** The nearest first, and then the plainest name. */
function imagesOf({ files = [] }: Pack): string[] {
  return files
    .filter((file) => /\.(png|tga)$/i.test(file))
    .sort((a, b) => climbOf(a) - climbOf(b) || a.length - b.length || (a < b ? -1 : 1));
}

function textureOf(
  name: string,
  bytes: Uint8Array,
  { width, height }: Geometry,
  masksByAlpha: boolean,
): Texture {
  const isTga = /\.tga$/i.test(name) && bytes[0] !== 0x89;
  let image = imageOf(name, isTga ? unmasked(decodeTga(bytes)) : bytes);
  const pixels = masksByAlpha && !isTga && image.type === 'image/png' && decodePng(bytes, () => {});
  if (pixels && pixels.channels === 4 && pixels.depth === 8)
    image = { ...image, bytes: unmasked(pixels as Pixels) };
  const coverage = image.type === 'image/png' ? readPng(image.bytes, () => {}) : undefined;
  const resolution = {
    width: toNumber(width) || coverage?.width,
    height: toNumber(height) || coverage?.height,
  };
  return { image, ...coverage, uvSize: uvSizeOf({ resolution }, {}, coverage) };
}

/** As a PNG. A faint alpha marks what glows or takes no dye, so only an alpha of 0 is a hole. */
function unmasked({ width, height, data }: Pixels): Uint8Array {
  for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] &&= 255;
  return encode({ width, height, data });
}
