import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** Runs a program in the project's root, and tells whether it succeeded. */
export function run(program, args, env = {}) {
  return (
    spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0
  );
}

/** Through a shell, since on Windows npm is a batch file. */
export function npm(command) {
  return spawnSync(`npm ${command}`, { cwd: root, stdio: 'inherit', shell: true }).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
