import { WalkerError } from '../rig/errors.js';
import { invalid } from './problems.js';
import { isHtmlPage, OPENING_BYTES, openingOf } from './text.js';

const CONVERT = 'export it as glTF 2.0 (.glb), for example from Blender';
const UNPACK = 'unpack it and open the model inside';

/** Formats that people try, by how they open. */
const FOREIGN_FORMATS: [opening: RegExp, name: string, advice: string][] = [
  [/^(Kaydara FBX|; FBX)/, 'an FBX file', CONVERT],
  [/^BLENDER/, 'a Blender file', CONVERT],
  [/^<[^]*<COLLADA/, 'a COLLADA file', CONVERT],
  [/^(PXR-USDC|#usda)/, 'a USD file', CONVERT],
  [/^(mtllib |v +-?\d)/m, 'an OBJ file', CONVERT],
  [/^(solid |ply\r?\n)/, 'an STL or PLY file', CONVERT],
  [/^(Rar!|7z)\W|^[^]{200,257}ustar/, 'an archive other than a zip', UNPACK],
  [/^<lz>/, 'a compressed Blockbench project', 'save it again from a current Blockbench'],
  [/^(.PNG|[^]{3,6}(JFIF|Exif)|GIF8)/, 'an image', 'give the address of the model itself'],
];

export function isLfsPointer(bytes: Uint8Array): boolean {
  return openingOf(bytes).startsWith('version https://git-lfs');
}

/** Why bytes that no reader knows cannot be used. */
export function refuseBytes(bytes: Uint8Array): WalkerError {
  const opening = openingOf(bytes);
  if (opening === '')
    return invalid(`the file is ${bytes.length < OPENING_BYTES ? 'empty' : 'blank at its start'}`);
  if (isLfsPointer(bytes))
    return invalid('this is a Git LFS pointer, not the file itself; run "git lfs pull"');
  for (const [pattern, name, advice] of FOREIGN_FORMATS) {
    if (pattern.test(opening))
      return new WalkerError('unknown-format', `this is ${name}, which cannot be read; ${advice}`);
  }
  if (isHtmlPage(bytes)) {
    return new WalkerError(
      'html-page',
      'this is an HTML page, not a model; check the address, and that it needs no sign-in',
    );
  }
  return new WalkerError('unknown-format', 'this is not a rig.json, glTF, GLB, .bbmodel, .vox or zip file');
}

/** Why JSON that no reader knows cannot be used. */
export function refuseJson(json: Record<string, unknown>): WalkerError {
  if (json.positions || json.voxels)
    return new WalkerError(
      'unknown-format',
      "this is one part's geometry; open the rig.json that it belongs to",
    );
  const cause =
    json['minecraft:geometry'] || json.elements
      ? 'this is a model exported for Minecraft, which cannot be read; open it in Blockbench and save it as .bbmodel'
      : 'this JSON is neither a rig.json (it has no "parts"), glTF (no "asset") nor a .bbmodel (no "meta.format_version")';
  return new WalkerError('unknown-format', cause);
}
