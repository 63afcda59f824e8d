import type { GLTF } from '@gltf-transform/core';
import { bytesOfView, readAccessor, type Elements, type GltfData } from '../../glb/accessor.js';
import { isGlb, splitGlb } from '../../glb/container.js';
import { recordsIn } from '../../glb/records.js';
import { decodeMeshopt, MESHOPT_EXTENSIONS } from '../../gltf/meshopt.js';
import { loadBuffers, resourceReader, type ResourceReader } from '../../gltf/resources.js';
import { checkShape } from '../../gltf/shape.js';
import { settleScene } from '../../gltf/structure.js';
import { blankUnusedFiles, heldIndices } from '../../gltf/usage.js';
import { parseJson } from '../../json.js';
import { quote, warnOf } from '../../problems.js';
import type { Original } from '../../source.js';
import { GlbWriter, type Role } from '../glb/writer.js';
import { decodeDraco, DRACO } from './draco.js';

const COMPRESSIONS = [DRACO, ...MESHOPT_EXTENSIONS];

/**
 * A glTF file opened to be changed. It is worked on as its own JSON, so that extensions and extras
 * survive whether or not anything here understands them, and nodes and accessors keep their indices.
 */
export class GltfAsset {
  readonly json: GLTF.IGLTF;
  /** Numbers that an extension may mean as indices. Whatever has one of them must stay where it is. */
  readonly held: Set<number>;
  private readonly unpacked = new Map<number, Elements>();

  private constructor(
    readonly data: GltfData,
    readonly readResource: ResourceReader,
  ) {
    this.json = data.json;
    this.held = heldIndices(data.json);
  }

  /** The file must have been read once already: faults that stop a reader are not looked for. */
  static async open({ bytes, sidecars, source }: Original, notes: string[]): Promise<GltfAsset> {
    const file = isGlb(bytes) ? splitGlb(bytes) : { json: parseJson(bytes), binary: undefined };
    const json = file.json as GLTF.IGLTF;
    checkShape(json);
    warnOf(
      notes,
      'Files that the model names but does not use are left out',
      blankUnusedFiles(json).map(quote),
    );
    const readResource = resourceReader({
      ...source,
      readSidecar: async (path) => sidecars.get(path) ?? source.readSidecar(path),
    });
    const asset = new GltfAsset(
      { json, buffers: await loadBuffers(json, file.binary, readResource) },
      readResource,
    );
    settleScene(json, []);
    await decodeMeshopt(asset.data);
    await decodeDraco(asset.data, asset.primitives(), asset.unpacked);
    for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
      json[list] = json[list]?.filter((name) => !COMPRESSIONS.includes(name));
    }
    return asset;
  }

  primitives(): GLTF.IMeshPrimitive[] {
    return (this.json.meshes ?? []).flatMap(({ primitives = [] }) => primitives);
  }

  /** The values of an accessor. Changes made to them are written. */
  elements(accessor: number): Elements {
    if (!this.unpacked.has(accessor))
      this.unpacked.set(accessor, readAccessor(this.data, accessor, 'accessors'));
    return this.unpacked.get(accessor)!;
  }

  /** Lays all the data out afresh, which also cures any wrong stride, alignment or bounds. */
  repack(): GlbWriter {
    const { json, data } = this;
    const writer = new GlbWriter(json);
    const moved = this.keepHeldViews(writer);
    const roles = this.roles();
    const restored = new Set<object>();
    json.accessors = json.accessors?.map((accessor, index) => {
      const { bufferView, sparse, name, extras, extensions, type } = accessor;
      // A morph target that moves few vertices would swell many times over.
      if (sparse && bufferView === undefined && !this.unpacked.has(index)) return accessor;
      const elements = this.elements(index);
      // glTF has no empty accessors. A single zero keeps this one's place in the list.
      if (elements.values.length === 0) return { componentType: 5126, count: 1, type };
      const stored = {
        name,
        ...writer.store(elements, roles.get(index) ?? 'plain'),
        type,
        extras,
        extensions,
      };
      restored.add(stored);
      return stored;
    });
    for (const holder of recordsIn({ ...json, bufferViews: undefined })) {
      const view = holder.bufferView;
      if (typeof view !== 'number' || restored.has(holder)) continue;
      if (!moved.has(view)) moved.set(view, writer.addView(bytesOfView(data, view, 'bufferViews')));
      holder.bufferView = moved.get(view);
    }
    return writer;
  }

  /** An accessor's view is laid out afresh. Any other that an extension may hold keeps its index. */
  private keepHeldViews(writer: GlbWriter): Map<number, number> {
    const ofAccessors = new Set(this.json.accessors?.map(({ bufferView }) => bufferView));
    const kept = new Map<number, number>();
    this.json.bufferViews?.forEach(({ byteLength, byteStride, target }, view) => {
      if (!this.held.has(view) || ofAccessors.has(view) || byteLength === 0) return;
      kept.set(
        view,
        writer.setView(view, bytesOfView(this.data, view, 'bufferViews'), { byteStride, target }),
      );
    });
    return kept;
  }

  private roles(): Map<number | undefined, Role> {
    const roles = new Map<number | undefined, Role>();
    for (const { attributes, targets, indices } of this.primitives()) {
      roles.set(indices, 'index');
      for (const [semantic, accessor] of [attributes, ...(targets ?? [])].flatMap((set) =>
        Object.entries(set ?? {}),
      )) {
        if (roles.get(accessor) !== 'position')
          roles.set(accessor, semantic === 'POSITION' ? 'position' : 'vertex');
      }
    }
    for (const { input, output } of this.json.animations?.flatMap(({ samplers = [] }) => samplers) ?? []) {
      roles.set(input, 'time');
      if (!roles.has(output)) roles.set(output, 'keys');
    }
    return roles;
  }
}
