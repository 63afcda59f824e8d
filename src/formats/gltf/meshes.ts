import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { newMat4 } from '../../math/core.js';
import type { Binding, Rig, RigMesh, RigNode } from '../../rig/rig.js';
import { toFloats, type Elements, type GltfData } from '../glb/accessor.js';
import { skinOf, trianglesOf, type PrimitiveData } from '../glb/primitive.js';
import { readSkin } from '../glb/skin.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, quote, warnOf } from '../problems.js';

/** One mesh for each triangle primitive of each node in `order`. */
export function readMeshes(
  data: GltfData,
  decoded: Document,
  nodes: readonly RigNode[],
  order: readonly number[],
  warnings: string[],
): Pick<Rig, 'bindings' | 'meshes'> {
  const decodedNodes = decoded.getRoot().listNodes();
  const primitivesOf = (node: number): Primitive[] => decodedNodes[node].getMesh()?.listPrimitives() ?? [];
  checkLimit(
    'vertices',
    order
      .flatMap(primitivesOf)
      .reduce((sum, primitive) => sum + (primitive.getAttribute('POSITION')?.getCount() ?? 0), 0),
  );

  const bindings: Binding[] = [];
  const skins = bindSkins(data, order, bindings);
  const meshes: RigMesh[] = [];
  const skipped: string[] = [];
  for (const node of order) {
    const { mesh, skin } = data.json.nodes![node];
    const joints = skins.get(skin);
    let rigid: number | undefined;
    primitivesOf(node).forEach((primitive, index) => {
      const source = describe(primitive, `meshes[${mesh}].primitives[${index}]`);
      const triangles = trianglesOf(source);
      if (!triangles) return void skipped.push(quote(nodes[node].name));
      meshes.push({
        node,
        primitive: index,
        positions: morph(triangles.positions, primitive, nodes[node].morphWeights ?? [], source.place),
        indices: triangles.indices,
        binding:
          (joints && skinOf(source, triangles.positions.length / 3, joints)) ??
          (rigid ??= bindings.push({ node, inverseBind: newMat4() }) - 1),
      });
    });
  }
  warnOf(warnings, 'Points, lines and empty primitives are not measured, in', skipped);
  return { bindings, meshes };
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

function elementsOf(accessor: Accessor | null): Elements | undefined {
  const values = accessor?.getArray();
  return accessor && values
    ? { values, width: accessor.getElementSize(), normalized: accessor.getNormalized() }
    : undefined;
}

function describe(primitive: Primitive, place: string): PrimitiveData {
  return {
    place,
    mode: primitive.getMode(),
    indices: elementsOf(primitive.getIndices()),
    attribute: (semantic) => elementsOf(primitive.getAttribute(semantic)),
  };
}

/** Always a copy, so that a rig's buffers can be transferred without emptying the document's. */
function morph(
  stored: Float32Array,
  primitive: Primitive,
  weights: readonly number[],
  place: string,
): Float32Array {
  const positions = stored.slice();
  primitive.listTargets().forEach((target, index) => {
    const elements = elementsOf(target.getAttribute('POSITION'));
    if (!elements || !weights[index]) return;
    const displacements = toFloats(elements);
    if (displacements.length !== positions.length)
      throw invalid(`${place}.targets[${index}] has the wrong number of vertices`);
    checkFinite(displacements, `${place}.targets[${index}]`);
    for (let slot = 0; slot < displacements.length; slot++)
      positions[slot] += weights[index] * displacements[slot];
  });
  return positions;
}
