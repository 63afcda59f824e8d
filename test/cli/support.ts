import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toBytes } from '../support/model-files.js';

export const bin = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function runIn(folder, ...args) {
  return spawnSync(process.execPath, [bin, ...args], { cwd: folder, encoding: 'utf8' });
}

/** `files` maps paths within `folder` to bytes, text or JSON values. */
export function writeIn(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), toBytes(content));
  }
}
