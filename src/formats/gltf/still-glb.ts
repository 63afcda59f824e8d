// Writes a rig's meshes again for Babylon's loader, so that it draws just what was measured.
import type { GLTF } from '@gltf-transform/core';
import { highest, lowest } from '../../math/series.js';
import type { Rig, Skin } from '../../rig/rig.js';
import type { StillPart } from '../../rig/surface.js';
import { bytesOfView, readAccessor, type GltfData } from '../glb/accessor.js';
import { TRIANGLES } from '../glb/primitive.js';
import { GlbWriter, type Role } from '../write/glb/writer.js';
import { DRAWN_EXTENSIONS } from './extensions.js';
import { primitivesOf } from './meshes.js';

interface Drawn {
  node: number;
  primitive: GLTF.IMeshPrimitive;
  skin?: Skin;
}

/** Self-contained and uncompressed. The file's hierarchy is left out, since the core gives every pose. */
export function stillGlbOf(data: GltfData, rig: Rig): Uint8Array {
  const { asset, materials, textures, samplers, images = [] } = data.json;
  const writer = new GlbWriter(
    structuredClone({ asset, extensionsUsed: DRAWN_EXTENSIONS, materials, textures, samplers }),
  );
  const { json } = writer;
  const drawn = drawnOf(data.json, rig);
  const ranges = bindingRangesOf(data.json, drawn);
  const skins = [...ranges.values()];
  const jointCount = Math.max(0, ...skins.map(({ first, last }) => last - first + 1));
  const joints = Array.from({ length: jointCount }, (_, joint) => drawn.length + joint);
  const copyPrimitive = primitiveCopier(data, writer);

  json.meshes = [];
  json.nodes = drawn.map(({ node, primitive, skin }): GLTF.INode => {
    const copy = copyPrimitive(primitive);
    const range = skin && ranges.get(data.json.nodes![node].skin);
    if (range) {
      const slots = skin.bindings.map((binding) => binding - range.first);
      copy.attributes.JOINTS_0 = writer.addAccessor(slots, 4, 'vertex');
      copy.attributes.WEIGHTS_0 = writer.addAccessor(skin.weights, 4, 'vertex');
    }
    return {
      mesh: json.meshes!.push({ primitives: [copy] }) - 1,
      skin: range && skins.indexOf(range),
      extras: { node, firstBinding: range?.first } satisfies StillPart,
    };
  });
  json.nodes = json.nodes.concat(joints.map(() => ({})));
  json.scenes = [{ nodes: [...json.nodes.keys()] }];
  json.scene = 0;
  json.skins = skins.map(({ first, last }) => ({ joints: joints.slice(0, last - first + 1) }));
  json.images = images.map(({ mimeType, bufferView }) => ({
    mimeType,
    bufferView: writer.addView(bytesOfView(data, bufferView, 'images')),
  }));
  return writer.finish();
}

/** The rig's meshes, and the points and lines of each node but those whose meshes were all left out. */
function drawnOf(json: GLTF.IGLTF, { meshes, order }: Rig): Drawn[] {
  const holders = new Set(meshes.map(({ node }) => node));
  const isLine = ({ mode = TRIANGLES, attributes }: GLTF.IMeshPrimitive): boolean =>
    mode < TRIANGLES && !!json.accessors?.[attributes?.POSITION]?.count;
  return [
    ...meshes.map(({ node, primitive, binding }) => ({
      node,
      primitive: primitivesOf(json, node)[primitive!],
      skin: typeof binding === 'number' ? undefined : binding,
    })),
    ...order.flatMap((node) => {
      const all = primitivesOf(json, node);
      const lines = all.filter(isLine);
      return holders.has(node) || lines.length === all.length
        ? lines.map((primitive) => ({ node, primitive }))
        : [];
    }),
  ];
}

/** By the file's skin, the run of the rig's bindings that its meshes use. */
function bindingRangesOf(json: GLTF.IGLTF, drawn: Drawn[]): Map<unknown, { first: number; last: number }> {
  const ranges = new Map<unknown, { first: number; last: number }>();
  for (const { node, skin } of drawn) {
    if (!skin) continue;
    const { first = Infinity, last = 0 } = ranges.get(json.nodes![node].skin) ?? {};
    ranges.set(json.nodes![node].skin, {
      first: Math.min(first, lowest(skin.bindings)),
      last: Math.max(last, highest(skin.bindings)),
    });
  }
  return ranges;
}

/** A copy has no skin weights. An accessor is stored once, however many use it. */
function primitiveCopier(
  data: GltfData,
  writer: GlbWriter,
): (primitive: GLTF.IMeshPrimitive) => GLTF.IMeshPrimitive {
  const copies = new Map<number, number>();
  const copy = (accessor: number, role: Role): number => {
    if (!copies.has(accessor)) {
      const { values, width, normalized } = readAccessor(data, accessor, 'accessors');
      copies.set(accessor, writer.addAccessor(values, width, role, normalized));
    }
    return copies.get(accessor)!;
  };
  const copyAll = (attributes: Record<string, number>): Record<string, number> =>
    Object.fromEntries(
      Object.entries(attributes)
        .filter(
          ([semantic, accessor]) =>
            !/^(JOINTS|WEIGHTS)_/.test(semantic) && data.json.accessors![accessor].count,
        )
        .map(([semantic, accessor]) => [
          semantic,
          copy(accessor, semantic === 'POSITION' ? 'position' : 'vertex'),
        ]),
    );
  return ({ attributes, indices, material, mode, targets }) => ({
    attributes: copyAll(attributes),
    indices: indices === undefined ? undefined : copy(indices, 'index'),
    material: data.json.materials?.[material ?? -1] && material,
    mode,
    targets: targets?.map(copyAll),
  });
}
