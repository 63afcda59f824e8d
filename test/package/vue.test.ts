import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Consumer, snippet } from './consumer.js';
import { serveFolder } from './serve.js';
import { assertDraws, assertHotspot, visit } from './visit.js';

const app = await Consumer.withPackage();
const walk = snippet('Vue', 'vue');
const HOTSPOT = '<button slot="hotspot-a" data-node="Foot.L">Left foot</button>';
app.borrow('vue', '@vitejs/plugin-vue');
app.write({ 'Walk.vue': walk });

/** Runs vue-tsc on the manual's component and on `files`. */
function checkTypes(files, { strictTemplates = false, skipLibCheck = false }) {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2022', module: 'preserve', skipLibCheck };
  const config = {
    compilerOptions,
    vueCompilerOptions: { strictTemplates },
    files: ['Walk.vue', ...Object.keys(files)],
  };
  app.write({ ...files, 'tsconfig.json': JSON.stringify(config) });
  return app.tool('vue-tsc', '--pretty', 'false');
}

test('the Vue snippet, and props in both spellings, pass the strictest check of templates', async () => {
  const template = `<template>
    <walker-preview class="wide" paused speed="2" overlays="paths support" clipSrc="a.glb" :playbackRate="2" />
    <walker-preview clip-src="a.glb" :labels="{ play: 'Lecture' }" :resolve="(url) => url.trim()" />
    <walker-preview @error="$event.detail.code + $event.currentTarget.phase" @click="$event.clientX + 1" />
  </template>`;
  assert.equal(await checkTypes({ 'Props.vue': template }, { strictTemplates: true }), '');
});

test('vue-tsc accepts a child with a slot, and finds a wrong value, detail or method', async () => {
  const files = {
    'Child.vue': `<template><walker-preview>${HOTSPOT}</walker-preview></template>`,
    'Camel.vue': walk.replace(':playback-rate="2"', 'playbackRate="fast"'),
    'Detail.vue': walk.replace('detail.leg', 'detail.foot'),
    'Hyphen.vue': walk.replace(':playback-rate="2"', 'playback-rate="fast"'),
    'Ref.vue': walk.replace('pause()', 'halt()'),
  };
  const output = await checkTypes(files, { skipLibCheck: true }).catch(({ message }) => message);
  const errors = [...output.matchAll(/^(\S+)\(\d+,\d+\): error \w+: (\w+ '.+?')/gm)];
  assert.deepEqual(errors.map(([, file, subject]) => `${file}: ${subject}`).sort(), [
    `Camel.vue: Type '"fast"'`,
    "Detail.vue: Property 'foot'",
    `Hyphen.vue: Type '"fast"'`,
    "Ref.vue: Property 'halt'",
  ]);
});

test('the Vue snippet sets props, hears events, calls a method and keeps a child', async (context) => {
  app.write({
    'vite.config.js': snippet('Vue', 'js'),
    'App.vue': walk.replace(' />', `>${HOTSPOT}</walker-preview>`),
    'index.html':
      '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="/main.js"></script>',
    'main.js':
      "import { createApp } from 'vue';\nimport App from './App.vue';\ncreateApp(App).mount('main');",
  });
  await app.tool('vite', 'build');
  const { page, logged } = await visit(context, `${await serveFolder(context, app.path('dist'))}/index.html`);
  assert.equal((await assertDraws(page)).inWorker, true);
  await assertHotspot(page);
  await page.waitForFunction(() => /down: [LR]$/.test(document.querySelector('p').textContent));
  await page.click('main > button');
  const state = await page.$eval('walker-preview', ({ playbackRate, paused }) => [playbackRate, paused]);
  assert.deepEqual([state, logged], [[2, true], []]);
});
