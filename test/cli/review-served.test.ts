// The review app under `serve`: what it does when files, flags and other tabs change under it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { openApp, startBrowser } from '../support/review-app.js';
import { bin, writeIn } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'walker-review-'));
after(() => rmSync(scratch, { recursive: true }));
const browser = await startBrowser();
const [sound, sliding] = [bipedRig({}), bipedRig({ slide: true })];
/** Its first walk passes, and its second fails. */
const mixed = { ...sound, animations: [...sound.animations, { ...sliding.animations[1], name: 'run' }] };

async function serve(context, folder, ...flags) {
  const child = spawn(process.execPath, [bin, 'serve', folder, ...flags], { cwd: scratch });
  const stop = async () => child.kill() && (await once(child, 'exit'));
  context.after(stop);
  const [printed] = await once(child.stdout, 'data');
  return { url: /http:\S+/.exec(String(printed))[0], stop };
}

test('it opens the worst model on the clip that failed, with the settings of each clip, and offers Fix', async (context) => {
  writeIn(scratch, {
    'worst/a.rig.json': sound,
    'worst/<img src=x>.glb': 'not a model',
    'worst/z.rig.json': mixed,
    'worst/old.blend': 'BLENDER',
    'worst/walker-preview.json': { files: { 'z.*': { clips: { walk: { profile: 'creature' } } } } },
  });
  const app = await openApp(context, browser, (await serve(context, 'worst')).url);
  await app.shows('.rows b', ['z.rig.json', '<img src=x>.glb', 'a.rig.json']);
  await app.shows('.omissions', /1 file skipped.*old\.blend/);
  await app.choose('z.rig.json');
  const playing = () =>
    app.preview(
      ({ report }) => report.clips.map(({ name, verdict, profile }) => [name, verdict, profile])[0],
    );
  assert.deepEqual(await playing(), ['run', 'fail', 'machine']);
  await app.shows('.finding summary', /slides/);

  await app.press('Fix all');
  await app.shows('.fix p', /Mended .*foot-slide/);
  await app.shows('.decision small', /not on the mended copy/);
  assert.equal((await app.download('Download')).name, 'z-run.glb');
  await app.press('Undo');
  assert.deepEqual(await playing(), ['run', 'fail', 'machine']);
  await app.press('walk');
  assert.deepEqual(await playing(), ['walk', 'pass', 'creature']);

  await app.page.focus('.rows [aria-current=true]');
  await app.page.keyboard.press('ArrowDown');
  await app.shows('.absence', /^<img src=x>\.glb: this is not a/);
  await app.shows('.notice', ['']);
  await app.page.type('[type=search]', 'foot-slide');
  await app.shows('.rows b', ['z.rig.json']);
  assert.equal(await app.page.$('img'), null);
});

test('a link of the released page opens as it did, and a reload keeps the view', async (context) => {
  writeIn(scratch, { 'linked/b/rig.json': mixed, 'linked/a.rig.json': sliding });
  const { url } = await serve(context, 'linked');
  const app = await openApp(
    context,
    browser,
    `${url}#model=b%2Frig.json&clip=walk&view=side&paused=&phase=0.25`,
  );
  const view = () => app.preview(({ clip, view, paused, phase }) => [clip, view, paused, phase]);
  assert.deepEqual(await view(), ['walk', 'side', true, 0.25]);
  await app.page.focus('walker-preview >>> canvas');
  await app.page.keyboard.press('+');
  await app.press('run');
  await app.until(
    () => app.page.evaluate(() => location.hash),
    (hash) => assert.match(hash, /clip=run/),
  );
  await app.page.reload();
  assert.deepEqual(await view(), ['run', 'side', true, 0.25]);
  assert.equal(await app.preview(({ camera }) => camera[2]), 1.2);
});

test('a save keeps the view and the draft, ends the approval, and can be compared with what was approved', async (context) => {
  const path = 'saved/rig.json';
  writeIn(scratch, { [path]: sliding, 'saved/other.rig.json': sound });
  const app = await openApp(context, browser, `${(await serve(context, 'saved')).url}#model=rig.json`);
  await app.preview(() => 0);
  await app.pin('Before');
  await app.decide('Approve');
  await app.page.type('[name=text]', 'half a no');
  await app.choose('other.rig.json');
  assert.equal(await app.page.$eval('[name=text]', ({ value }) => value), '');
  await app.choose('rig.json');

  await app.preview(
    (element) =>
      Object.assign(element, { camera: [10, 30, 2], loopRange: [0.2, 0.6], joints: 'travel:1' }) && 0,
  );
  await app.page.click('walker-preview >>> [part~=verdict]');
  await app.page.click('walker-preview >>> .gutter button');
  const state = () =>
    app.preview(({ camera, loopRange, joints, shadowRoot }) => ({
      view: [camera, loopRange, joints],
      open: Array.from(shadowRoot.querySelectorAll('.panel, [part~=graph]'), ({ className }) => className),
      focus: shadowRoot.activeElement?.textContent,
      draft: document.querySelector('[name=text]').value,
    }));
  await app.page.waitForSelector('walker-preview >>> [part~=graph]');
  const before = await state();
  assert.deepEqual([before.open.length, Boolean(before.focus), before.draft], [2, true, 'half a no']);

  rmSync(join(scratch, path));
  await app.shows('.rows .tag', ['pass', 'absent']);
  writeIn(scratch, { [path]: bipedRig({ slide: true, late: 0.05 }) });
  await app.shows('.rows small', /Changed since review/);
  await app.until(state, (now) => assert.deepEqual(now, before));

  await app.decide('Approve');
  writeIn(scratch, { 'saved/meshes/hull.glb': await boxGlb({}) });
  await app.shows('.decision label:has(:checked)', ['Open']);
  await app.page.reload();
  await app.shows('[name=version] option', /^v3 · current\nv2 · approved.*\nv1 · approved/);
  await app.shows('.decision small', /^On v2: Approved/);
  await app.shows('.notes', /On v1, an earlier version.*Before/);
  const [, second, first] = await app.page.$$eval('[name=version] option', (all) =>
    all.map(({ value }) => value),
  );
  await app.page.select('[name=version]', second);
  await app.preview(() => 0);
  await app.page.select('[name=compare]', first);
  const landings = () =>
    app.preview((element) =>
      [element.report, element.compareReport].map((report) => report?.clips[0].legs[0].contacts[0][0]),
    );
  await app.until(landings, ([now, then]) => assert.ok(Math.abs(now - then - 0.05) < 0.02, `${now} ${then}`));
});

test('after a restart with a gait that does not fit, the page says so, and calls nothing unreadable', async (context) => {
  writeIn(scratch, { 'flags/rig.json': sliding });
  const first = await serve(context, 'flags');
  const app = await openApp(context, browser, first.url);
  await app.shows('.clips', ['walk fail']);
  await first.stop();
  await app.shows('.problems', /server has stopped/);

  const second = await serve(context, 'flags', '--gait', 'walk');
  await app.shows('.title .tag', ['pass']);
  await app.shows('.clips', /^generated \w+ pass$/);
  assert.equal(await app.preview(({ gait }) => gait), 'walk');
  await app.shows('.problems, .finding', ['']);
  await second.stop();

  await serve(context, 'flags', '--gait', 'tripod');
  await app.shows('.tag:not(.clips *)', ['1 unjudged', 'unjudged', 'unjudged']);
  await app.shows('.findings', /Not judged.*tripod/);
  assert.doesNotMatch(String(await app.texts('walker-review')), /`|Every check passed/);
});

test("two tabs keep each other's notes, and a note that cannot be stored says so", async (context) => {
  writeIn(scratch, { 'tabs/rig.json': sound });
  const { url } = await serve(context, 'tabs');
  // Neither hears the other, so each acts on what it last read.
  const deafen = (page) =>
    page.evaluateOnNewDocument(() => {
      BroadcastChannel.prototype.postMessage = () => undefined;
      addEventListener('focus', (event) => event.target === window && event.stopImmediatePropagation(), true);
    });
  const one = await openApp(context, browser, url, deafen);
  await one.preview(() => 0);
  await one.pin('First');
  const other = await openApp(context, browser, url, deafen);
  await other.preview(() => 0);
  await other.pin('Second');
  await one.page.bringToFront();
  await one.press('Remove the note: First');
  await one.shows('.note-text span', ['Second']);
  await one.press('Undo');
  await one.shows('.note-text span', ['Second', 'First']);

  await one.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  await one.pin('Third');
  await one.shows('.problems', /Not saved.*storage is full/);
  await one.shows('.note-text .changes', ['Not saved']);
  assert.match(String((await one.download('Export review')).bytes), /Third/);
  await one.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await one.decide('Approve');
  await one.shows('.problems, .note-text .changes', ['']);
  await one.page.reload();
  await one.shows('.note-text span', ['Second', 'First', 'Third']);
});
