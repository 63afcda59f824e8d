// Collects the scripts of a report from the build for bundlers, whose workers need no files of their own.
import { readFile } from 'node:fs/promises';
import type { JudgedVersion } from '../../review/judge.js';
import type { Listing } from '../../review/listing.js';
import type { RigFormat } from '../../rig/rig.js';
import { distFile } from '../dist-file.js';

const DYNAMIC_IMPORT = /\bimport\([`"]\.[^`"]*?(\/text)?\/([\w.-]+\.js)[`"]\)/g;
const STATIC_IMPORT = /\b(from|import)"\.[^"]*\/([\w.-]+\.js)"/g;
const LINKED = /"chunk:([\w.-]+)"|\bimportChunk\("([\w.-]+)"\)/g;
const MAP_COMMENT = /\n\/\/# sourceMappingURL=.*/;

interface Workers {
  entries: string[];
  /** By chunk, the modules in it that are imported on demand. */
  sources: Record<string, string[]>;
}

/** By file name, in the form that report-page.ts links. A lazy chunk that these models never ask for is left out. */
export async function scriptsFor(
  listing: Listing,
  files: JudgedVersion['files'],
): Promise<Record<string, string>> {
  const { entries, sources }: Workers = JSON.parse(await readBuilt('bundler/text/sources.json'));
  const unused = unusedModules(listing, files);
  const isUnused = (name: string): boolean =>
    name in sources && sources[name].some((path) => unused.some((pattern) => pattern.test(path)));

  const scripts: Record<string, string> = {};
  const names = new Set(['review-page.js', ...entries]);
  for (const name of names) {
    scripts[name] =
      name in sources
        ? (await import(distFile(`bundler/text/${name}`).href)).default
        : linkable(await readBuilt(name === 'review-page.js' ? name : `bundler/${name}`));
    for (const [, needed, lazy] of scripts[name].matchAll(LINKED))
      if (needed || !isUnused(lazy)) names.add(needed ?? lazy);
  }
  return scripts;
}

function unusedModules({ models }: Listing, files: JudgedVersion['files']): RegExp[] {
  const packed = [...files.values()];
  const has = (...formats: RigFormat[]): boolean => packed.some(({ format }) => formats.includes(format!));
  // A pack is not compressed, so the names of a glTF file's extensions stand in it as text.
  const mentions = (text: string): boolean =>
    packed.some(({ bytes }) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(text));
  const borrows = models.some(({ plan }) => plan.settings.clipSrc);
  const uses: [RegExp, boolean][] = [
    [/\/(gltf|plain)\//, has('glb', 'gltf', 'fbx')],
    // A borrowed clip may move morph targets.
    [/\/pbr\//, packed.some(({ needsPbr }) => needsPbr) || (borrows && has('glb', 'gltf'))],
    [/\/fbx\//i, has('fbx')],
    [/\/bvh\//, has('bvh')],
    [/draco/, mentions('KHR_draco_mesh_compression')],
    [/meshopt/, mentions('_meshopt_compression')],
    [/bbmodel|bedrock/, has('bbmodel', 'bedrock')],
    [/\/vox\//, has('vox')],
    [/\/(retarget|walkers)\//, borrows],
  ];
  return uses.flatMap(([pattern, isUsed]) => (isUsed ? [] : pattern));
}

/** Does for a script of the page what the build does for those of the workers. */
function linkable(code: string): string {
  return code
    .replace(MAP_COMMENT, '')
    .replace(DYNAMIC_IMPORT, (_, isText, name) => `${isText ? 'importText' : 'importChunk'}("${name}")`)
    .replace(STATIC_IMPORT, '$1"chunk:$2"');
}

function readBuilt(path: string): Promise<string> {
  return readFile(distFile(path), 'utf8');
}
