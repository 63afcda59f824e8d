import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/project/run.mjs';

const dist = join(root, 'dist');
const chunks = new Map(
  readdirSync(join(dist, 'chunks')).map((name) => [name, readFileSync(join(dist, 'chunks', name), 'utf8')]),
);
const code = [...chunks.values()].join('\n').replaceAll('`', '"');
const workers = Array.from(code.matchAll(/"\w+-worker":"([^"]+)"/g), ([, file]) => file);

test("the workers' files are named for their content", () => {
  assert.equal(workers.length, 2);
  for (const file of workers) assert.ok(chunks.has(file) && /-[\w-]{8}\.js$/.test(file), file);
});

test("no chunk imports the page's script or a worker's, which would then run twice", () => {
  for (const entry of ['../walker-preview.js', ...workers.map((file) => `./${file}`)]) {
    assert.ok(!code.includes(`"${entry}"`), entry);
  }
});
