// Reads the GLB meshes beside a `rig.json`.
import type { GLTF } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { clamp, newMat4 } from '../../math/core.js';
import { vertexNormals } from '../../math/triangles.js';
import type { Rig, RigMesh } from '../../rig/rig.js';
import { toFloats, type GltfData } from '../glb/accessor.js';
import { splitGlb } from '../glb/container.js';
import { primitiveData, skinOf, trianglesOf, type PrimitiveData } from '../glb/primitive.js';
import { readSkin } from '../glb/skin.js';
import { checkShape } from '../gltf/shape.js';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, quote, warnOf } from '../problems.js';

export type PartShape = Pick<RigMesh, 'positions' | 'indices' | 'paint'>;

/** For a mesh without colours: a grey that shows on light and dark pages alike. */
const UNPAINTED = 180;
/** Part meshes carry no occlusion. */
const OPEN_SKY = 255;

/** A part's `.glb`. Its vertices are in model space, so its nodes are not read. An empty part gives none. */
export function readPartMesh(bytes: Uint8Array): PartShape[] {
  return shapesOf(open(bytes)).map(({ shape }) => shape);
}

/** One mesh for the whole model, whose bones are the parts of the same names. */
export function readSkinnedMesh(
  bytes: Uint8Array,
  rig: Rig,
  parts: ReadonlyMap<string, number>,
  warnings: string[],
): Pick<Rig, 'bindings' | 'meshes'> {
  const data = open(bytes);
  if (!data.json.skins?.length) throw invalid('it has no skin to tie it to the parts');
  const root = rig.order[0];
  const bindings = [...rig.bindings];
  const strays: string[] = [];
  const joints = readSkin(data, 0, 'skins').map((bone) => {
    const { name = '' } = data.json.nodes![bone.node];
    const node = parts.get(name);
    if (node !== undefined) {
      const inverseBind = mat4.multiply(newMat4(), rig.bindings[node].inverseBind, bone.inverseBind);
      return bindings.push({ node, inverseBind }) - 1;
    }
    strays.push(quote(name));
    return root;
  });
  checkLimit('skin bindings', bindings.length);
  const meshes = shapesOf(data).map(({ shape, primitive }) => ({
    ...shape,
    node: root,
    binding: skinOf(primitive, shape.positions.length / 3, joints) ?? root,
  }));
  warnOf(warnings, 'Bones that match no part follow the root', strays);
  return { bindings, meshes };
}

function open(bytes: Uint8Array): GltfData {
  const { json, binary } = splitGlb(bytes);
  checkShape(json);
  const gltf = json as unknown as GLTF.IGLTF;
  const compression = gltf.extensionsRequired?.find((name) => name.endsWith('_compression'));
  if (compression) throw invalid(`it must be stored without ${compression}`);
  return { json: gltf, buffers: [binary] };
}

function shapesOf(data: GltfData): { shape: PartShape; primitive: PrimitiveData }[] {
  let vertexCount = 0;
  return (data.json.meshes ?? []).flatMap(({ primitives = [] }, mesh) =>
    primitives.flatMap((stored, index) => {
      checkLimit('vertices', (vertexCount += data.json.accessors?.[stored.attributes?.POSITION]?.count || 0));
      const primitive = primitiveData(data, stored, `meshes[${mesh}].primitives[${index}]`);
      const shape = shapeOf(primitive);
      return shape ? [{ shape, primitive }] : [];
    }),
  );
}

export function shapeOf(primitive: PrimitiveData): PartShape | undefined {
  const triangles = trianglesOf(primitive);
  if (!triangles) return undefined;
  const paint = {
    normals: normalsOf(primitive, triangles),
    colors: colorsOf(primitive, triangles.positions.length / 3),
  };
  return { ...triangles, paint };
}

/** The tools store each palette byte divided by 255, with no conversion from sRGB. */
function colorsOf(primitive: PrimitiveData, vertexCount: number): Uint8Array {
  const stored = primitive.attribute('COLOR_0');
  const fractions = stored && toFloats({ ...stored, normalized: true });
  if (stored && (stored.width < 3 || stored.values.length !== vertexCount * stored.width)) {
    throw invalid(`${primitive.place} does not have a colour for each vertex`);
  }
  const colors = new Uint8Array(vertexCount * 4).fill(OPEN_SKY);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let channel = 0; channel < 3; channel++) {
      colors[vertex * 4 + channel] = fractions
        ? Math.round(255 * clamp(fractions[vertex * stored.width + channel], 0, 1))
        : UNPAINTED;
    }
  }
  return colors;
}

function normalsOf(primitive: PrimitiveData, shape: PartShape): Float32Array {
  const stored = primitive.attribute('NORMAL');
  if (stored?.values.length !== shape.positions.length) return vertexNormals(shape);
  const normals = toFloats(stored);
  checkFinite(normals, `${primitive.place} NORMAL`);
  return normals;
}
