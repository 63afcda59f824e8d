import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { readServed } from '../../../scripts/project/files.mjs';
import { resolveGait } from '../../../src/gait/table.js';

describe('the demo', () => {
  it('shows each gait of the gallery on a walker that it fits', () => {
    const legs = { strider: 2, hound: 4, fortress: 6, spider: 8, centipede: 40 };
    const page = readFileSync(new URL('../../../demo/gaits.html', import.meta.url), 'utf8');
    const tiles = [...page.matchAll(/src="builtin:(\w+)"\s+gait="(\w+)"/g)];
    assert.equal(tiles.length, page.split('<figure>').length - 1);
    for (const [, walker, gait] of tiles.filter(([, , gait]) => gait !== 'reactive')) {
      assert.equal(resolveGait(gait, legs[walker]).name, gait);
    }
  });

  it('links every page to every other', () => {
    const folder = new URL('../../../demo/', import.meta.url);
    const pages = readdirSync(folder).filter((name) => name.endsWith('.html'));
    for (const page of pages) {
      const [navigation] = /<nav aria-label="Pages">.*?<\/nav>/s.exec(
        readFileSync(new URL(page, folder), 'utf8'),
      );
      const linked = Array.from(navigation.matchAll(/href="(.*?)"/g), ([, target]) => target);
      assert.deepEqual(linked.sort(), [...pages].sort(), page);
    }
  });

  it('is served with its index page', async () => {
    const { type, body } = await readServed('/demo/', ['demo']);
    assert.match(type, /^text\/html/);
    assert.match(String(body), /<walker-preview/);
  });

  it('is served without the rest of the project', async () => {
    for (const path of ['/package.json', '/demo/../package.json', '/demo/..%2fpackage.json', '/demo/%']) {
      assert.equal(await readServed(path, ['demo']), undefined, path);
    }
  });
});
