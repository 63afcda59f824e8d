import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { trotter } from '../core/formats/bbmodel/project.js';
import { resourcePack } from '../core/formats/bedrock/pack.js';
import { leg } from '../core/formats/fbx/fbx-file.js';
import { model, voxFile } from '../core/formats/vox/vox-file.js';
import { bvhTake } from '../support/bvh-take.js';
import { openApp, solidPixels, startBrowser } from '../support/review-app.js';
import { runIn, writeIn } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'walker-report-'));
after(() => rmSync(scratch, { recursive: true }));
const browser = await startBrowser();
const ODD = `<b>&"' #50%`;

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
writeIn(scratch, {
  [`${ODD}/${ODD}.rig.json`]: bipedRig({ slide: true, clip: '</script><img src=x> walk' }),
  'rig/rig.json': bipedRig({ slide: true }),
  'rig/meshes/hull.glb': await boxGlb({}),
  'glb/box.glb': await boxGlb({}),
  'pbr/box.glb': await boxGlb({ morph: true }),
  'bbmodel/beast.bbmodel': trotter('30 * math.sin(q.anim_time * 360)'),
  ...inFolder('bedrock', resourcePack()),
  'vox/block.vox': voxFile([model([4, 4, 4])].flat()),
  'fbx/leg.fbx': leg().binary(),
  'bvh/stroll.bvh': bvhTake(),
  'new/same.rig.json': bipedRig({}),
  'new/changed.rig.json': bipedRig({ slide: true }),
  'new/skipped.rig.json': bipedRig({ scale: 2 }),
  'new/broken.glb': 'no model',
  'new/source.blend': 'BLENDER',
  'new/walker-preview.json': {
    files: { 'skipped.*': { skip: true }, 'same.*': { speed: 17 }, 'typo.glb': {} },
  },
  'old/same.rig.json': bipedRig({}),
  'old/changed.rig.json': bipedRig({ late: 0.2 }),
  'mine.html': '<p>Mine</p>',
});

function report(...args) {
  const { status, stdout, stderr } = runIn(scratch, 'report', ...args, '-o', 'out.html');
  assert.equal(status, 0, stderr);
  const html = readFileSync(join(scratch, 'out.html'), 'utf8');
  const blocks = Array.from(html.matchAll(/type="application\/gzip" id="(\w+)">([^<]*)/g), ([, id, text]) => [
    id,
    String(gunzipSync(Buffer.from(text, 'base64'))),
  ]);
  return {
    stdout,
    stderr,
    html,
    blocks: Object.fromEntries(blocks),
    url: pathToFileURL(join(scratch, 'out.html')).href,
  };
}

for (const [folder, download] of [
  ['rig', 'rig-walk.glb'],
  ['glb', 'box-grow.glb'],
  ['pbr', 'box-grow.glb'],
  ['bbmodel', 'beast-walk.glb'],
  ['bedrock', 'yak-walk.glb'],
  ['vox', undefined],
  ['fbx', 'leg-kick.glb'],
  ['bvh', 'stroll-stroll_2.glb'],
]) {
  test(`a report of ${folder} plays from disk and bakes, with no request and no other format's reader`, async (context) => {
    const { url, blocks } = report(folder);
    const app = await openApp(context, browser, url);
    if (folder === 'bedrock') await app.choose('models/entity/yak.geo.json');
    assert.deepEqual(await app.preview(({ report, stats }) => [report.error, stats.worker].map(String)), [
      'undefined',
      'true',
    ]);
    assert.ok((await app.preview(solidPixels)) > 1000);
    const baked =
      download && (await app.preview(async (element) => (await element.export({ format: 'glb' })).name));
    assert.equal(baked, download);
    assert.deepEqual(app.requests, [url]);
    const holds = (text) => blocks.scripts.includes(text);
    assert.deepEqual(
      [holds('pbrVertexShader'), holds('_emscripten_bind'), holds('nTRN'), holds('Properties70')],
      [folder === 'pbr', false, folder === 'vox', folder === 'fbx'],
    );
  });
}

test('a report follows the settings file, holds changed models twice, and says its size and what it left out', async (context) => {
  const { stdout, stderr, html, blocks, url } = report('new', '--compare', 'old');
  const [, size] = /3 models in (\d+) kB/.exec(stdout);
  assert.equal(Number(size), Math.round(Buffer.byteLength(html) / 1000));
  assert.match(stdout, /skipped\.rig\.json[^]*source\.blend/);
  assert.match(stderr, /typo\.glb[^]*broken\.glb/);
  assert.equal(Object.keys(blocks).length, 5, 'the scripts, the listing and three files');
  assert.ok(!Object.values(blocks).some((text) => text.includes(scratch)));

  const app = await openApp(context, browser, url);
  await app.shows('.omissions summary', ['2 files skipped']);
  await app.shows('h2, [name=version] option', ['changed.rig.json', 'v2 · current', 'v1']);
  await app.page.select(
    '[name=version]',
    await app.page.$eval('[name=version] :last-child', ({ value }) => value),
  );
  await app.shows('.clips', ['walk pass']);
  await app.choose('same.rig.json');
  assert.equal(await app.preview(({ report }) => report.clips[0].beltSpeed), 17);
  await app.shows('[name=version] option', ['v1 · current']);
});

test('names stay text in a report', async (context) => {
  const { html, url } = report(ODD);
  assert.doesNotMatch(html, /<b>&|<img/);
  const app = await openApp(context, browser, url);
  await app.shows('h1, h2, .clips span:first-child', [ODD, `${ODD}.rig.json`, '</script><img src=x> walk']);
  await app.pin('<img src=x> & `more`');
  assert.equal(await app.page.$('img'), null);
});

test('a report holds the file that --clip-src names, and not its path', async (context) => {
  const { url, blocks } = report('new/same.rig.json', '--clip-src', join(scratch, 'rig/rig.json'));
  assert.ok(!blocks.listing.includes(scratch));
  const app = await openApp(context, browser, url);
  assert.equal(await app.preview(({ report }) => report.clips[0].verdict), 'fail');
});

for (const [args, cause] of [
  [['rig'], /-o with a name that ends in \.html/],
  [['rig', '-o', 'rig/rig.json'], /ends in \.html/],
  [['rig', '-o', 'mine.html'], /not an earlier report/],
  [['absent', '-o', 'x.html'], /no file or folder absent/],
  [['rig', '--compare', 'absent', '-o', 'x.html'], /no file or folder absent/],
  [['bedrock/textures', '-o', 'x.html'], /There is no .* file in/],
]) {
  test(`report ${args.join(' ')} exits 2 with one line`, () => {
    const { status, stderr } = runIn(scratch, 'report', ...args);
    assert.deepEqual([status, stderr.trimEnd().split('\n').length], [2, 1]);
    assert.match(stderr, cause);
    assert.equal(readFileSync(join(scratch, 'mine.html'), 'utf8'), '<p>Mine</p>');
  });
}
