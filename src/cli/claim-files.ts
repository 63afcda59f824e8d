// Decides which files a bake may write or remove, so that it never replaces a user's own.
import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isRecord, parseJson } from '../formats/json.js';
import { quote } from '../formats/problems.js';
import { isUnchangedBake } from '../formats/write/bedrock/timeline.js';
import type { BakedFile } from '../formats/write/take.js';
import { companionsOf, earlierBake, isRigJson } from '../pipeline/bake/earlier.js';
import { openFile } from '../pipeline/open.js';
import { WalkerError } from '../rig/errors.js';
import { diskSource } from './disk-source.js';
import { bytesAt, entryAt, identityOf, quietly, realPathOf } from './disk.js';
import { changeAt, type Change } from './write-files.js';

export interface Guard {
  /** Files that are never replaced. */
  inputs: string[];
  /** Any other file may be. */
  force: boolean;
}

/** Refuses an output path that holds anything but an earlier bake. */
export function claimOutput(path: string, guard: Guard): Change {
  const change = claim(path, guard);
  if (!change.stamp || guard.force) return change;
  const bytes = bytesAt(path);
  if (earlierBake(bytes) || [...animationsIn(bytes).values()].some(isUnchangedBake)) return change;
  throw refusal(path, 'exists, and is not an earlier bake');
}

/** A Bedrock file holds many animations. Refuses to lose one that is the user's work, and notes any that goes. */
export function claimAnimations(
  { path, stamp }: Change,
  bytes: Uint8Array,
  { force }: Guard,
  notes: string[],
): void {
  if (!stamp) return;
  const written = animationsIn(bytes);
  const replaced = [...animationsIn(bytesAt(path))].filter(
    ([name, animation]) => !isDeepStrictEqual(animation, written.get(name)),
  );
  const [own] = replaced.find(([, animation]) => !isUnchangedBake(animation)) ?? [];
  if (own !== undefined && !force)
    throw refusal(path, `has the animation ${quote(own)}, which would be lost`);
  const gone = replaced.flatMap(([name]) => (written.has(name) ? [] : quote(name)));
  if (gone.length > 0) notes.push(`These animations of ${path} are no longer in it: ${gone.join(', ')}.`);
}

/** None unless `bytes` are a Bedrock animation file. */
function animationsIn(bytes: Uint8Array): Map<string, unknown> {
  const json = quietly(() => parseJson(bytes, true));
  return new Map(isRecord(json) && isRecord(json.animations) ? Object.entries(json.animations) : []);
}

/** What must change beside a `rig.json` for it to have just these files, with no other model's touched. */
export async function claimCompanions(
  output: string,
  [main, ...beside]: BakedFile[],
  guard: Guard,
): Promise<Change[]> {
  const folder = dirname(output);
  const isCompanion = entryAt(output) ? await companionsOf(diskSource(output)) : undefined;
  const isOwned = (path: string): boolean =>
    !!entryAt(join(folder, path))?.isFile() &&
    // Through a link, it would be some other folder's file that changes.
    realpathSync(join(folder, path)) === join(realpathSync(folder), path) &&
    !!isCompanion?.(path, bytesAt(join(folder, path)));

  // A rig loads any file named after one of its parts, so it is read against the folder's present files.
  const own = new Map(beside.map(({ path, bytes }) => [path, bytes]));
  const stale = new Set<string>();
  const disk = diskSource(output);
  const { original } = await openFile({
    name: disk.name,
    readMain: async () => main.bytes,
    readSidecar: async (path) =>
      own.get(path) ?? (isOwned(path) ? void stale.add(path) : disk.readSidecar(path)),
  });
  const stray = [...original!.sidecars.keys()].find((path) => !own.has(path));

  const changed = [
    ...beside.filter(({ path, bytes }) => !holds(join(folder, path), bytes)),
    ...Array.from(stale, (path) => ({ path, bytes: undefined })),
  ];
  const users = changed.length > 0 ? await otherRigsBy(output) : new Map<string, string>();
  const changes = changed.flatMap(({ path, bytes }) => {
    const change = { ...claim(join(folder, path), guard), bytes };
    const user = users.get(fold(path));
    if (change.path === output)
      throw new WalkerError('unwritable', `${output} is the name of one of the rig's own files.`);
    if (guard.force) return user && !bytes ? [] : [change];
    if (user) throw refusal(change.path, `would be shared with ${user}`);
    if (change.stamp && !isOwned(path))
      throw refusal(change.path, `exists, and is not an unchanged file of the bake at ${output}`);
    return [change];
  });
  if (stray && !guard.force)
    throw refusal(join(folder, stray), 'is not of this rig, but would be read as part of it');
  return changes;
}

/** By folded path, another rig in the folder that looks for a file there, whether or not it finds one. */
async function otherRigsBy(output: string): Promise<Map<string, string>> {
  const folder = dirname(output);
  const users = new Map<string, string>();
  const names = quietly(() => readdirSync(folder)) ?? [];
  for (const other of names.map((name) => join(folder, name))) {
    if (!/\.json(\.gz)?$/i.test(other) || realPathOf(other) === realPathOf(output)) continue;
    if (!/\.gz$/i.test(other) && !isRigJson(bytesAt(other))) continue;
    const source = diskSource(other);
    const readSidecar = (path: string): Promise<Uint8Array | undefined> => {
      users.set(fold(path), other);
      return source.readSidecar(path);
    };
    await openFile({ ...source, readSidecar }).catch(() => undefined);
  }
  return users;
}

function claim(path: string, { inputs }: Guard): Change {
  const identity = identityOf(path);
  if (identity && inputs.some((input) => identityOf(input) === identity))
    throw refusal(path, 'is part of the input', ', unless it is a zip');
  return changeAt(path);
}

function refusal(path: string, cause: string, proviso = ''): WalkerError {
  return new WalkerError(
    'unwritable',
    `${path} ${cause}; write elsewhere, or pass --force to write anyway${proviso}.`,
  );
}

function fold(path: string): string {
  return posix.normalize(path).normalize().toLowerCase();
}

function holds(path: string, bytes: Uint8Array): boolean {
  return !!entryAt(path)?.isFile() && bytesAt(path).equals(bytes);
}
