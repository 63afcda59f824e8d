import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv';
import { marked } from 'marked';
import { settingsSchema } from '../../scripts/docs/settings-schema.js';
import { bipedRig } from '../browser/server/biped.mjs';
import { slidingRig } from '../support/sliding-walks.js';
import { runIn } from './support.js';
import { assertRefused, workshop } from './workshop.js';

const SETTINGS = {
  profile: 'creature',
  ignore: ['limp'],
  duty: 0.7,
  files: {
    'mechs/**/rig.json': { profile: 'machine', ignore: 'foot-slide' },
    './mechs\\scout [v2-1]': { speed: 20 },
    wip: { skip: true },
    troll: { speed: 15, clips: { 'W*': { speed: 18, 'clip-range': [0, 1] }, march: { skip: true } } },
  },
};

function gameShop(context, settings = SETTINGS) {
  const shop = workshop(context);
  shop.put('game/walker-preview.json', settings);
  shop.put('game/mechs/scout [v2-1]/rig.json', bipedRig({ slide: true }));
  shop.put('game/troll/rig.json', slidingRig());
  shop.put('game/wip/half.glb', '');
  return { ...shop, run: (line) => runIn(shop.at('.'), ...line.split(' ')) };
}

const clipsOf = ({ stdout }) => JSON.parse(stdout).files.flatMap(({ clips }) => clips);
const slides = ({ findings }) => findings.some(({ code }) => code === 'foot-slide');

test('each model and clip gets its own settings, and what is skipped is named', (context) => {
  const { run } = gameShop(context);
  const result = run('check game --json');
  assert.deepEqual(
    clipsOf(result).map((clip) => [clip.name, clip.profile, clip.beltSpeed]),
    [
      ['walk', 'machine', 20],
      ['walk', 'creature', 18],
      ['stroll', 'creature', 15],
    ],
  );
  assert.ok(!slides(clipsOf(result)[0]));
  assert.deepEqual(JSON.parse(result.stdout).settings.unmatched, []);
  assert.match(
    run('check game').stdout,
    /SKIPPED {2}march[^]*Skipped.*\n {2}game.wip.half\.glb[^]*1 more skipped/,
  );
});

test('a flag wins over every level, but accepted findings add up', (context) => {
  const clips = clipsOf(gameShop(context).run('check game --json --speed 30 --ignore foot-tilt'));
  assert.deepEqual(
    clips.map((clip) => [clip.beltSpeed, slides(clip)]),
    [
      [30, false],
      [30, true],
      [30, true],
    ],
  );
});

test('a nearer file wins over one above it, and either may have comments and a byte-order mark', (context) => {
  const { run, put } = gameShop(context);
  put('game/troll/walker-preview.json', '\ufeff{\r\n  // As in the game.\r\n  "speed": 17\r\n}');
  assert.deepEqual(
    clipsOf(run('check game/troll/rig.json --json')).map(({ profile, beltSpeed }) => [profile, beltSpeed]),
    [
      ['creature', 17],
      ['creature', 17],
    ],
  );
});

test('a key that matches nothing is named with its line, unless it is for models that were not checked', (context) => {
  const lines = [
    '{ "sped": 2, "joints": {}, "parts": [], "files": {',
    '"ogre/*.glb": { "skip": true },',
    '"troll": { "clip-src": "other.glb", "clips": { "sprint": { "speed": 3 }, "fidget": { "skip": true } } },',
    '"wip": { "skip": true }, "mechs": { "gait": "run", "clips": { "run": { "speed": 40 } } } } }',
  ];
  const { run } = gameShop(context, lines.join('\n'));
  const named = ({ stderr }) => stderr.match(/(?<=walker-preview\.json, )line \d: "[^"]+"/g);
  const whole = run('check game');
  const [top, troll] = [
    ['line 1: "sped"', 'line 1: "parts"'],
    ['line 3: "clip-src"', 'line 3: "sprint"'],
  ];
  assert.deepEqual(named(whole), [...top, 'line 2: "ogre/*.glb"', ...troll]);
  // With those keys, it looks like a rig.
  assert.doesNotMatch(whole.stdout, /Passed over/);
  const part = run('check game/troll game/walker-preview.json');
  assert.deepEqual(named(part), [...top, ...troll]);
  assert.doesNotMatch(part.stdout, /UNREADABLE/);
});

for (const [content, cause] of [
  ['{\n"speed": 2,\n}', /walker-preview\.json: .*line 2.*comma/],
  ['{ "files": {\n"troll": { "speed": "fast" } } }', /line 2: speed must be a number/],
  ['{ "files": ["troll"] }', /files must be an object/],
  ['{ "skip": "false" }', /skip must be true or false/],
]) {
  test(`the settings ${JSON.stringify(content)} are refused`, (context) =>
    assertRefused(gameShop(context, content).run('check game'), cause));
}

test('fix mends each walk to its own speed, and leaves a skipped one as it was', (context) => {
  const { run, read } = gameShop(context);
  const result = run('fix game/troll --json -o out/rig.json');
  assert.deepEqual(
    clipsOf(result).map((clip) => [clip.name, Math.round(clip.speed), slides(clip)]),
    [
      ['walk', 18, false],
      ['stroll', 15, false],
    ],
  );
  assert.match(JSON.parse(result.stdout).files[0].warnings.join(), /skip.*"march".*walker-preview\.json/);
  const marchOf = ({ animations }) => animations.find(({ name }) => name === 'march');
  assert.deepEqual(marchOf(JSON.parse(read('out/rig.json'))), marchOf(slidingRig()));
});

test('bake gives a clip its settings, and keeps those of gaits for gaits', (context) => {
  const { run } = gameShop(context);
  assert.match(run('bake game/troll --clip walk -o clip.glb').stdout, /belt 18 units\/s/);
  assert.match(run('bake game/troll --gait run -o gait.glb').stdout, / 15 units\/s[^]*down (69|7[0-3])%/);
});

test('the schema is up to date, takes the examples of the manual, and refuses mistakes', () => {
  const schema = JSON.parse(
    readFileSync(new URL(import.meta.resolve('walker-preview/settings.schema.json'))),
  );
  assert.deepEqual(
    schema,
    JSON.parse(JSON.stringify(settingsSchema())),
    'Run `npx tsx scripts/docs/settings-schema.ts`.',
  );
  const examples = ['guide/ci.md', 'reference/settings-file.md'].map((page) => {
    const tokens = marked.lexer(readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8'));
    return JSON.parse(tokens.find(({ lang }) => lang === 'json').text);
  });
  const validate = new Ajv().compile(schema);
  for (const example of [SETTINGS, ...examples])
    assert.ok(validate(example), JSON.stringify(validate.errors));
  for (const mistake of [
    { sped: 1 },
    { frequency: 0 },
    { ignore: ['foot-slip'] },
    { files: { a: { profile: 'robot' } } },
    { clips: { walk: { legs: 'a b' } } },
  ])
    assert.ok(!validate(mistake), JSON.stringify(mistake));
});
