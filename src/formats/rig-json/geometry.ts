import type { Rig, RigMesh } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { causeOf, quote, warnOf } from '../problems.js';
import { readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';
import { parseJson } from '../text.js';
import { partPath, readLayout, type Layout } from './layout.js';
import { readPartMesh, readSkinnedMesh, type PartShape } from './mesh-file.js';

type Geometry = Pick<Rig, 'bindings' | 'meshes'>;
/** Decodes the file at `path`. Undefined when there is none, or when it is broken, which is noted. */
type Attempt = <Result>(
  path: string | undefined,
  decode: (bytes: Uint8Array) => Result | Promise<Result>,
) => Promise<Result | undefined>;

/** Browsers fail requests outright when thousands are pending, and Node runs out of file handles. */
const PARALLEL_READS = 64;

/** The geometry beside a `rig.json`. No file is required, and a broken one is only a warning. */
export async function readGeometry(rig: Rig, source: FileSource, warnings: string[]): Promise<Geometry> {
  const layout = await readLayout(source, warnings);
  const unsafe = rig.nodes.filter(({ name }) => !partPath(layout.mesh, name));
  warnOf(
    warnings,
    'Parts whose names lead out of the folder get no geometry',
    unsafe.map(({ name }) => quote(name)),
  );

  const failures: string[] = [];
  const attempt: Attempt = async (path, decode) => {
    try {
      const bytes = path === undefined ? undefined : await readSidecar(source, path);
      return bytes && (await decode(bytes));
    } catch (error) {
      failures.push(`${quote(path)} (${causeOf(error)})`);
      return undefined;
    }
  };
  const geometry = await findGeometry(rig, layout, attempt, warnings);
  warnOf(warnings, 'Geometry that cannot be read is left out', failures.sort());
  return geometry;
}

/** Each kind of file is asked for only where the kind before it gave nothing. */
async function findGeometry(
  rig: Rig,
  layout: Layout,
  attempt: Attempt,
  warnings: string[],
): Promise<Geometry> {
  const owners = new Map<string, number>();
  rig.nodes.forEach(({ name }, node) => owners.has(name) || owners.set(name, node));
  const shapes = new Map<number, PartShape[]>();
  let vertexCount = 0;
  const fillFrom = (
    template: string,
    decode: (bytes: Uint8Array) => PartShape[] | Promise<PartShape[]>,
  ): Promise<void> =>
    forEachInParallel([...owners], async ([name, node]) => {
      if (shapes.has(node) || !partPath(layout.mesh, name)) return;
      const found = await attempt(partPath(template, name), decode);
      if (!found) return;
      shapes.set(node, found);
      for (const { positions } of found) checkLimit('vertices', (vertexCount += positions.length / 3));
    });

  await fillFrom(layout.mesh, readPartMesh);
  if (shapes.size === 0 && rig.nodes.length > 0) {
    const skinned = await attempt(layout.skinned, (bytes) => readSkinnedMesh(bytes, rig, owners, warnings));
    if (skinned) return skinned;
  }
  await fillFrom(layout.actions, async (bytes) => {
    const { meshOperationLog } = await import('../voxel/operation-log.js');
    const shape = meshOperationLog(parseJson(bytes), layout.extents);
    return shape.indices.length > 0 ? [shape] : [];
  });
  const meshes = rig.nodes.flatMap((_, node) =>
    (shapes.get(node) ?? []).map((shape): RigMesh => ({ ...shape, node, binding: node })),
  );
  return { bindings: rig.bindings, meshes };
}

async function forEachInParallel<Item>(
  items: readonly Item[],
  visit: (item: Item) => Promise<void>,
): Promise<void> {
  let next = 0;
  const work = async (): Promise<void> => {
    while (next < items.length) await visit(items[next++]);
  };
  await Promise.all(Array.from({ length: PARALLEL_READS }, work));
}
