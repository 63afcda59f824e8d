import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../math/core.js';
import { areaOf } from '../bbmodel/face.js';
import { listAt, numbersAt, recordAt, type Fields } from '../bbmodel/fields.js';
import { checkLimit } from '../limits.js';
import { itemAt } from '../problems.js';

/** For polygons that are not listed, but take the vertices in order. */
const CORNERS = new Map<unknown, number>([
  ['tri_list', 3],
  ['quad_list', 4],
]);

/** A bone's `poly_mesh` as a Blockbench mesh. */
export function polyMeshOf(value: unknown, uvSize: number[], place: string): Fields {
  const mesh = recordAt(value, place);
  const listOf = (field: string, count: number): number[][] =>
    listAt(mesh[field], `"${field}" of ${place}`).map((item) =>
      numbersAt(item, count, `"${field}" of ${place}`),
    );
  const [positions, normals] = ['positions', 'normals'].map((field) =>
    listOf(field, 3).map(([x, y, z]): Vec3 => [0 - x, y, z]),
  );
  const [across, down] = mesh.normalized_uvs === true ? uvSize : [1, 1];
  // Here v runs up the image.
  const uvs = listOf('uvs', 2).map(([u, v]) => [u * across, uvSize[1] - v * down]);
  let count = 0;
  const faces = polygonsOf(mesh.polys, positions.length, place).map((polygon) => {
    checkLimit('vertices', (count += polygon.length));
    // A triangle is often a quad that repeats a corner.
    const corners = [...new Map(polygon.map((corner) => [corner[0], corner])).values()];
    const area = areaOf(corners.map(([position]) => itemAt(positions, position, `a polygon of ${place}`)));
    const normal = normals[corners[0]?.[1]];
    if (!normal || vec3.dot(area, normal) < 0) corners.reverse();
    return {
      vertices: corners.map(([position]) => position),
      uv: Object.fromEntries(corners.map(([position, , uv]) => [position, uvs[uv]])),
      texture: 0,
    };
  });
  return { type: 'mesh', vertices: { ...positions }, faces: { ...faces } };
}

/** Each corner is the index of a position, of a normal and of a UV. */
function polygonsOf(polys: unknown, vertices: number, mesh: string): number[][][] {
  const place = `"polys" of ${mesh}`;
  const size = CORNERS.get(polys);
  if (!size)
    return listAt(polys, place).map((polygon) =>
      listAt(polygon, place).map((corner) => numbersAt(corner, 3, place)),
    );
  return Array.from({ length: Math.floor(vertices / size) }, (_, polygon) =>
    Array.from({ length: size }, (_, corner) => Array<number>(3).fill(polygon * size + corner)),
  );
}
