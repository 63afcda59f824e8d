import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { test } from 'node:test';
import { marked } from 'marked';
import { Consumer, policyFor, snippet } from './consumer.js';
import { serveFolder } from './serve.js';
import { assertDraws, visit } from './visit.js';

const consumer = await Consumer.withPackage();
const html = snippet('Plain HTML', 'html');
const selfHosted = policyFor("On the page's origin");
cpSync(consumer.path('node_modules/walker-preview/dist'), consumer.path('site/walker-preview'), {
  recursive: true,
  filter: (path) => !/dist.(bundler|types)$/.test(path),
});

async function open(context, body, policy) {
  consumer.write({ 'site/index.html': `<!doctype html>${body}` });
  const origin = await serveFolder(context, consumer.path('site'));
  return (await visit(context, `${origin}/index.html`, policy)).page;
}

test('the plain HTML snippet runs in workers under its policy', async (context) => {
  const { report, inWorker } = await assertDraws(await open(context, html, selfHosted));
  assert.deepEqual([report.clips[0].gait, inWorker], ['tripod', true]);
});

test('it does so from a CDN, under that policy', async (context) => {
  const cdn = await serveFolder(context, consumer.path('site'));
  const policy = policyFor('On a CDN').replaceAll('CDN', cdn);
  const page = await open(context, html.replace('src="/', `src="${cdn}/`), policy);
  assert.equal((await assertDraws(page)).inWorker, true);
});

test('the CSS snippet holds the box that the element will take', async (context) => {
  const style = `<style>${snippet('Plain HTML', 'css')}</style>`;
  const boxUnder = async (policy) =>
    (await (await open(context, style + html, policy)).$('walker-preview')).boundingBox();
  assert.deepEqual(await boxUnder("script-src 'none'"), await boxUnder(''));
});

test('the Markdown snippet runs', async (context) => {
  const [script] = html.split('\n');
  const page = await open(context, script + marked.parse(snippet('Markdown sites', 'md')), selfHosted);
  assert.equal((await assertDraws(page)).report.clips[0].gait, 'trot');
  assert.equal(await page.$eval('strong', ({ textContent }) => textContent), 'diagonal');
});

test('the iframe snippet runs', async (context) => {
  const page = await open(context, snippet('An iframe', 'html'), "default-src 'none'; frame-src 'self'");
  const { report } = await assertDraws(await (await page.$('iframe')).contentFrame());
  assert.equal(report.rig.legs.length, 8);
});

test('a second copy of the script is harmless', async (context) => {
  const other = await serveFolder(context, consumer.path('site'));
  const page = await open(
    context,
    `${html}<script type="module" src="${other}/walker-preview/walker-preview.js"></script>`,
  );
  assert.equal((await assertDraws(page)).inWorker, true);
});
