import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, npm, root } from './run.mjs';

function packagesIn(lockfile) {
  const path = join(root, lockfile);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** By versions, not by file dates, which every checkout changes. npm records what it installed. */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  );
}

/** Whatever runs before this may import only Node's own modules. */
export function ensureDependencies() {
  if (isInstalled()) return;
  console.log('Installing dependencies');
  if (!npm('ci --include=dev')) fail('Could not install the dependencies.');
}
