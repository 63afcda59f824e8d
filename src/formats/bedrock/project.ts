// Turns a geometry into the Blockbench project that it stands for. The game's space is mirrored in x.
import type { Vec3 } from '../../math/core.js';
import {
  numberAt,
  numbersAt,
  recordAt,
  recordsAt,
  textOr,
  vectorAt,
  type Fields,
} from '../bbmodel/fields.js';
import { isRecord } from '../json.js';
import { checkLimit } from '../limits.js';
import { invalid, quote, warnOf } from '../problems.js';
import type { Geometry } from './geometries.js';
import { polyMeshOf } from './poly-mesh.js';

interface Entry extends Fields {
  children: unknown[];
}

/** The axes that a face spans, across and down. */
const SPANS = { north: [0, 1], south: [0, 1], east: [2, 1], west: [2, 1], up: [0, 2], down: [0, 2] };

/** `uvSize` is the span of the texture, which is the project's first. */
export function projectOf({ bones }: Geometry, uvSize: number[], warnings: string[]): Fields {
  const elements: Fields[] = [];
  const entries = bones.map((bone, index): Entry => {
    const name = textOr(bone.name, `bone ${index + 1}`);
    const place = `bone ${quote(name)}`;
    const cubes = recordsAt(bone.cubes, `"cubes" of ${place}`);
    checkLimit('Blockbench elements', elements.length + cubes.length);
    const shapes = cubes.map((cube, at) => cubeOf(cube, bone, `cube ${at + 1} of ${place}`));
    if (bone.poly_mesh) shapes.push(polyMeshOf(bone.poly_mesh, uvSize, `"poly_mesh" of ${place}`));
    const isDrawn = bone.neverRender !== true;
    return {
      uuid: `bone ${index}`,
      name,
      origin: pointAt(bone.pivot, `"pivot" of ${place}`),
      rotation: anglesAt(bone.rotation, `"rotation" of ${place}`),
      children: (isDrawn ? shapes : []).map((shape) => {
        const uuid = `element ${elements.length}`;
        elements.push({ ...shape, uuid });
        return uuid;
      }),
    };
  });
  const namesWith = (field: string): string[] =>
    bones.filter((bone) => bone[field]).map(({ name }) => quote(name));
  warnOf(warnings, 'Texture meshes are not drawn, in', namesWith('texture_meshes'));
  warnOf(warnings, 'The binding to another model is ignored, in', namesWith('binding'));
  return {
    meta: { format_version: '5.0', model_format: 'bedrock' },
    elements,
    outliner: nested(bones, entries, warnings),
  };
}

/** Puts each entry among the children of its parent, and gives those that have none. */
function nested(bones: Fields[], entries: Entry[], warnings: string[]): Entry[] {
  const byName = new Map(
    entries.map(({ name }, index) => [String(name).toLowerCase(), index] as const).reverse(),
  );
  const exact = new Map(entries.map(({ name }, index) => [name, index] as const).reverse());
  const parents = bones.map(
    ({ parent }) => exact.get(parent) ?? byName.get(textOr(parent, '').toLowerCase()),
  );
  parents.forEach((parent, index) => {
    for (let [above, levels] = [parent, 1]; above !== undefined; above = parents[above]) {
      if (above === index) throw invalid(`bone ${quote(entries[index].name)} is its own ancestor`);
      checkLimit('levels of groups', ++levels);
    }
    if (parent !== undefined) entries[parent].children.push(entries[index]);
  });
  const orphans = bones.filter(({ parent }, index) => parent && parents[index] === undefined);
  warnOf(
    warnings,
    'Bones whose parent does not exist are put at the top',
    orphans.map(({ name }) => quote(name)),
  );
  return entries.filter((_, index) => parents[index] === undefined);
}

function cubeOf(cube: Fields, bone: Fields, place: string): Fields {
  const [x, y, z] = vectorAt(cube.origin, `"origin" of ${place}`);
  const size = vectorAt(cube.size, `"size" of ${place}`);
  const from = [-x - size[0], y, z];
  const middle = [x + size[0] / 2, y + size[1] / 2, z + size[2] / 2];
  // A bind pose turns a bone's own cubes, and not the bones below it.
  const [angles, pivot] = cube.rotation
    ? [cube.rotation, cube.pivot ?? middle]
    : [bone.bind_pose_rotation, bone.pivot];
  return {
    from,
    to: from.map((start, axis) => start + size[axis]),
    origin: pointAt(pivot, `"pivot" of ${place}`),
    rotation: anglesAt(angles, `"rotation" of ${place}`),
    inflate: numberAt(cube.inflate ?? bone.inflate, `"inflate" of ${place}`, 0),
    ...(isRecord(cube.uv)
      ? { faces: facesOf(cube.uv, size, place) }
      : {
          box_uv: true,
          uv_offset: numbersAt(cube.uv ?? [0, 0], 2, `"uv" of ${place}`),
          mirror_uv: (cube.mirror ?? bone.mirror) === true,
        }),
  };
}

function facesOf(uv: Fields, size: Vec3, cube: string): Fields {
  const faces = Object.entries(SPANS).filter(([side]) => uv[side]);
  return Object.fromEntries(
    faces.map(([side, axes]) => {
      const place = `the ${side} face of ${cube}`;
      const face = recordAt(uv[side], place);
      const start = numbersAt(face.uv ?? [0, 0], 2, `"uv" of ${place}`);
      const span = numbersAt(face.uv_size ?? axes.map((axis) => size[axis]), 2, `"uv_size" of ${place}`);
      const end = start.map((at, axis) => at + span[axis]);
      // The game counts the top and the bottom from the opposite corner.
      const rectangle = axes[1] === 2 ? [...end, ...start] : [...start, ...end];
      return [side, { uv: rectangle, rotation: face.uv_rotation, texture: 0 }];
    }),
  );
}

function pointAt(value: unknown, place: string): Vec3 {
  const [x, y, z] = vectorAt(value, place);
  return [0 - x, y, z];
}

function anglesAt(value: unknown, place: string): Vec3 {
  const [x, y, z] = vectorAt(value, place);
  return [0 - x, 0 - y, z];
}
