// A review from end to end, with the packed package: a report is sent, finished in another browser, and sent back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bipedRig } from '../browser/server/biped.mjs';
import { openApp, solidPixels, startBrowser } from '../support/review-app.js';
import { Consumer } from './consumer.js';

const consumer = await Consumer.withPackage();
consumer.write({
  'cast/hero/rig.json': JSON.stringify(bipedRig({ slide: true })),
  'cast/extra/rig.json': JSON.stringify(bipedRig({})),
});
await consumer.run('node', 'node_modules/walker-preview/dist/cli.js', 'report', 'cast', '-o', 'review.html');
const url = pathToFileURL(consumer.path('review.html')).href;
const browsers = { chromium: await startBrowser(), firefox: await startBrowser('firefox') };
const SAID = '.decision p, .note-text span, .note-text small';

for (const [colleague, sender] of [
  ['firefox', 'chromium'],
  ['chromium', 'firefox'],
]) {
  test(`a review that is made from disk in ${colleague} is imported in ${sender}`, async (context) => {
    const theirs = await openApp(context, await browsers[colleague].createBrowserContext(), url);
    await theirs.shows('h2', ['hero/rig.json']);
    assert.ok((await theirs.preview(solidPixels)) > 1000);
    await theirs.page.type('[name=reviewer]', 'Reviewer B');
    const [x, y] = await theirs.preview(async (element) => {
      Object.assign(element, { view: 'front', paused: true, frame: 12 });
      await element.settled();
      const { x, y } = await element.project((await element.pose('a1')).position);
      const { left, top } = element.getBoundingClientRect();
      return [left + x, top + y + 30];
    });
    await theirs.page.mouse.click(x, y);
    await theirs.shows('.pin.draft span', ['a1']);
    await theirs.pin('The knee pops');
    await theirs.decide('Request changes');
    await theirs.page.reload();
    await theirs.shows(
      SAID,
      /^Changes requested · Reviewer B.*\nThe knee pops\nwalk · frame 12 · a1\nReviewer B/,
    );
    const said = await theirs.texts(SAID);
    const { name, bytes } = await theirs.download('Export review');
    assert.equal(name, 'cast-review.json');
    consumer.write({ [name]: bytes });

    const mine = await openApp(context, await browsers[sender].createBrowserContext(), url);
    await mine.preview(() => 0);
    await mine.upload('review', consumer.path(name));
    await mine.shows('.notice p', ['Imported 1 note and 1 decision.']);
    await mine.shows(SAID, said);
    await mine.page.click('.note-text');
    assert.deepEqual(await mine.preview(({ frame, markers }) => [frame, markers[0].text]), [
      12,
      'The knee pops',
    ]);
    await mine.page.waitForSelector('.pin[data-node=a1]', { visible: true });
    await mine.upload('review', consumer.path(name));
    await mine.shows('.notice p', [`${name} holds nothing new.`]);
  });
}
