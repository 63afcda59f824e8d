// npm runs this after an install in the checkout, before it packs, and twice for an install from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project/run.mjs';

const { npm_command: command, INIT_CWD: calledFrom = root } = process.env;

/** The project's own commands build for themselves after `npm ci`. */
const isOwnCleanInstall = command === 'ci' && join(calledFrom, '/').startsWith(root);
const isPacking = command === 'pack' || command === 'publish';
const isBuilt = existsSync(join(root, 'dist/custom-elements.json'));

/** Prints to standard error only, since scripts read the name of the tarball from standard output. */
const runAside = (line) => execSync(line, { cwd: root, stdio: ['ignore', 2, 2] });

if (isPacking || !(isOwnCleanInstall || isBuilt)) {
  if (!existsSync(join(root, 'node_modules/rollup'))) runAside('npm ci --include=dev --dry-run=false');
  runAside('npm run build');
}
