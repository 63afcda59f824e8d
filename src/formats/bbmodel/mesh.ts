import { quat, vec3 } from 'gl-matrix';
import { newQuat, type Vec3 } from '../../math/core.js';
import { invalid, quote } from '../problems.js';
import { areaOf, type Face, type Influence, type Uv } from './face.js';
import { listAt, numbersAt, recordAt, vectorAt, type Fields } from './fields.js';
import type { TextureFinder } from './textures.js';

/** The three ways round four points that keep the first three turning the same way. */
const QUAD_ORDERS = [
  [0, 1, 2, 3],
  [0, 1, 3, 2],
  [0, 3, 1, 2],
];

export function meshFaces(
  mesh: Fields,
  place: string,
  findTexture: TextureFinder,
  influencesOf?: (vertex: string) => Influence[],
): Face[] {
  const points = pointsOf(mesh, place);
  return Object.entries(recordAt(mesh.faces, `"faces" of ${place}`)).flatMap(([id, entry]): Face[] => {
    const facePlace = `face ${quote(id)} of ${place}`;
    const face = recordAt(entry, facePlace);
    const ids = listAt(face.vertices, `"vertices" of ${facePlace}`);
    if (face.texture === null || ids.length < 3) return [];
    const corners = ids.map((vertex) => {
      const point = points.get(typeof vertex === 'number' ? String(vertex) : vertex);
      if (!point) throw invalid(`${facePlace} refers to vertex ${quote(vertex)}, which does not exist`);
      return point;
    });
    const order = corners.length === 4 ? quadOrder(corners) : [...corners.keys()];
    const texture = findTexture(face.texture);
    const stored = recordAt(face.uv, `"uv" of ${facePlace}`);
    const uvs = order.map((corner) => {
      // The editor saves the UVs of a face with no area as null.
      const given = listAt(stored[ids[corner] as string] ?? [0, 0], `"uv" of ${facePlace}`).map(
        (value) => value ?? 0,
      );
      const uv = numbersAt(given, 2, `"uv" of ${facePlace}`);
      return uv.map((value, axis) => value / (texture?.uvSize[axis] ?? 1)) as Uv;
    });
    const influences = influencesOf && order.map((corner) => influencesOf(String(ids[corner])));
    return [{ corners: order.map((corner) => corners[corner]), uvs, texture, influences }];
  });
}

function pointsOf(mesh: Fields, place: string): Map<unknown, Vec3> {
  const origin = vectorAt(mesh.origin, `"origin" of ${place}`);
  const rotation = newQuat();
  // Unlike a cube, a mesh rotates about z first.
  quat.fromEuler(rotation, ...vectorAt(mesh.rotation, `"rotation" of ${place}`), 'xyz');
  return new Map(
    Object.entries(recordAt(mesh.vertices, `"vertices" of ${place}`)).map(([id, stored]) => {
      const point = vectorAt(stored, `vertex ${quote(id)} of ${place}`);
      return [id, vec3.add(point, origin, vec3.transformQuat(point, point, rotation))];
    }),
  );
}

/** A quad's corners are stored in any order. The way round that does not cross itself encloses the most. */
function quadOrder(corners: Vec3[]): number[] {
  const areaIn = (order: number[]): Vec3 => areaOf(order.map((corner) => corners[corner]));
  const sizes = QUAD_ORDERS.map((order) => vec3.length(areaIn(order)));
  const order = QUAD_ORDERS[Math.max(0, sizes.indexOf(Math.max(...sizes)))];
  const [first, second, third, fourth] = order;
  // A concave quad must be split at its reflex corner.
  const isCutOutside = vec3.dot(areaIn([first, second, third]), areaIn([first, third, fourth])) < 0;
  return isCutOutside ? [second, third, fourth, first] : order;
}
