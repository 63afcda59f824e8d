// Finds each part's geometry among the files beside a `rig.json`.
import type { Rig, RigMesh } from '../../rig/rig.js';
import { parseJson } from '../json.js';
import { checkLimit } from '../limits.js';
import { quote, warnOf, whyLeftOut } from '../problems.js';
import { readSidecar } from '../sidecar.js';
import type { FileSource } from '../source.js';
import { isJsonObject } from '../text.js';
import type { PlannedLog } from '../voxel/operation-log.js';
import { OLD_TEMPLATES, partPath, readLayout, type Layout } from './layout.js';
import { readPartMesh, readSkinnedMesh, type PartShape } from './mesh-file.js';

type Geometry = Pick<Rig, 'bindings' | 'meshes'>;
/** Decodes the file at `path`. Undefined when there is none, or when it is broken, which is noted. */
type Attempt = <Result>(
  path: string | undefined,
  decode: (bytes: Uint8Array) => Result | Promise<Result>,
  part?: string,
) => Promise<Result | undefined>;
type Part = [name: string, node: number];
/** By node. An empty list is a part whose file says that it is empty. */
type Shapes = Map<number, PartShape[]>;
type Fill = (
  parts: Part[],
  template: string,
  decode: (bytes: Uint8Array) => Promise<PartShape[] | PlannedLog>,
) => Promise<void>;

/** Browsers fail requests outright when thousands are pending, and Node runs out of file handles. */
const PARALLEL_READS = 64;
/**
 * Many rigs have no geometry at all, and a server logs each file that it lacks. So it is asked for this many parts,
 * and for the others only if it has one of those. The layouts of early tools are rarer still.
 */
const REMOTE_SAMPLE = 4;
const OLD_SAMPLE = 2;
const SOCKET_NAME = /socket|mount|attach|anchor|muzzle|locator|pivot|^root$/i;

/** The geometry beside a `rig.json`. No file is required, and a broken one is a warning and is added to `unreadable`. */
export async function readGeometry(
  rig: Rig,
  source: FileSource,
  warnings: string[],
  unreadable: string[],
): Promise<Geometry> {
  const layout = await readLayout(source, warnings);
  const unsafe = rig.nodes.filter(({ name }) => !partPath(layout.mesh, name));
  warnOf(
    warnings,
    'Parts whose names lead out of the folder get no geometry',
    unsafe.map(({ name }) => quote(name)),
  );

  const failures: string[] = [];
  const broken = new Set<string | undefined>();
  const attempt: Attempt = async (path, decode, part) => {
    try {
      const bytes = path === undefined ? undefined : await readSidecar(source, path);
      return bytes && (await decode(bytes));
    } catch (error) {
      failures.push(`${quote(path)} (${whyLeftOut(error)})`);
      broken.add(part);
      unreadable.push(path!);
      return undefined;
    }
  };
  const owners = new Map<string, number>();
  rig.nodes.forEach(({ name }, node) => owners.has(name) || owners.set(name, node));
  const parts = [...owners].filter(([name]) => partPath(layout.mesh, name));
  const shapes: Shapes = new Map();
  const fillFrom = filler(shapes, attempt);

  // Each kind of file is asked for only where the kinds before it gave nothing.
  const sampled = sampleOf(parts, source.isRemote ? REMOTE_SAMPLE : Infinity);
  const fillIfAny: Fill = async (first, template, decode) => {
    const failed = failures.length;
    await fillFrom(first, template, decode);
    const asked = new Set(first);
    const others = parts.filter((part) => !asked.has(part));
    if (shapes.size > 0 || failures.length > failed) await fillFrom(others, template, decode);
  };
  await fillIfAny(sampled, layout.mesh, readPart);
  const skinned =
    shapes.size === 0 && parts.length > 0
      ? await attempt(layout.skinned, (bytes) => readSkinnedMesh(bytes, rig, owners, warnings))
      : undefined;
  if (!skinned) {
    await fillIfAny(sampled, layout.actions, (bytes) => readLog(bytes, layout));
    for (const template of layout.voxels ? [layout.voxels] : OLD_TEMPLATES)
      if (shapes.size === 0) await fillIfAny(sampleOf(parts, OLD_SAMPLE), template, readPart);
  }
  warnOf(warnings, 'Geometry that cannot be read is left out', failures.sort());
  const absent = parts.filter(([name, node]) => !shapes.has(node) && !broken.has(name));
  warnOf(warnings, 'Parts are not drawn because their meshes are missing', missingAmong(absent, rig, shapes));

  const meshes = rig.nodes.flatMap((_, node) =>
    (shapes.get(node) ?? []).map((shape): RigMesh => ({ ...shape, node, binding: node })),
  );
  return skinned ?? { bindings: rig.bindings, meshes };
}

/** Voxels are built last, once it is known that all the parts together are within the budget. */
function filler(shapes: Shapes, attempt: Attempt): Fill {
  let vertexCount = 0;
  let work = 0;
  const keep = (node: number, found: PartShape[]): void => {
    shapes.set(node, found);
    for (const { positions } of found) checkLimit('vertices', (vertexCount += positions.length / 3));
  };
  return async (parts, template, decode) => {
    const logs = new Map<number, PlannedLog>();
    await forEachInParallel(parts, async ([name, node]) => {
      const found = shapes.has(node) ? undefined : await attempt(partPath(template, name), decode, name);
      if (Array.isArray(found)) keep(node, found);
      else if (found) {
        checkLimit('cells of voxel work', (work += found.work));
        logs.set(node, found);
      }
    });
    for (const [node, log] of logs) keep(node, log.build());
  };
}

async function readPart(bytes: Uint8Array): Promise<PartShape[] | PlannedLog> {
  return isJsonObject(bytes)
    ? (await import('./old-parts.js')).readOldPart(parseJson(bytes))
    : readPartMesh(bytes);
}

async function readLog(bytes: Uint8Array, { extents }: Layout): Promise<PlannedLog> {
  return (await import('../voxel/operation-log.js')).planLog(parseJson(bytes), extents);
}

/** Up to `count` parts, spread over the rig, and likely to have geometry if any part has. */
function sampleOf(parts: Part[], count: number): Part[] {
  if (parts.length <= count) return parts;
  const solid = parts.filter(([name]) => !SOCKET_NAME.test(name));
  const pool = solid.length < count ? parts : solid;
  return Array.from({ length: count }, (_, index) => pool[Math.floor((index * pool.length) / count)]);
}

/**
 * The format lets a socket go without a file, so a part without one may be meant to be empty. That is
 * believed of one that is named or mounted as a socket, unless the rig's other sockets have their empty files.
 */
function missingAmong(absent: Part[], rig: Rig, shapes: Shapes): string[] {
  if (shapes.size === 0) return [];
  const socketsHaveFiles = [...shapes.values()].some((found) => found.length === 0);
  const mounted = new Set(rig.joints.filter(({ mount }) => mount).map(({ node }) => node));
  return absent
    .filter(([name, node]) => socketsHaveFiles || !(SOCKET_NAME.test(name) || mounted.has(node)))
    .map(([name]) => quote(name));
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
