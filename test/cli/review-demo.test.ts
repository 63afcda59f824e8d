// The review app in the demo, with the viewer's own files.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { root } from '../../scripts/project/run.mjs';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { openApp, startBrowser } from '../support/review-app.js';
import { writeIn } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'walker-review-'));
const server = spawn(process.execPath, ['scripts/start.mjs', '--no-build'], {
  cwd: root,
  env: { ...process.env, PORT: '' },
});
after(() => (server.kill(), rmSync(scratch, { recursive: true })));
let printed = '';
for await (const piece of server.stdout) if (/http:\S+\n/.test((printed += piece))) break;
const url = `${/http:\S+/.exec(printed)[0]}demo/review.html`;
const browser = await startBrowser();
const SAMPLES = ['Fortress', 'Hound', 'Scout', 'Strider'];

const withStored = (reviews) => (page) =>
  page.evaluateOnNewDocument((text) => localStorage.setItem('walker-preview-reviews', text), reviews);
const ownPaths = (app) =>
  app.page.$$eval(
    '.rows button',
    (rows, samples) =>
      rows
        .map(({ title }) => title)
        .filter((path) => !samples.includes(path))
        .sort(),
    SAMPLES,
  );

test('own models and their reviews outlast a reload, each under its path, until they are removed', async (context) => {
  writeIn(scratch, {
    'cast/giraffe/scene.glb': await boxGlb({}),
    'cast/man/scene.glb': await boxGlb({ size: 2 }),
    'cast/bot/rig.json': bipedRig({}),
    'cast/bot/meshes/hull.glb': await boxGlb({}),
    'cast/bot/mesh-warrior.glb': await boxGlb({ size: 3 }),
    'cast/packed.rig.json.gz': gzipSync(JSON.stringify(bipedRig({ slide: true }))),
  });
  const paths = [
    'bot/mesh-warrior.glb',
    'bot/rig.json',
    'giraffe/scene.glb',
    'man/scene.glb',
    'packed.rig.json.gz',
  ].map((path) => `cast/${path}`);
  const app = await openApp(context, await browser.createBrowserContext(), url);
  await app.upload('folder', join(scratch, 'cast'));
  await app.until(
    () => ownPaths(app),
    (listed) => assert.deepEqual(listed, paths),
  );
  await app.shows('.notice', ['']);
  await app.choose('cast/bot/rig.json');
  await app.preview(() => 0);
  await app.pin('Mine');
  await app.decide('Approve');

  await app.page.reload();
  assert.equal(await app.preview(({ report }) => report.clips[0].name), 'walk');
  await app.shows('.note-text span, .decision label:has(:checked)', ['Approve', 'Mine']);
  assert.deepEqual(await ownPaths(app), paths);

  writeIn(scratch, { 'cast/bot/meshes/hull.glb': await boxGlb({ size: 4 }) });
  await app.upload('folder', join(scratch, 'cast'));
  await app.shows('.rows small', /Changed since review/);
  await app.shows('.notice', ['']);
  await app.choose('cast/bot/rig.json');
  await app.shows('[name=version] option', /^v2 · current\nv1 · approved/);

  app.page.on('dialog', (dialog) => dialog.accept());
  await app.press('Remove', '.title button');
  await app.until(
    () => ownPaths(app),
    (left) => assert.deepEqual(left, paths.toSpliced(1, 1)),
  );
});

test('reviews that release 0.1.0 stored carry over, and join their file when it is added again', async (context) => {
  const file = join(scratch, 'old.rig.json');
  writeIn(scratch, { 'old.rig.json': bipedRig({}) });
  utimesSync(file, 1.7e9, 1.7e9);
  const reviews = {
    'strider/unsupported': { decision: 'changes', notes: [{ text: 'Leans.', phase: 0.5, gait: 'run' }] },
    [`old.rig.json/${statSync(file).size}/1700000000000`]: {
      decision: 'approved',
      notes: [{ text: 'Fidgets.', phase: 0.4, clip: 'fidget' }],
    },
  };
  const app = await openApp(
    context,
    await browser.createBrowserContext(),
    url,
    withStored(JSON.stringify(reviews)),
  );
  await app.choose('Strider');
  await app.shows('.notes', /On v1.*Leans\. run · phase 0\.50/);
  await app.choose('old.rig.json');
  await app.shows('.title .tag, .decision label:has(:checked), .note-text span', [
    'absent',
    'Approve',
    'Fidgets.',
  ]);

  await app.upload('files', file);
  await app.shows('.title .tag, .decision label:has(:checked), .note-text span', [
    'pass',
    'Approve',
    'Fidgets.',
  ]);
  await app.preview(() => 0);
  await app.page.click('.note-text');
  assert.deepEqual(await app.preview(({ clip, phase, paused }) => [clip, phase, paused]), [
    'fidget',
    0.4,
    true,
  ]);

  await app.press('Remove the note');
  await app.shows('.notice', /removed/);
  await app.page.reload();
  await app.shows('.title .tag, .decision label:has(:checked), .note-text span', ['pass', 'Approve']);
});

const RELEASED = join(root, '../shared/released/220d92d/reviews.json');
test(
  'the released sample of stored reviews opens whole',
  { skip: !existsSync(RELEASED) && 'there is no ../shared' },
  async (context) => {
    const text = readFileSync(RELEASED, 'utf8');
    const app = await openApp(context, await browser.createBrowserContext(), url, withStored(text));
    const [hound, own] = Object.values(JSON.parse(text));
    await app.choose('Hound');
    await app.shows('.decision label:has(:checked), .note-text span', ['Approve', hound.notes[0].text]);
    await app.choose('fox.glb');
    await app.shows('.decision label:has(:checked), .note-text span', ['Request changes', own.notes[0].text]);
  },
);
