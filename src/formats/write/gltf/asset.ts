import type { GLTF } from '@gltf-transform/core';
import { bytesOfView, readAccessor, type Elements, type GltfData } from '../../glb/accessor.js';
import { isGlb, splitGlb } from '../../glb/container.js';
import { recordsIn } from '../../glb/records.js';
import { decodeDraco, DRACO } from '../../gltf/draco.js';
import { decodeMeshopt, MESHOPT_EXTENSIONS } from '../../gltf/meshopt.js';
import { loadBuffers, resourceReader, type ResourceReader } from '../../gltf/resources.js';
import { checkShape } from '../../gltf/shape.js';
import { settleScene } from '../../gltf/structure.js';
import { blankUnusedFiles, heldIndices } from '../../gltf/usage.js';
import { parseJson } from '../../json.js';
import { quote, warnOf } from '../../problems.js';
import type { Original } from '../../source.js';
import { GlbWriter, typeOf, type Role } from '../glb/writer.js';

const COMPRESSIONS = [DRACO, ...MESHOPT_EXTENSIONS];
const NOTHING: Elements = { values: new Float32Array(), width: 1, normalized: false };

/**
 * A glTF file opened to be changed. It is worked on as its own JSON, so that extensions and extras
 * survive whether or not anything here understands them, and nodes keep their indices.
 */
export class GltfAsset {
  readonly json: GLTF.IGLTF;
  /** Numbers that an extension may mean as indices. Whatever has one of them must stay where it is. */
  readonly held: Set<number>;
  /** In the file as it was read. */
  private readonly accessorCount: number;
  private readonly unpacked = new Map<number, Elements>();

  private constructor(
    readonly data: GltfData,
    readonly readResource: ResourceReader,
  ) {
    this.json = data.json;
    this.held = heldIndices(data.json);
    this.accessorCount = data.json.accessors?.length ?? 0;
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
    await decodeDraco(asset.data);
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

  /** `repack` stores the values, in the way that their use calls for. */
  addAccessor(values: Elements['values'], width: number): number {
    const accessor = { componentType: 5126, count: values.length / width, type: typeOf(width) } as const;
    const index = (this.json.accessors ??= []).push(accessor) - 1;
    this.unpacked.set(index, { values, width, normalized: false });
    return index;
  }

  /** Removes those of `candidates` that nothing uses now. The last accessors move into their places. */
  release(candidates: number[]): void {
    const { accessors = [] } = this.json;
    const uses = this.uses();
    const used = new Set(uses.map(([holder, key]) => holder[key]));
    const released = new Set(candidates.filter((index) => !used.has(index) && !this.held.has(index)));
    const indices = [...accessors.keys()];
    const gaps = indices.filter((index) => released.has(index));
    const lastHeld = indices.findLastIndex((index) => index < this.accessorCount && this.held.has(index));
    const count = Math.max(accessors.length - gaps.length, lastHeld + 1);
    const movers = indices.slice(count).filter((index) => !released.has(index));
    const moved = new Map<unknown, number>(movers.map((index, at) => [index, gaps[at]]));
    for (const [at, gap] of gaps.entries()) {
      const mover: number | undefined = movers[at];
      // Where nothing can move up, an empty accessor holds the place.
      this.unpacked.set(gap, mover === undefined ? NOTHING : this.elements(mover));
      accessors[gap] = accessors[mover] ?? { componentType: 5126, count: 1, type: 'SCALAR' };
    }
    accessors.length = count;
    for (const [holder, key] of uses) if (moved.has(holder[key])) holder[key] = moved.get(holder[key]);
  }

  /** Every field of glTF itself that may hold the index of an accessor. */
  private uses(): [holder: Record<string, unknown>, key: string][] {
    const { skins = [], animations = [] } = this.json;
    const fields = (holders: object[], ...keys: string[]): [Record<string, unknown>, string][] =>
      holders.flatMap((holder) =>
        (keys.length > 0 ? keys : Object.keys(holder)).map((key): [Record<string, unknown>, string] => [
          holder as Record<string, unknown>,
          key,
        ]),
      );
    return [
      ...fields(this.primitives(), 'indices'),
      ...fields(this.primitives().flatMap(({ attributes = {}, targets = [] }) => [attributes, ...targets])),
      ...fields(skins, 'inverseBindMatrices'),
      ...fields(
        animations.flatMap(({ samplers = [] }) => samplers),
        'input',
        'output',
      ),
    ];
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
