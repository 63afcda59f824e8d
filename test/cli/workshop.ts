import assert from 'node:assert/strict';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bipedRig } from '../browser/server/biped.mjs';
import { GltfBuilder } from '../support/model-files.js';
import { runIn, writeIn } from './support.js';

/** A fresh folder that holds a bare rig in `bare/`, and one with a mesh in `mech/`. */
export function workshop(context) {
  const folder = mkdtempSync(join(tmpdir(), 'walker-bake-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const at = (path) => join(folder, path);
  const put = (path, content) => writeIn(folder, { [path]: content });
  put('bare/rig.json', JSON.stringify(bipedRig({ slide: true })));
  put('mech/rig.json', JSON.stringify(bipedRig({})));
  put('mech/meshes/head.glb', new GltfBuilder().meshNode().glb());
  const read = (path) => readFileSync(at(path));
  return {
    at,
    put,
    read,
    run: (...args) => runIn(folder, 'bake', ...args),
    contents: () =>
      readdirSync(folder, { recursive: true })
        .sort()
        .map((path) => [path, lstatSync(at(path)).isFile() && read(path).toString('hex')]),
  };
}

export function assertRefused({ status, stdout, stderr }, cause) {
  assert.deepEqual([status, stdout], [2, '']);
  // On a busy machine, progress is shown first.
  assert.match(stderr, /^([\w ]+: \d+%\n)*walker-preview: .+\n$/);
  assert.match(stderr, cause);
}
