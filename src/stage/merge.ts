import type { PaintImage, RigMesh } from '../rig/rig.js';
import type { Attribute } from './geometry.js';
import { isSolid, shellsOf } from './solids.js';

export interface MergedMesh {
  attributes: Attribute[];
  indices: Uint32Array;
  /** One for each image, and one for all that has none. */
  batches: Batch[];
  /** Whether back faces can be left out. Textured faces show both sides. */
  isSolid: boolean;
  isSkinned: boolean;
  isTextured: boolean;
}

/** A run of indices that one draw call covers. */
export interface Batch {
  image: PaintImage | undefined;
  start: number;
  count: number;
}

/** Joins meshes into one set of vertex arrays. Rigid rigs get one binding a vertex instead of four. */
export function mergeMeshes(meshes: readonly RigMesh[]): MergedMesh {
  const isSkinned = meshes.some((mesh) => typeof mesh.binding !== 'number');
  const isPainted = meshes.some((mesh) => mesh.paint);
  const isTextured = meshes.some((mesh) => mesh.paint?.texture);
  const influences = isSkinned ? 4 : 1;
  const vertexCount = meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0);
  const positions = new Float32Array(vertexCount * 3);
  const bindings = new Float32Array(vertexCount * influences);
  const weights = new Float32Array(isSkinned ? vertexCount * 4 : 0);
  const normals = new Float32Array(isPainted ? vertexCount * 3 : 0);
  const colors = new Uint8Array(isPainted ? vertexCount * 4 : 0);
  const uvs = new Float32Array(isTextured ? vertexCount * 2 : 0);
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));

  let first = 0;
  let nextIndex = 0;
  const batches: Batch[] = [];
  for (const mesh of groupedByImage(meshes)) {
    const { binding, paint } = mesh;
    const end = first + mesh.positions.length / 3;
    positions.set(mesh.positions, first * 3);
    if (typeof binding === 'number') {
      bindings.fill(binding, first * influences, end * influences);
      if (isSkinned) for (let vertex = first; vertex < end; vertex++) weights[vertex * 4] = 1;
    } else {
      bindings.set(binding.bindings, first * 4);
      weights.set(binding.weights, first * 4);
    }
    if (paint) {
      normals.set(paint.normals, first * 3);
      colors.set(paint.colors, first * 4);
      if (paint.texture) uvs.set(paint.texture.uvs, first * 2);
    }
    const image = paint?.texture?.image;
    if (batches.length === 0 || batches.at(-1)!.image !== image)
      batches.push({ image, start: nextIndex, count: 0 });
    batches.at(-1)!.count += mesh.indices.length;
    for (let at = 0; at < mesh.indices.length; at++) indices[nextIndex++] = first + mesh.indices[at];
    first = end;
  }

  const attributes = [
    { name: 'position', data: positions, size: 3 },
    { name: 'bindings', data: bindings, size: influences },
    { name: 'weights', data: weights, size: 4 },
    { name: 'normal', data: normals, size: 3 },
    { name: 'paint', data: colors, size: 4 },
    { name: 'uv', data: uvs, size: 2 },
  ];
  return {
    attributes: attributes.filter(({ data }) => data.length > 0),
    indices,
    batches: batches.filter(({ count }) => count > 0),
    isSolid: !isTextured && meshes.every(isSolid),
    isSkinned,
    isTextured,
  };
}

/** The shells of all the meshes, as indices into their merged vertices. */
export function mergeShells(meshes: readonly RigMesh[]): Uint32Array {
  let end = 0;
  const shells = groupedByImage(meshes).flatMap((mesh) => {
    const first = end;
    end += mesh.positions.length / 3;
    return shellsOf(mesh).map((index) => first + index);
  });
  return Uint32Array.from(shells);
}

function groupedByImage(meshes: readonly RigMesh[]): RigMesh[] {
  const byImage = new Map(meshes.map(({ paint }): [unknown, RigMesh[]] => [paint?.texture?.image, []]));
  for (const mesh of meshes) byImage.get(mesh.paint?.texture?.image)!.push(mesh);
  return [...byImage.values()].flat();
}
