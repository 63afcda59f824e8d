import type { PaintImage } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { invalid, quote, warnOf, whyLeftOut } from '../problems.js';
import { decodeDataUri, readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';
import { formatOf, recordAt, recordsAt, textOr, toNumber, type Fields } from './fields.js';
import { readPng, type Coverage } from './png.js';

export interface Texture extends Partial<Coverage> {
  image: PaintImage;
  /** The UV units that span the whole image, across and down. */
  uvSize: [number, number];
}

/** From a face's `texture` field. Undefined for a face that has none, or whose image is lost. */
export type TextureFinder = (reference: unknown) => Texture | undefined;

/** Blockbench's UV size for a new project. */
const USUAL_UV_SIZE = 16;
/** Formats that open in their first texture. Faces name whichever was selected last, which may be a mask or a cloak. */
const ONE_TEXTURE = /^(modded_entity|animated_entity_model|geckolib_model|bedrock_old)$/;

export async function readTextures(
  json: Fields,
  source: FileSource,
  warnings: string[],
): Promise<TextureFinder> {
  const listed = recordsAt(json.textures, 'textures');
  checkLimit('textures', listed.length);
  const byReference = new Map<unknown, Texture>();
  const lost: string[] = [];
  let pixels = 0;
  const reserve = (more: number): void => {
    checkLimit('texture pixels', pixels + more);
    pixels += more;
  };
  for (const [index, fields] of listed.entries()) {
    const name = textOr(fields.name, `texture ${index}`);
    try {
      const image = {
        ...imageOf(name, await bytesOf(fields, source)),
        ...(fields.wrap_mode === 'repeat' && { repeats: true }),
      };
      const coverage = image.type === 'image/png' ? readPng(image.bytes, reserve) : undefined;
      const texture = { image, ...coverage, uvSize: uvSizeOf(json, fields, coverage) };
      for (const reference of [index, String(index), fields.uuid ?? index])
        byReference.set(reference, texture);
    } catch (error) {
      lost.push(`${quote(name)} (${whyLeftOut(error)})`);
    }
  }
  warnOf(warnings, 'Textures that cannot be read are drawn in grey', lost);
  const only = ONE_TEXTURE.test(formatOf(json)) ? byReference.get(0) : undefined;
  return (reference) => only ?? byReference.get(reference);
}

/** `path` is never tried: it is a place on the author's own disk. */
async function bytesOf(fields: Fields, source: FileSource): Promise<Uint8Array> {
  const embedded = textOr(fields.source, '');
  if (/^data:/i.test(embedded)) return decodeDataUri(embedded);
  const fileNames = [fields.relative_path, fields.name]
    .map((path) =>
      textOr(path, '')
        .split(/[\\/:]/)
        .pop()!,
    )
    .filter((name) => name !== '')
    .map((name) => (/\.(png|jpe?g)$/i.test(name) ? name : `${name}.png`));
  for (const name of new Set([...pathInFolder(fields), ...fileNames])) {
    const bytes = await readSidecar(source, name);
    if (bytes) return bytes;
  }
  throw invalid('it is neither embedded nor beside the file');
}

/** The link, if it stays in the project's folder. Older projects count it from the file itself, with one more `..`. */
function pathInFolder(fields: Fields): string[] {
  const path = textOr(fields.relative_path, '')
    .replaceAll('\\', '/')
    .replace(/^\.\.?\//, '');
  return /^([^./:][^/:]*\/)+[^/:]+$/.test(path) ? [path] : [];
}

export function imageOf(name: string, bytes: Uint8Array): PaintImage {
  const opening = String.fromCharCode(...bytes.subarray(0, 4));
  if (opening === '\x89PNG') return { name, type: 'image/png', bytes };
  if (opening.startsWith('\xff\xd8\xff')) return { name, type: 'image/jpeg', bytes };
  throw invalid('it is not a PNG or a JPEG');
}

/** The formats in which each texture has a UV size of its own. */
const OWN_UV_SIZE = /^(free|figura|optifine_entity|hytale_\w+)$/;

export function uvSizeOf(json: Fields, fields: Fields, coverage: Coverage | undefined): Texture['uvSize'] {
  const resolution = recordAt(json.resolution, 'resolution');
  const own = OWN_UV_SIZE.test(formatOf(json)) ? fields : {};
  const [across, down] = ['width', 'height'].map(
    (side) => [own[`uv_${side}`], resolution[side]].map(toNumber).find((size) => size >= 1) ?? USUAL_UV_SIZE,
  );
  // An animated texture is a column of frames, of which the first is shown.
  const frames = coverage ? (coverage.height / coverage.width) * (across / down) : 1;
  return [across, frames > 1.5 && Math.abs(frames - Math.round(frames)) < 0.05 ? down * frames : down];
}
