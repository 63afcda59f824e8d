// Finds the image of each texture, in the file or beside it.
import { fileNameOf, isForeign } from '../bundle/paths.js';
import { joinBytes } from '../bytes.js';
import { checkImage } from '../gltf/images.js';
import { checkLimit } from '../limits.js';
import { invalid, quote, warnOf, whyLeftOut } from '../problems.js';
import { decodeDataUri, readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';
import { findChildByName, type Texture, type TreeNode } from './babylon.js';
import type { Scene } from './scene.js';
import { textIn } from './tree.js';

export interface Image {
  name: string;
  type: string;
  bytes: Uint8Array;
}

const READABLE = /\.(png|jpe?g|tga)$/i;

const slashed = (path: string): string => path.replaceAll('\\', '/');

/** A texture whose image cannot be had is left out, with a warning. `fileName` is the model's, without its ending. */
export async function loadImages(
  textures: readonly Texture[],
  scene: Scene,
  source: FileSource,
  fileName: string,
  warnings: string[],
): Promise<Map<Texture, Image>> {
  const pathOf = (texture: Texture): string => slashed(texture.relativeFileName || texture.fileName);
  const paths = new Set(textures.map(pathOf).filter(Boolean));
  checkLimit('textures', paths.size);
  // Of the records that name one image, only the first holds it.
  const videos = [...scene.objects.values()].filter((node) => node.name === 'Video' && hasContent(node));

  async function load(path: string): Promise<Image> {
    const name = fileNameOf(path);
    const video = videos.find((node) => slashed(textIn(node, 'RelativeFilename')) === path);
    const embedded = video
      ? contentOf(video)
      : textures.find((texture) => pathOf(texture) === path && texture.embeddedData)?.embeddedData;
    return toImage(name, embedded ?? (await findBeside(source, path, fileName)));
  }
  const loaded = new Map(
    await Promise.all([...paths].map(async (path) => [path, await load(path).catch(whyLeftOut)] as const)),
  );
  warnOf(
    warnings,
    'Textures are left out',
    [...loaded].flatMap(([path, image]) =>
      typeof image === 'string' ? `${quote(fileNameOf(path))} (${image})` : [],
    ),
  );
  return new Map(
    textures.flatMap((texture) => {
      const image = loaded.get(pathOf(texture));
      return typeof image === 'object' ? [[texture, image]] : [];
    }),
  );
}

function hasContent(video: TreeNode): boolean {
  return !!findChildByName(video, 'Content')?.properties.some(
    ({ value }) => (value as Uint8Array | string).length,
  );
}

/** ASCII files hold it as lines of base64. */
function contentOf(video: TreeNode): Uint8Array {
  const pieces = findChildByName(video, 'Content')!.properties.map(({ value }) => value);
  if (pieces[0] instanceof Uint8Array) return pieces[0];
  return joinBytes(pieces.map((piece) => decodeDataUri(`data:;base64,${piece}`)));
}

/** The path is often one of the author's machine, so the places where packs keep their images are tried too. */
async function findBeside(source: FileSource, written: string, fileName: string): Promise<Uint8Array> {
  // A pack whose model names a Photoshop file usually ships a PNG of it.
  const path = READABLE.test(written) ? written : written.replace(/(\.\w+)?$/, '.png');
  const nearby = ['', `${fileName}.fbm/`, 'textures/', '../textures/'].map(
    (folder) => folder + fileNameOf(path),
  );
  for (const place of new Set([path, ...nearby].filter((each) => !isForeign(each)))) {
    const bytes = await readSidecar(source, place).catch((error: unknown) => void whyLeftOut(error));
    if (bytes) return bytes;
  }
  throw invalid(path === written ? 'missing' : 'save it beside the model as a PNG');
}

async function toImage(name: string, bytes: Uint8Array): Promise<Image> {
  const checked = await checkImage(bytes);
  if ('type' in checked && /png|jpeg/.test(checked.type)) return { name, type: checked.type, bytes };
  if (!/\.tga$/i.test(name)) throw invalid('not a whole PNG, JPEG or TGA image');
  const [{ decodeTga }, { encode }] = await Promise.all([import('../bedrock/tga.js'), import('fast-png')]);
  return { name, type: 'image/png', bytes: encode(decodeTga(bytes)) };
}
