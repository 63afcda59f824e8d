import { vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Vec3 } from '../../math/core.js';
import type { Rig, RigMesh, RigNode } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { checkFinite, quote, warnOf } from '../problems.js';
import { cubeFaces, type CubeContext } from './cube.js';
import { areaOf, type Face, type ElementShape } from './face.js';
import { formatOf, isHytale, isOlderThan, recordAt, textOr, type Fields } from './fields.js';
import { createTrimmer, standOnPaint } from './holes.js';
import { withoutMarkers } from './markers.js';
import { meshFaces } from './mesh.js';
import type { Outline } from './outliner.js';
import { influencesIn, skinOf } from './skin.js';
import type { Texture, TextureFinder } from './textures.js';

/** sRGB and ambient light, for a face with no texture. */
const GREY = [176, 180, 188, 255];
const WHITE = [255, 255, 255, 255];
/** Element types that have a surface, but one that is not read. Locators and the like have none. */
const UNREAD_TYPES = ['texture_mesh', 'billboard', 'spline'];

/** One mesh for each texture of each group, in that group's own space. */
export function readGeometry(
  json: Fields,
  outline: Outline,
  findTexture: TextureFinder,
  warnings: string[],
  nodes: RigNode[],
): Pick<Rig, 'meshes' | 'bindings'> {
  const { groups } = outline;
  const batches = groups.map(() => new Map<Texture | undefined, Face[]>());
  const shapes = withoutMarkers(readShapes(json, outline, findTexture, warnings), warnings);
  for (const { group, faces } of standOnPaint(shapes, groups, nodes)) {
    for (const face of faces) {
      if (!batches[group].has(face.texture)) batches[group].set(face.texture, []);
      batches[group].get(face.texture)!.push(face);
    }
  }
  const held = [...groups.keys()].filter((node) => batches[node].size > 0);
  const bindings = held.map((node) => ({ node, inverseBind: newMat4() }));
  const meshes = held.flatMap((node, binding) =>
    Array.from(batches[node], ([texture, faces]): RigMesh => {
      const surface = surfaceOf(faces, texture, groups[node].origin);
      checkFinite(surface.positions, `group ${quote(groups[node].name)}`);
      const isSkinned = faces.some(({ influences }) => influences);
      return { node, binding: isSkinned ? skinOf(faces, node, groups, bindings) : binding, ...surface };
    }),
  );
  return { meshes, bindings };
}

function readShapes(
  json: Fields,
  { groups, placed }: Outline,
  findTexture: TextureFinder,
  warnings: string[],
): ElementShape[] {
  const context: CubeContext = {
    findTexture,
    trim: createTrimmer(),
    isBoxUv: recordAt(json.meta, 'meta').box_uv === true,
    roundsBoxUv: formatOf(json) !== 'modded_entity' && !isHytale(json),
    mirrorsByShade: isOlderThan(json, 4, 5),
  };
  const unread: string[] = [];
  let vertices = 0;
  const shapes = placed.map(({ element, group }): ElementShape => {
    const type = textOr(element.type, 'cube');
    const name = textOr(element.name, type);
    const groupName = groups[group].name;
    const place = `${type} ${quote(name)} in group ${quote(groupName)}`;
    let faces: Face[] = [];
    if (type === 'cube') faces = cubeFaces(element, place, context);
    else if (type === 'mesh')
      faces = meshFaces(element, place, findTexture, influencesIn(groups, group, element));
    else if (UNREAD_TYPES.includes(type)) unread.push(`${type} ${quote(name)}`);
    for (const { corners } of faces) vertices += corners.length;
    checkLimit('vertices', vertices);
    return { name, groupName, group, faces: faces.filter(({ corners }) => vec3.length(areaOf(corners)) > 0) };
  });
  warnOf(warnings, 'Elements of these kinds are ignored', unread);
  return shapes.filter(({ faces }) => faces.length > 0);
}

function surfaceOf(
  faces: Face[],
  texture: Texture | undefined,
  origin: Vec3,
): Omit<RigMesh, 'node' | 'binding'> {
  const count = faces.reduce((sum, { corners }) => sum + corners.length, 0);
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const colors = new Uint8Array(4 * count);
  const uvs = new Float32Array(texture ? 2 * count : 0);
  const indices = new Uint32Array(3 * (count - 2 * faces.length));
  const point = newVec3();
  let vertex = 0;
  let triangle = 0;
  for (const face of faces) {
    const normal = vec3.normalize(newVec3(), areaOf(face.corners));
    face.corners.forEach((corner, index) => {
      positions.set(vec3.subtract(point, corner, origin), 3 * vertex);
      normals.set(normal, 3 * vertex);
      colors.set(texture ? WHITE : GREY, 4 * vertex);
      if (texture) uvs.set(face.uvs[index], 2 * vertex);
      if (index > 1) indices.set([vertex - index, vertex - 1, vertex], 3 * triangle++);
      vertex++;
    });
  }
  const paint = { normals, colors, ...(texture && { texture: { uvs, image: texture.image } }) };
  return { positions, indices, paint };
}
