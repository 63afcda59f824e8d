import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

test("the deep imports resolve, and bring in only the lower layer of Babylon's FBX loader", async () => {
  const entry = fileURLToPath(new URL('../../../../src/formats/fbx/babylon.ts', import.meta.url));
  const { metafile } = await build({ entryPoints: [entry], bundle: true, write: false, metafile: true });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /node_modules\/(.*)\//.exec(path)?.[1] ?? [],
  );
  assert.deepEqual(
    [...new Set(folders)].sort(),
    ['interpreter', 'parsers', 'types'].map((folder) => `@babylonjs/loaders/FBX/${folder}`),
  );
});
