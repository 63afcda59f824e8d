import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { attributesPage } from '../../../scripts/docs/attributes.js';
import { resolveSettings, toAttribute } from '../../../src/options/settings.js';
import { OPTION_NAMES, optionOf } from '../../../src/options/table.js';

const settingsOf = (given) => resolveSettings(given).settings;

test('an attribute wins over the fragment, and that over the default', () => {
  const settings = settingsOf({
    src: 'a.glb#view=top&speed=2&roll=5&paused&clip=Armature%7CRun',
    speed: '0',
  });
  const { view, speed, toeRoll, paused, clip, playbackRate, duty } = settings;
  assert.deepEqual(
    [view, speed, toeRoll, paused, clip, playbackRate, duty],
    ['top', 0, 5, true, 'Armature|Run', 1, undefined],
  );
  assert.equal(settingsOf({ src: 'a.glb#gait=trot', clip: 'walk' }).gait, undefined);
  assert.equal(settingsOf({ src: 'a.glb#paused', paused: false }).paused, false);
  assert.equal(settingsOf({ src: 'a.glb#paused=false' }).paused, false);
});

test("a kind's values and bounds are those that it accepts", () => {
  const kindOf = (name) => optionOf(name).kind;
  assert.deepEqual(kindOf('terrain').values, ['flat', 'bumps', 'stairs', 'walls']);
  assert.ok(kindOf('overlays').values.includes('onion'));
  assert.deepEqual([kindOf('duty').min, kindOf('duty').max, kindOf('speed').min], [0.05, 0.95, 0]);
  for (const name of OPTION_NAMES) {
    const { parse, values = [], min, max } = kindOf(name);
    for (const value of values) assert.notEqual(parse(value), undefined, `${name}=${value}`);
    if (min !== undefined) assert.deepEqual([parse(min), parse(min - 0.01)], [min, undefined], name);
    if (max !== undefined) assert.deepEqual([parse(max), parse(max + 0.01)], [max, undefined], name);
  }
});

test('a fragment sets no URL, and says so', () => {
  const { settings, problems } = resolveSettings({
    src: 'a.glb#poster=p.png&src=b.glb&crossorigin=use-credentials&sped=2',
  });
  assert.deepEqual([settings.poster, settings.crossorigin], [undefined, undefined]);
  assert.match(settings.src, /^a\.glb/);
  assert.equal(problems.length, 4);
});

for (const [name, value] of [
  ['speed', '1,5'],
  ['speed', '-1'],
  ['speed', '0x10'],
  ['speed', NaN],
  ['duty', '1'],
  ['view', 'iso'],
  ['overlays', 'paths bones'],
  ['forward', 'y'],
  ['legs', '[{"side":"left"}]'],
  ['legs', '['],
]) {
  test(`${name}=${value} gives the default and a problem that names both`, () => {
    const { settings, problems } = resolveSettings({ [name]: value });
    assert.deepEqual(settings, settingsOf({}));
    assert.equal(problems.length, 1);
    assert.ok(problems[0].startsWith(`${name} must be`) && problems[0].includes(String(value)), problems[0]);
  });
}

test('forward accepts a plus, or the space that a URL makes of one', () => {
  const forwards = ['z', '+z', ' z', '-X'].map((forward) => settingsOf({ forward }).forward);
  assert.deepEqual(forwards, ['+z', '+z', '+z', '-x']);
  assert.equal(settingsOf({ src: 'a#forward=+x' }).forward, '+x');
});

test('legs are names, which may hold spaces, or objects', () => {
  assert.deepEqual(settingsOf({ legs: 'a  b' }).legs, [{ foot: 'a' }, { foot: 'b' }]);
  assert.deepEqual(settingsOf({ legs: 'Left Foot, Right Foot' }).legs, [
    { foot: 'Left Foot' },
    { foot: 'Right Foot' },
  ]);
  assert.deepEqual(settingsOf({ legs: [{ target: 'a', side: 'L', end: 'hind', bias: -1 }, 'b'] }).legs, [
    { foot: 'a', side: 'left', end: 'hind', bias: -1 },
    { foot: 'b' },
  ]);
});

test('a property survives the trip through its attribute', () => {
  const names = fc.array(fc.string({ minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(names, fc.double({ noNaN: true, noDefaultInfinity: true }), (legs, heading) => {
      const reflected = settingsOf({
        legs: toAttribute('legs', legs),
        heading: toAttribute('heading', heading),
      });
      assert.deepEqual(
        reflected.legs,
        legs.map((foot) => ({ foot })),
      );
      assert.ok(reflected.heading === heading);
    }),
    { seed: 1 },
  );
});

test('no text makes parsing throw, and a bad value spoils no other setting', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...OPTION_NAMES.filter((name) => name !== 'bob')),
      fc.string(),
      (name, text) => {
        assert.equal(settingsOf({ src: `a#${text}`, [name]: text, bob: '2' }).bob, 2);
      },
    ),
    { seed: 2 },
  );
});

test('the attributes page is up to date', () => {
  const page = readFileSync(new URL('../../../docs/reference/attributes.md', import.meta.url), 'utf8');
  assert.equal(page, attributesPage(), 'Run `npx tsx scripts/docs/attributes.ts`.');
});
