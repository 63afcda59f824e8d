// Writes each mesh as glTF, with a primitive for each of its materials.
import type { GLTF } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import { inverseOf, transformDirection } from '../../math/affine.js';
import { newMat4, newVec3, toRadians, type Mat4, type Vec3 } from '../../math/core.js';
import { between } from '../../math/vector.js';
import { checkFinite, quote } from '../problems.js';
import type { GlbWriter } from '../write/glb/writer.js';
import { toLinear } from '../../math/color.js';
import { eulerToQuat, type Geometry, type Model, type Texture } from './babylon.js';
import type { Surface } from './materials.js';
import type { Influences } from './skins.js';
import { XYZ } from './transforms.js';

/** `surfaces` are those of the model's materials, in order. */
export function writeMesh(
  writer: GlbWriter,
  model: Model,
  surfaces: readonly Surface[],
  influences: Influences | undefined,
): number {
  const { indices, materialIndices } = model.geometry!;
  // The geometric transform moves only the mesh, so it goes into the vertices.
  const matrix = mat4.fromRotationTranslationScale(
    newMat4(),
    eulerToQuat(model.geometricRotation, XYZ),
    between(model.rotationPivot, model.geometricTranslation),
    model.geometricScaling,
  );
  const winding = mat4.determinant(matrix) < 0 ? [0, 2, 1] : [0, 1, 2];
  const corners = new Map<Surface, number[]>();
  for (let triangle = 0; 3 * triangle < indices.length; triangle++) {
    const surface = surfaces[materialIndices?.[triangle] ?? 0] ?? surfaces[0];
    if (!corners.has(surface)) corners.set(surface, []);
    for (const corner of winding) corners.get(surface)!.push(indices[3 * triangle + corner]);
  }
  const primitives = [...corners].map(([surface, list]) =>
    writePrimitive(writer, model, matrix, list, surface, influences),
  );
  return (writer.json.meshes ??= []).push({ name: model.name, primitives }) - 1;
}

function writePrimitive(
  writer: GlbWriter,
  { name, geometry }: Model,
  matrix: Mat4,
  corners: number[],
  { material, texture }: Surface,
  influences: Influences | undefined,
): GLTF.IMeshPrimitive {
  const { positions, normals, colors, controlPointIndices } = geometry!;
  const vertices = [...new Set(corners)];
  const attributes: Record<string, number> = {};
  const gather = (width: number, valueOf: (vertex: number) => ArrayLike<number>): Float32Array => {
    const values = new Float32Array(width * vertices.length);
    vertices.forEach((vertex, index) => values.set(valueOf(vertex), width * index));
    return values;
  };
  const add = (semantic: string, values: Float32Array | Uint16Array): void => {
    const role = semantic === 'POSITION' ? 'position' : 'vertex';
    attributes[semantic] = writer.addAccessor(values, values.length / vertices.length, role);
  };
  const vectorAt = (values: ArrayLike<number>, at: number): Vec3 => [
    values[at],
    values[at + 1],
    values[at + 2],
  ];

  const placed = gather(3, (vertex) =>
    vec3.transformMat4(newVec3(), vectorAt(positions, 3 * vertex), matrix),
  );
  checkFinite(placed, `the mesh ${quote(name)}`);
  add('POSITION', placed);
  if (normals?.some(Boolean)) {
    const normalMatrix = inverseOf(matrix);
    mat4.transpose(normalMatrix, normalMatrix);
    add(
      'NORMAL',
      gather(3, (vertex) => transformDirection(normalMatrix, vectorAt(normals, 3 * vertex))),
    );
  }
  if (texture || geometry!.uvs) add('TEXCOORD_0', gather(2, uvReader(geometry!, texture)));
  // Beside a texture, or when all black, they are masks for a game's shader rather than paint.
  if (!texture && colors?.some((value, slot) => slot % 4 < 3 && value > 0))
    add(
      'COLOR_0',
      gather(3, (vertex) => vectorAt(colors, 4 * vertex).map(toLinear)),
    );
  if (influences) {
    const fourOf = (values: Uint16Array | Float32Array): Float32Array =>
      gather(4, (vertex) =>
        values.subarray(4 * controlPointIndices![vertex], 4 * controlPointIndices![vertex] + 4),
      );
    add('JOINTS_0', Uint16Array.from(fourOf(influences.joints)));
    add('WEIGHTS_0', fourOf(influences.weights));
  }

  const renumbered = new Map(vertices.map((vertex, index) => [vertex, index]));
  const Indices = vertices.length < 2 ** 16 ? Uint16Array : Uint32Array;
  const indices = new Indices(corners.map((vertex) => renumbered.get(vertex)!));
  return { attributes, material, indices: writer.addAccessor(indices, 1, 'index') };
}

/** With the texture's placement applied. FBX counts up from the bottom of an image, and glTF down from the top. */
function uvReader({ uvs, uvSets }: Geometry, texture: Texture | undefined): (vertex: number) => number[] {
  const values = uvSets.find(({ name }) => name === texture?.uvSetName)?.data ?? uvs ?? [];
  const { uvScaling = [1, 1], uvTranslation = [0, 0], uvRotation = 0 } = texture ?? {};
  const [sin, cos] = [Math.sin(toRadians(uvRotation)), Math.cos(toRadians(uvRotation))];
  return (vertex) => {
    const [u, v] = [0, 1].map((axis) => (values[2 * vertex + axis] || 0) * (uvScaling[axis] || 1));
    return [u * cos - v * sin + uvTranslation[0], 1 - (u * sin + v * cos + uvTranslation[1])];
  };
}
