import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './run.mjs';

export const isRoot = process.getuid?.() === 0;

export function isFile(path) {
  return existsSync(path) && statSync(path).isFile();
}

/** The path of the first of these programs that is on PATH. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + extension))).find(isFile);
}

/** Does nothing except as root on Debian itself: Ubuntu's browser packages are stubs for snaps. */
export function installByApt(packages) {
  const isDebian =
    isFile('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (!isRoot || !isDebian) return;
  console.log(`Installing with apt: ${packages.join(', ')}`);
  const apt = (...args) => run('apt-get', ['-qq', ...args], { DEBIAN_FRONTEND: 'noninteractive' });
  apt('update');
  apt('install', '-y', '--no-install-recommends', ...packages);
}
