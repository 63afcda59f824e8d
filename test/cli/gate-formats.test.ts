import assert from 'node:assert/strict';
import { test } from 'node:test';
import { marked } from 'marked';
import { bipedRig } from '../browser/server/biped.mjs';
import { readJunit, runIn } from './support.js';
import { workshop } from './workshop.js';

const MARKUP = '<img src=x> `a``b | [c](http://d.example) @team #12 **e** &amp; ]]> "www.f.example" \\';

/** Models in `all/`: one that warns, one that fails and has markup in its names, and a sound one. */
function oddShop(context) {
  const shop = workshop(context);
  const odd = bipedRig({ slide: true, clip: `walk ${MARKUP}\n\n# g\u0000\u001b\ud800\uffff`, foot: MARKUP });
  // The finding quotes the joint's name.
  odd.joints.find(({ name }) => name === MARKUP).max = 0.01;
  shop.put('all/a/rig.json', bipedRig({ slide: true }));
  shop.put('all/a/walker-preview.json', { profile: 'creature' });
  shop.put('all/b & @c/rig.json', odd);
  shop.put('all/d/rig.json', bipedRig({}));
  return { ...shop, run: (...args) => runIn(shop.at('.'), 'check', 'all', ...args) };
}

test('Markdown has the worst model first, and every name as code', (context) => {
  const { status, stdout } = oddShop(context).run('--format', 'markdown');
  assert.match(stdout, /^### Walk check failed\n[^]*❌ `all.b & @c.rig\.json`[^]*⚠️ `all.a.rig\.json`/);
  assert.doesNotMatch(stdout, /all.d.rig/);
  const tokens = [];
  marked.walkTokens(marked.lexer(stdout), (token) => void tokens.push(token));
  const textsOf = (wanted) =>
    tokens.filter(({ type, tokens }) => type === wanted && !tokens).map(({ text }) => text);
  assert.deepEqual([...new Set(tokens.map(({ type }) => type))].filter((type) => type !== 'space').sort(), [
    'codespan',
    'heading',
    'list',
    'list_item',
    'paragraph',
    'strong',
    'text',
  ]);
  assert.equal(tokens.filter(({ type }) => type === 'heading').length, 1);
  assert.ok(textsOf('codespan').some((text) => text.startsWith(`walk ${MARKUP}`)));
  assert.ok(textsOf('codespan').includes('@team'));
  assert.doesNotMatch(textsOf('text').join(), /[@#<[*|&`\\]|www/);
  assert.equal(status, 1);
});

test('Markdown fits a comment on GitHub for 1,000 bad models with long names, and counts the rest', (context) => {
  const { at, put } = workshop(context);
  const long = `${'歩'.repeat(80)}/${'`'.repeat(200)}`;
  for (let index = 0; index < 1000; index++) put(`all/${long}${index}.glb`, '');
  const { stdout } = runIn(at('.'), 'check', 'all', '--format', 'markdown');
  assert.ok(Buffer.byteLength(stdout) <= 65_536);
  const listed = stdout.match(/^- ❌/gm).length;
  assert.ok(stdout.endsWith(`\n- and ${1000 - listed} more\n`));
});

test('JUnit is well-formed for any name, and fails a case exactly when the command fails', (context) => {
  const { run } = oddShop(context);
  for (const [level, results, status] of [
    ['error', [undefined, 'failure', undefined], 1],
    ['warning', ['failure', 'failure', undefined], 1],
    ['never', [undefined, undefined, undefined], 0],
  ]) {
    const ran = run('--format', 'junit', '--fail-on', level);
    const { totals, cases } = readJunit(ran.stdout);
    assert.deepEqual([cases.map(({ result }) => result), ran.status], [results, status]);
    assert.deepEqual([totals.tests, totals.failures], ['3', `${results.filter(Boolean).length}`]);
    assert.ok(cases[1].name.startsWith(`walk ${MARKUP}`));
  }
});
