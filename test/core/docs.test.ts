import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { marked, type Token } from 'marked';
import { bake, check } from '../../src/core.js';

const root = new URL('../../', import.meta.url);

function tokensOf(page: URL): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: URL): string[] {
  return tokensOf(page)
    .filter((token) => token.type === 'heading')
    .map(
      ({ text }) =>
        `#${text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-')}`,
    );
}

const linksOf = (page: URL): URL[] =>
  tokensOf(page)
    .filter((token) => token.type === 'link' || token.type === 'image')
    .map(({ href }) => new URL(href, page))
    .filter(({ protocol }) => protocol === 'file:');

describe('the manual', () => {
  const docs = readdirSync(new URL('docs', root), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => new URL(`docs/${name}`, root));
  const readme = new URL('README.md', root);

  it('links only to files and headings that exist', () => {
    const broken = [readme, new URL('CHANGELOG.md', root), ...docs].flatMap((page) =>
      linksOf(page)
        .filter((link) => !existsSync(link) || (link.hash && !anchorsOf(link).includes(link.hash)))
        .map((link) => `${page} links to ${link}`),
    );
    assert.deepEqual(broken, []);
  });

  it('has every page listed in the README', () => {
    const listed = linksOf(readme).map(({ pathname }) => pathname);
    assert.deepEqual(
      docs.map(({ pathname }) => pathname).filter((path) => !listed.includes(path)),
      [],
    );
  });

  it('shows a rig.json that walks, generated and baked, with no finding', async () => {
    const { text } = tokensOf(new URL('docs/guide/models.md', root))
      .filter((token) => token.type === 'code')
      .find(({ lang }) => lang === 'json')!;
    const bytes = new TextEncoder().encode(text);
    const { files } = await bake(bytes, { gait: 'walk', format: 'rig-json' });
    for (const { rig, clips } of [await check(bytes, { gait: 'walk' }), await check(files[0].bytes)]) {
      assert.deepEqual(
        rig?.legs.map(({ side, foot }) => `${side} ${foot}`),
        ['left foot_l', 'right foot_r'],
      );
      assert.deepEqual(
        clips?.map(({ gait, verdict, findings }) => [gait, verdict, findings]),
        [['biped_walk', 'pass', []]],
      );
    }
  });
});
