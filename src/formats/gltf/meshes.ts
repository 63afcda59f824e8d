import type { GLTF } from '@gltf-transform/core';
import { newMat4 } from '../../math/core.js';
import { sum } from '../../math/series.js';
import type { Binding, Rig, RigMesh, RigNode } from '../../rig/rig.js';
import { readAccessor, sizeOfAccessor, toFloats, type GltfData } from '../glb/accessor.js';
import { primitiveData, skinOf, trianglesOf } from '../glb/primitive.js';
import { readSkin } from '../glb/skin.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, itemAt, quote, warnOf } from '../problems.js';

/** One mesh for each triangle primitive of each node in `order`. */
export function readMeshes(
  data: GltfData,
  nodes: readonly RigNode[],
  order: readonly number[],
  warnings: string[],
): Pick<Rig, 'bindings' | 'meshes'> {
  checkSizes(data, order);
  const bindings: Binding[] = [];
  const skins = bindSkins(data, order, bindings);
  const meshes: RigMesh[] = [];
  const skipped: string[] = [];
  for (const node of order) {
    const joints = skins.get(data.json.nodes![node].skin);
    let rigid: number | undefined;
    primitivesOf(data.json, node).forEach((primitive, index) => {
      const source = primitiveData(data, primitive, placeOf(data.json, node, index));
      const triangles = trianglesOf(source);
      if (!triangles) return void skipped.push(quote(nodes[node].name));
      const { positions, indices } = triangles;
      morphTargetsOf(data, primitive, 'POSITION', nodes[node]).forEach(
        ({ weight, displacements }, target) => {
          const place = `${source.place}.targets[${target}]`;
          if (displacements.length !== positions.length)
            throw invalid(`${place} has the wrong number of vertices`);
          checkFinite(displacements, place);
          displace(positions, displacements, weight);
        },
      );
      const weighted = joints && skinOf(source, positions.length / 3, joints);
      const binding = weighted ?? (rigid ??= bindings.push({ node, inverseBind: newMat4() }) - 1);
      meshes.push({ node, primitive: index, positions, indices, binding });
    });
  }
  warnOf(warnings, 'Points, lines and empty primitives are not measured, in', skipped);
  return { bindings, meshes };
}

export function primitivesOf({ nodes, meshes }: GLTF.IGLTF, node: number): GLTF.IMeshPrimitive[] {
  return meshes?.[nodes![node].mesh ?? -1]?.primitives ?? [];
}

export function placeOf({ nodes }: GLTF.IGLTF, node: number, primitive: number): string {
  return `meshes[${nodes![node].mesh}].primitives[${primitive}]`;
}

/** By target: those that move an attribute in the rest pose. The list has holes for the others. */
export function morphTargetsOf(
  data: GltfData,
  { targets = [] }: GLTF.IMeshPrimitive,
  semantic: string,
  { morphWeights = [] }: RigNode,
): { weight: number; displacements: Float32Array }[] {
  const found = [];
  for (const [index, target] of targets.entries()) {
    if (!morphWeights[index] || !(semantic in target)) continue;
    const displacements = toFloats(readAccessor(data, target[semantic], semantic));
    found[index] = { weight: morphWeights[index], displacements };
  }
  return found;
}

export function displace(values: Float32Array, displacements: Float32Array, weight: number): void {
  for (let slot = 0; slot < displacements.length; slot++) values[slot] += weight * displacements[slot];
}

/** Of all that drawing will read too, so that a file which cannot be drawn is refused wherever it is opened. */
function checkSizes(data: GltfData, order: readonly number[]): void {
  const { json } = data;
  const sizes = new Map<number, number>();
  let vertices = 0;
  for (const node of order) {
    primitivesOf(json, node).forEach(({ attributes = {}, indices, targets = [] }, primitive) => {
      const uses = [attributes, ...targets, indices === undefined ? {} : { indices }].flatMap(Object.entries);
      for (const [name, index] of uses) {
        const accessor = itemAt(json.accessors, index, `${placeOf(json, node, primitive)} ${name}`);
        if (!sizes.has(index)) sizes.set(index, sizeOfAccessor(data, accessor, `accessors[${index}]`));
      }
      checkLimit('vertices', (vertices += json.accessors?.[attributes.POSITION]?.count ?? 0));
    });
  }
  checkLimit('bytes', sum([...sizes.values()]));
  for (const index of sizes.keys()) if (json.accessors![index].sparse) readAccessor(data, index, 'accessors');
}

/** Appends the joints of each skin in use to `bindings`, and gives their indices by skin. */
function bindSkins(
  data: GltfData,
  order: readonly number[],
  bindings: Binding[],
): Map<number | undefined, number[]> {
  const skins = new Map<number | undefined, number[]>();
  for (const node of order) {
    const { skin } = data.json.nodes![node];
    if (skin === undefined || skins.has(skin)) continue;
    skins.set(
      skin,
      readSkin(data, skin, `nodes[${node}].skin`).map((binding) => bindings.push(binding) - 1),
    );
    checkLimit('skin bindings', bindings.length);
  }
  return skins;
}
