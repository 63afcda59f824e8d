// Builds dist/ before npm packs, and after the install that npm runs in the clone of a git URL. That hook is
// `postprepare`, since a package with a `prepare` script makes npm warn everyone who installs its tarball.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project/run.mjs';

const { npm_command: command, npm_lifecycle_event: hook } = process.env;
const isBuilt = existsSync(join(root, 'dist/custom-elements.json'));

/** Prints to standard error only, since scripts read the name of the tarball from standard output. */
const runAside = (line) => execSync(line, { cwd: root, stdio: ['ignore', 2, 2] });

// The project's own commands build for themselves after `npm ci`.
if (hook === 'prepack' || (command !== 'ci' && !isBuilt)) {
  if (!existsSync(join(root, 'node_modules/rollup'))) runAside('npm ci --include=dev --dry-run=false');
  runAside('npm run build');
}
