import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { withFlaw } from '../../../demo/samples/flaws.js';
import { bake, check } from '../../../src/core.js';

const page = readFileSync(new URL('../../../demo/rules.html', import.meta.url), 'utf8');
const rules = Array.from(page.matchAll(/<section id="(.+?)">(.+?)<\/section>/gs), ([, code, markup]) => {
  const [good, bad] = Array.from(markup.matchAll(/<walker-preview(.+?)>/gs), ([, attributes]) =>
    Object.fromEntries(Array.from(attributes.matchAll(/(\S+)="(.*?)"/g), (match) => match.slice(1))),
  );
  return { code, good, bad };
});

const cache = new Map();
const once = (key, work) => cache.get(key) ?? cache.set(key, work()).get(key);

async function inputFor(src) {
  if (src.startsWith('builtin:')) return src;
  const [, walker, flaw] = src.split('/');
  const { files } = await once(walker, () => bake(`builtin:${walker}`, { clip: 'walk', format: 'rig-json' }));
  const [main, ...beside] = withFlaw(files, flaw);
  return { bytes: main.bytes, readSidecar: (wanted) => beside.find(({ path }) => path === wanted)?.bytes };
}

async function judge({ src, clip, speed }) {
  const report = await once(`${src} ${clip} ${speed}`, async () =>
    check(await inputFor(src), { clip, speed }),
  );
  return report.clips[0];
}

describe('the rules of a good walk', () => {
  it('are the ten that the page promises', () => assert.equal(rules.length, 10));

  for (const { code, good, bad } of rules) {
    it(`show a walk that passes beside one that gets ${code}`, async () => {
      assert.equal((await judge(good)).verdict, 'pass');
      const codes = (await judge(bad)).findings.map((finding) => finding.code);
      assert.ok(codes.includes(code), `It gets: ${codes.join(', ')}`);
      assert.deepEqual([good.sync, bad.sync], [code, code]);
    });
  }
});
