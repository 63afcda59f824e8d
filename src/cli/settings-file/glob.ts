import { posix } from 'node:path';
import zeptomatch from 'zeptomatch';
import { quietly } from '../disk.js';

/** A key of `files` as a path with forward slashes, and with no `./` before it or slash after it. */
export function asPath(key: string): string {
  return posix.join('.', key.normalize().replaceAll('\\', '/'), '.');
}

/** Whether the key names the file at `path`, or a folder above it, to the letter or as a glob. */
export function matchesFile(key: string, path: string): boolean {
  const glob = asPath(key);
  const steps = asPath(path).split('/');
  const paths = steps.map((_, last) => steps.slice(0, last + 1).join('/'));
  if (glob === '.' || paths.includes(glob)) return true;
  if (glob.startsWith('!')) return !matchesFile(glob.slice(1), path);
  // A name such as "fox [v2-1].glb" is no legal glob.
  return paths.some((each) => quietly(() => zeptomatch(glob, each)));
}
