import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { root } from '../../scripts/project/run.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { Consumer, snippet } from './consumer.js';
import { serveFolder } from './serve.js';
import { assertDraws, assertHotspot, visit } from './visit.js';

const model = { 'public/models/fox.glb': await boxGlb({ skin: true, lidName: 'Foot.L' }) };
const vitepress = await Consumer.withPackage();
// Astro cannot compile a linked package whose path shares no folder with the site's.
const starlight = await Consumer.withPackage(join(root, '.cache'));

/** Puts a built site under its base path, on a host that has nothing else but the icon that Chromium asks for. */
function publish(site, built) {
  cpSync(site.path(built), site.path('host/manual'), { recursive: true });
  site.write({ 'host/favicon.ico': '' });
}

/** Runs `use` on a page of a published site, which may log no error and fetch nothing from outside the base. */
async function browse(context, site, path, use) {
  const origin = await serveFolder(context, site.path('host'));
  const { page, requests, logged } = await visit(context, `${origin}/manual/${path}`);
  await use(page);
  assert.deepEqual(logged, []);
  const isOwn = (url) => url.startsWith(`${origin}/manual/`) || /^(blob|data):|\/favicon\.ico$/.test(url);
  assert.deepEqual(
    requests.filter((url) => !isOwn(url)),
    [],
  );
}

async function assertShowsOwnModel(page) {
  const { report, inWorker } = await assertDraws(page);
  assert.deepEqual([report.rig.format, inWorker], ['glb', true]);
  const settings = await page.$eval('walker-preview', ({ src, playbackRate }) => [src, playbackRate]);
  assert.deepEqual(settings, ['/manual/models/fox.glb', 0.5]);
  await assertHotspot(page);
  await page.waitForSelector('walker-preview > button', { visible: true });
}

async function assertShowsTrot(page) {
  const { report, inWorker } = await assertDraws(page);
  assert.deepEqual([report.clips[0].gait, inWorker], ['trot', true]);
}

async function assertFollowsTheme(page, switchToDark) {
  const isIn = (theme) =>
    document.querySelector('walker-preview').shadowRoot.querySelector(`.frame.${theme}`);
  await page.waitForFunction(isIn, {}, 'light');
  await switchToDark();
  await page.waitForFunction(isIn, {}, 'dark');
}

describe('VitePress', () => {
  before(async () => {
    vitepress.borrow('vitepress', 'vue');
    vitepress.write({
      ...model,
      '.vitepress/config.mjs': snippet('VitePress', 'js'),
      '.vitepress/theme/index.js': snippet('VitePress', 'js', 1),
      'index.md': '[The fox](./fox.md)',
      'fox.md': `${snippet('VitePress', 'md')}\n\n[A trot](./trot.md)`,
      'trot.md': snippet('Markdown sites', 'md'),
    });
    await vitepress.tool('vitepress', 'build');
    publish(vitepress, '.vitepress/dist');
  });

  const hydrated = (page) => page.waitForFunction(() => document.querySelector('#app').__vue_app__);

  test("hydrates a page that shows the site's own model, and follows the dark mode", (context) =>
    browse(context, vitepress, 'fox.html', async (page) => {
      await hydrated(page);
      await assertShowsOwnModel(page);
      await assertFollowsTheme(page, () => page.$eval('.VPSwitchAppearance', (button) => button.click()));
    }));

  test('draws on each page that the router leads to, and back', (context) =>
    browse(context, vitepress, 'index.html', async (page) => {
      await hydrated(page);
      const firstDocument = await page.evaluate(() => performance.timeOrigin);
      await page.click('.vp-doc a[href$="fox.html"]');
      await assertShowsOwnModel(page);
      await page.click('.vp-doc a[href$="trot.html"]');
      await page.waitForSelector('walker-preview[gait]');
      await assertShowsTrot(page);
      await page.evaluate(() => history.back());
      await page.waitForSelector('walker-preview:not([gait])');
      await assertShowsOwnModel(page);
      assert.equal(await page.evaluate(() => performance.timeOrigin), firstDocument);
    }));
});

describe('Starlight', () => {
  before(async () => {
    starlight.borrow('astro', '@astrojs/starlight');
    starlight.write({
      ...model,
      'astro.config.mjs': snippet('Starlight', 'js'),
      'src/content/docs/fox.mdx': snippet('Starlight', 'mdx'),
      'src/content/docs/trot.md': `---\ntitle: A trot\n---\n\n${snippet('Markdown sites', 'md')}`,
      // Or Astro would use this project's, which maps the package's name to its sources.
      'tsconfig.json': '{}',
      // Every Starlight site has these two files.
      'public/favicon.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
      'src/content.config.ts': `import { docsLoader } from '@astrojs/starlight/loaders';
        import { docsSchema } from '@astrojs/starlight/schema';
        import { defineCollection } from 'astro:content';
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
    });
    await starlight.tool('astro', 'build');
    publish(starlight, 'dist');
  });

  test("shows the site's own model, and follows the dark mode", (context) =>
    browse(context, starlight, 'fox/', async (page) => {
      await assertShowsOwnModel(page);
      await assertFollowsTheme(page, () => page.select('starlight-theme-select select', 'dark'));
    }));

  test('draws in a plain Markdown page', (context) => browse(context, starlight, 'trot/', assertShowsTrot));
});
