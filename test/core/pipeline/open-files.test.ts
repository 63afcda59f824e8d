import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OpenFiles } from '../../../src/pipeline/open-files.js';
import { boxParts } from '../../browser/server/box.mjs';

const { json, resources } = await boxParts();

/** A server of one glTF with its sidecars, under any URL, which counts and can hold back its answers. */
function site() {
  const state = { files: { ...resources }, downloads: [], gate: undefined };
  const connect = ({ signal, onProgress }) => ({
    name: 'box.gltf',
    async readMain() {
      state.downloads.push(signal);
      await state.gate;
      onProgress({ loaded: 1, total: 1 });
      return new TextEncoder().encode(JSON.stringify(json));
    },
    readSidecar: async (path) => state.files[path]?.slice(),
  });
  state.open = (files, url, more = {}) => {
    const controller = new AbortController();
    const walker = files.open(url, connect, { access: 'same-origin', signal: controller.signal, ...more });
    return { walker, close: () => controller.abort() };
  };
  state.glance = async (files, url) => {
    const { walker, close } = state.open(files, url);
    return walker.finally(close);
  };
  return state;
}

test('requests that overlap share a download, unless their access differs', async () => {
  const [server, files, notes] = [site(), new OpenFiles(), []];
  const onProgress = (note) => notes.push(note);
  const [one, other] = await Promise.all([1, 2].map(() => server.open(files, 'a', { onProgress }).walker));
  assert.equal(one, other);
  assert.deepEqual([server.downloads.length, notes.length], [1, 2]);
  await Promise.all(
    ['include', undefined, undefined].map((access) => server.open(files, 'a', { access }).walker),
  );
  assert.equal(server.downloads.length, 4);
});

test('a shared download stops only when the last who waits for it has gone', async () => {
  const [server, files, gate] = [site(), new OpenFiles(), []];
  server.gate = new Promise((resolve) => gate.push(resolve));
  const [first, second] = [server.open(files, 'a'), server.open(files, 'a')];
  first.close();
  assert.equal(server.downloads[0].aborted, false);
  second.close();
  assert.equal(server.downloads[0].aborted, true);
  const third = server.open(files, 'a');
  gate[0]();
  const outcomes = await Promise.allSettled([first, second, third].map(({ walker }) => walker));
  assert.deepEqual(
    outcomes.map(({ status }) => status),
    ['rejected', 'rejected', 'fulfilled'],
  );
  assert.equal(server.downloads[1].aborted, false);
});

test('a later request shares the rig until a sidecar changes, goes or comes back', async () => {
  const [server, files] = [site(), new OpenFiles()];
  const rigs = [await server.open(files, 'a').walker];
  assert.equal(await server.open(files, 'a').walker, rigs[0]);
  for (const image of [resources['red.png'].with(40, 7), undefined, resources['red.png']]) {
    server.files['red.png'] = image;
    rigs.push(await server.open(files, 'a').walker);
    assert.equal(await server.open(files, 'a').walker, rigs.at(-1));
  }
  assert.equal(new Set(rigs).size, 4);
});

test('rigs that nobody shows are kept within a count and a size, and those in use whatever their size', async () => {
  const server = site();
  const few = new OpenFiles({ files: 2, bytes: Infinity });
  const seen = {};
  for (const url of ['a', 'b', 'c']) seen[url] = await server.glance(few, url);
  assert.equal(await server.glance(few, 'b'), seen.b);
  assert.notEqual(await server.glance(few, 'a'), seen.a);

  const small = new OpenFiles({ files: 2, bytes: resources['box.bin'].length });
  const held = server.open(small, 'a');
  assert.equal(await held.walker, await server.glance(small, 'a'));
  held.close();
  assert.notEqual(await held.walker, await server.glance(small, 'a'));
});
