import { posix } from 'node:path';
import zeptomatch from 'zeptomatch';
import { quietly } from '../disk.js';

/** A key of `files` as a path with forward slashes, and with no `./` before it or slash after it. */
export function asPath(key: string): string {
  return posix.join('.', key.normalize().replaceAll('\\', '/'), '.');
}

/** The paths by which a key can name a model: its own, and that of each folder above it. */
export function pathsTo(model: string): string[] {
  const steps = asPath(model).split('/');
  return ['.', ...steps.map((_, last) => steps.slice(0, last + 1).join('/'))];
}

/** Tells whether the key is one of a model's `pathsTo`, to the letter or as a glob. */
export function matcherFor(key: string): (paths: string[]) => boolean {
  const glob = asPath(key);
  const excluded = glob.startsWith('!') ? matcherFor(glob.slice(1)) : undefined;
  // A name such as "fox [v2-1].glb" is no legal glob.
  const pattern = /[*?[{]/.test(glob) ? quietly(() => zeptomatch.compile(glob)) : undefined;
  return (paths) =>
    paths.includes(glob) ||
    (excluded ? !excluded(paths) : !!pattern && paths.slice(1).some((path) => pattern.test(path)));
}
