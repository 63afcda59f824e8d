import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/project/run.mjs';

const dist = join(root, 'dist');
const chunks = new Map(
  readdirSync(join(dist, 'chunks'))
    .filter((name) => name.endsWith('.js'))
    .map((name) => [name, readFileSync(join(dist, 'chunks', name), 'utf8')]),
);
const entry = readFileSync(join(dist, 'walker-preview.js'), 'utf8');
const code = [entry, ...chunks.values()].join('\n').replaceAll('`', '"');
const workers = Array.from(code.matchAll(/"\w+-worker":"([^"]+)"/g), ([, file]) => file);

test("the workers' files are named for their content", () => {
  assert.equal(workers.length, 2);
  for (const file of workers) assert.ok(chunks.has(file) && /-[\w-]{8}\.js$/.test(file), file);
});

test("no chunk imports the page's script, which would then run twice if its address had a query", () => {
  assert.ok(!code.includes('"../walker-preview.js"'));
});
