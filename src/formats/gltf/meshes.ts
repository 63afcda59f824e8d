import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { newMat4 } from '../../math/core.js';
import type { Binding, Rig, RigMesh, RigNode, Skin } from '../../rig/rig.js';
import { toFloats, type Elements, type GltfData } from '../glb/accessor.js';
import { skinOf, trianglesOf, type PrimitiveData } from '../glb/primitive.js';
import { readSkin } from '../glb/skin.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, quote, warnOf } from '../problems.js';

/** How far from 1 a vertex's weights may sum, as they do when stored in bytes. */
const WEIGHT_TOLERANCE = 0.01;

/** One mesh for each triangle primitive of each node in `order`. `decoded` is left with the same skin weights. */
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
      const weighted = joints && skinOf(source, triangles.positions.length / 3, joints);
      if (weighted && !isAsStored(source)) storeSkin(decoded, primitive, weighted, joints[0]);
      meshes.push({
        node,
        primitive: index,
        positions: morph(triangles.positions, primitive, nodes[node].morphWeights ?? [], source.place),
        indices: triangles.indices,
        binding: weighted ?? (rigid ??= bindings.push({ node, inverseBind: newMat4() }) - 1),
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

/** Whether `skinOf` has no influences to choose among, and no weights to scale. */
function isAsStored(primitive: PrimitiveData): boolean {
  if (primitive.attribute('WEIGHTS_1')) return false;
  const weights = toFloats(primitive.attribute('WEIGHTS_0')!);
  for (let first = 0; first < weights.length; first += 4) {
    const sum = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    if (Math.abs(sum - 1) > WEIGHT_TOLERANCE) return false;
  }
  return true;
}

/** Makes `skin` the primitive's one set of influences, so that it is drawn as it is measured. */
function storeSkin(decoded: Document, primitive: Primitive, skin: Skin, firstBinding: number): void {
  for (const semantic of primitive.listSemantics()) {
    if (!/^(JOINTS|WEIGHTS)_/.test(semantic)) continue;
    const accessor = primitive.getAttribute(semantic)!;
    primitive.setAttribute(semantic, null);
    // The root is always a parent.
    if (accessor.listParents().length === 1) accessor.dispose();
  }
  const store = (values: Uint16Array<ArrayBuffer> | Float32Array<ArrayBuffer>): Accessor =>
    decoded.createAccessor().setType('VEC4').setArray(values).setBuffer(decoded.getRoot().listBuffers()[0]);
  primitive.setAttribute('JOINTS_0', store(skin.bindings.map((binding) => binding - firstBinding)));
  primitive.setAttribute('WEIGHTS_0', store(skin.weights.slice()));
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
