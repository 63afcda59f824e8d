import type { Vec3 } from '../../math/core.js';
import { isRecord, parseJson } from '../json.js';
import { invalid, quote, whyLeftOut } from '../problems.js';
import { readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';

export const CONFIG_PATH = 'voxel-anim.config.json';
const PART = '{part}';

/** Where early tools put each part's geometry. */
export const OLD_TEMPLATES = [`parts/${PART}.mesh.json`, `meshes/${PART}.json`, `parts/${PART}.voxels.json`];

/** Where the geometry lies beside a `rig.json`. */
export interface Layout {
  /** Path templates, for `partPath`. */
  mesh: string;
  actions: string;
  /** Only in the config files of early tools. */
  voxels?: string;
  /** The path of one skinned mesh for the whole model. */
  skinned: string;
  /** The size of the volume in cells. */
  extents?: Vec3;
}

/** The usual layout, with whatever the tools' config file changes. */
export async function readLayout(source: FileSource, warnings: string[]): Promise<Layout> {
  const layout: Layout = {
    mesh: `meshes/${PART}.glb`,
    actions: `parts/${PART}.actions.json`,
    skinned: 'mesh.glb',
  };
  let config: unknown;
  try {
    const bytes = await readSidecar(source, CONFIG_PATH);
    if (!bytes) return layout;
    config = parseJson(bytes);
    if (!isRecord(config)) throw invalid('it is not a JSON object');
  } catch (error) {
    warnings.push(`${CONFIG_PATH} is ignored: ${whyLeftOut(error)}.`);
    return layout;
  }

  for (const key of ['mesh', 'actions', 'voxels'] as const) {
    const given = config[key];
    if (given === undefined || given === null) continue;
    const template = typeof given === 'string' ? given.replaceAll('\\', '/').replace(/^\.\//, '') : '';
    const setting = template.includes(PART) ? key : key === 'mesh' ? 'skinned' : undefined;
    if (setting && staysInFolder(template)) layout[setting] = template;
    else
      warnings.push(
        `"${key}" in ${CONFIG_PATH} is ignored: ${quote(given)} is not a path for each part within the folder.`,
      );
  }
  const extents = [config.width, config.height, config.depth];
  if (extents.every((cells) => Number.isInteger(cells) && (cells as number) > 0))
    layout.extents = extents as Vec3;
  else if (extents.some((cells) => cells !== undefined)) {
    warnings.push(
      `The width, height and depth in ${CONFIG_PATH} are ignored: they are not all positive integers.`,
    );
  }
  return layout;
}

/** Undefined when the name would lead out of the rig's folder. */
export function partPath(template: string, part: string): string | undefined {
  const path = template.split(PART).join(part);
  return staysInFolder(path) ? path : undefined;
}

/** No root, drive or scheme, no step up, and none of the characters that URL parsers drop or read as a slash. */
function staysInFolder(path: string): boolean {
  return path !== '' && !/^[\s/]|^[^/]*:|(^|\/)\.\.\s*(\/|$)|[\\\p{Cc}]/u.test(path);
}
