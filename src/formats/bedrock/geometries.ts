// Reads the geometries of a file, in either layout, and resolves what one inherits.
import { recordAt, recordsAt, textOr, type Fields } from '../bbmodel/fields.js';
import { checkLimit } from '../limits.js';
import { invalid, quote } from '../problems.js';
import type { Pack } from './pack.js';

export interface Geometry {
  /** In lower case, as `geometry.cow`. */
  id: string;
  /** The geometry that it adds to. */
  parent?: string;
  /** The UV units that span its texture. */
  width: unknown;
  height: unknown;
  bones: Fields[];
}

const MOST_ANCESTORS = 16;

export function readGeometries(json: Fields): Geometry[] {
  const current = recordsAt(json['minecraft:geometry'], '"minecraft:geometry"').map((fields) => {
    const description = recordAt(fields.description, '"description" of a geometry');
    const { identifier, texture_width: width, texture_height: height } = description;
    return geometryOf(textOr(identifier, 'geometry.unknown'), width, height, fields);
  });
  const old = Object.keys(json)
    .filter((key) => key.startsWith('geometry.'))
    .map((key) => {
      const fields = recordAt(json[key], quote(key));
      return geometryOf(key, fields.texturewidth, fields.textureheight, fields);
    });
  return [...current, ...old];
}

function geometryOf(identifier: string, width: unknown, height: unknown, fields: Fields): Geometry {
  const [id, parent] = identifier.toLowerCase().split(/:(?=geometry\.)/);
  const bones = recordsAt(fields.bones, `"bones" of ${quote(identifier)}`);
  checkLimit('nodes', bones.length);
  return { id, parent, width, height, bones };
}

/** The likeliest to be meant first: the one named as the file is, then the one with the most cubes. */
export function rankGeometries(geometries: Geometry[], name: string): Geometry[] {
  const sizeOf = ({ id, bones }: Geometry): number =>
    bones.reduce(
      (sum, { cubes }) => sum + (Array.isArray(cubes) ? cubes.length : 0),
      bones.length > 0 && id.replace(/\.v\d[\d.]*$/, '') === `geometry.${name.toLowerCase()}` ? Infinity : 0,
    );
  return geometries
    .map((geometry) => ({ geometry, size: sizeOf(geometry) }))
    .sort((a, b) => b.size - a.size || 0)
    .map(({ geometry }) => geometry);
}

/** With the bones of its ancestors, from the same file or from another of the pack. */
export async function withInherited(
  geometry: Geometry,
  siblings: Geometry[],
  pack: Pack,
  warnings: string[],
): Promise<Geometry> {
  let [merged, known] = [geometry, siblings];
  for (let count = 0; merged.parent; count++) {
    const wanted = merged.parent;
    if (count === MOST_ANCESTORS)
      throw invalid(`${quote(geometry.id)} inherits from itself, or from over ${MOST_ANCESTORS} geometries`);
    if (!known.some(({ id }) => id === wanted)) known = await fileWith(wanted, pack);
    const parent = known.find(({ id }) => id === wanted);
    if (!parent) {
      const cause = `inherits from ${quote(wanted)}, which was not found`;
      if (merged.bones.length === 0) throw invalid(`${quote(geometry.id)} has no bones, and ${cause}`);
      warnings.push(`The model ${cause}, so only its own bones are shown.`);
      break;
    }
    merged = inherit(merged, parent);
  }
  return merged;
}

async function fileWith(wanted: string, pack: Pack): Promise<Geometry[]> {
  const paths = pack.candidates('models', [wanted.split('.')[1]]);
  for await (const { path, json } of pack.search(paths, (text) => text.includes(`"${wanted}`))) {
    const geometries = readGeometries(json);
    if (!geometries.some(({ id }) => id === wanted)) continue;
    pack.use(path);
    return geometries;
  }
  return [];
}

/** A bone of the same name changes its parent's fields, and adds its cubes unless it says `reset`. */
function inherit(child: Geometry, parent: Geometry): Geometry {
  const keyOf = ({ name }: Fields): string => textOr(name, '').toLowerCase();
  const cubesOf = ({ cubes, name, mirror, inflate }: Fields): Fields[] =>
    recordsAt(cubes, `"cubes" of bone ${quote(name)}`).map((cube) => ({ mirror, inflate, ...cube }));
  const bones = new Map(parent.bones.map((bone) => [keyOf(bone), bone]));
  for (const bone of child.bones) {
    const base = bones.get(keyOf(bone)) ?? {};
    const cubes = [...(bone.reset === true ? [] : cubesOf(base)), ...cubesOf(bone)];
    checkLimit('Blockbench elements', cubes.length);
    bones.set(keyOf(bone), { ...base, ...bone, cubes });
  }
  return {
    id: child.id,
    parent: parent.parent,
    width: child.width ?? parent.width,
    height: child.height ?? parent.height,
    bones: [...bones.values()],
  };
}
