import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fix } from 'walker-preview/core';
import { bipedRig } from '../browser/server/biped.mjs';
import { slidingGlb, slidingRig } from '../support/sliding-walks.js';
import { runIn } from './support.js';
import { assertRefused, workshop } from './workshop.js';

function fixShop(context) {
  const shop = workshop(context);
  shop.put('walks/rig.json', JSON.stringify(slidingRig()));
  return { ...shop, run: (line) => runIn(shop.at('.'), ...line.split(' ')) };
}

const BEFORE_AND_AFTER =
  /before {2}FAIL, slide [\d.]+%, .*foot-slide.*\n +after {3}(PASS|WARN), slide [\d.]+%.*\n +mended {2}.*foot-slide.*\n +joints moved [\d.]+%/;

test('fix prints before and after for each walk, and writes what the library gives', async (context) => {
  const { run, read, at } = fixShop(context);
  const { status, stdout } = run('fix walks -o out/rig.json');
  assert.equal(status, 0);
  const [, walk, march, stroll] = stdout.split('\n\n');
  for (const text of [walk, march]) assert.match(text, BEFORE_AND_AFTER);
  assert.match(stroll, /stroll[^]*unchanged/);
  assert.match(stdout, /Wrote out.rig.json/);
  const { files, clips } = await fix(at('walks/rig.json'), { format: 'rig-json' });
  assert.ok(read('out/rig.json').equals(files[0].bytes));
  assert.deepEqual(JSON.parse(run('fix walks --json -o out/rig.json').stdout).files[0].clips, clips);
  assert.equal(run('check out').status, 0);
});

test('bake and check print the same under --fix, and an error that remains gives 1', (context) => {
  const { run, read } = fixShop(context);
  for (const line of ['bake walks --clip walk -o out.glb', 'check walks', 'fix walks -o other.glb']) {
    const mended = run(`${line} --fix foot-slide --fix spike`);
    assert.deepEqual([mended.status, BEFORE_AND_AFTER.test(mended.stdout)], [0, true]);
    const left = run(`${line} --fix spike`);
    assert.deepEqual([left.status, /error foot-slide/.test(left.stdout)], [1, true]);
  }
  assert.ok(read('other.glb').length > 0);
});

test('check points to fix once, and only where that can help', (context) => {
  const { run } = fixShop(context);
  const hintsOf = (line) => run(line).stdout.match(/walker-preview fix/g)?.length ?? 0;
  assert.deepEqual(
    ['check walks bare', 'check walks --clip stroll', 'check walks --fix spike'].map(hintsOf),
    [1, 0, 0],
  );
});

test('for borrowed clips, check points to a command that mends them', (context) => {
  const { run, put } = fixShop(context);
  put('lender/rig.json', JSON.stringify(slidingRig()));
  const [, hint] = /walker-preview (.*)\n$/.exec(run('check walks --clip-src lender/rig.json').stdout);
  assert.match(hint, /--clip-src/);
  const values = { model: 'walks', file: 'lender/rig.json', name: 'walk', out: 'out.glb' };
  const { status, stdout } = run(hint.replace(/<(\w+)>/g, (_, name) => values[name]));
  assert.deepEqual([status, BEFORE_AND_AFTER.test(stdout)], [0, true]);
});

test('fix replaces its own output, but not the input or a foreign file without --force', async (context) => {
  const { run, put, contents } = fixShop(context);
  put('model.glb', await slidingGlb());
  put('foreign.glb', await slidingGlb());
  const before = contents();
  assertRefused(run('fix model.glb -o model.glb'), /part of the input/);
  assertRefused(run('fix model.glb -o foreign.glb'), /not an earlier bake/);
  assert.deepEqual(contents(), before);
  for (const line of ['--clip walk -o out.glb', '-o out.glb', '--force -o model.glb'])
    assert.match(run(`fix model.glb ${line}`).stdout, /Wrote/);
  for (let count = 0; count < 2; count++)
    assert.match(run('fix builtin:strider -o out/rig.json').stdout, /Wrote/);
});

test('a request that cannot be met is one line, and writes nothing', (context) => {
  const { run, put, contents } = fixShop(context);
  const rig = bipedRig({});
  put('idle/rig.json', JSON.stringify({ ...rig, animations: rig.animations.slice(0, 1) }));
  const before = contents();
  for (const [line, cause] of [
    ['idle -o out.glb', /has no walk to mend\. Its one clip is no walk cycle\. [^`]*--clip-range/],
    ['walks', /fix needs -o/],
    ['walks --clip amble -o out.glb', /no clip "amble"/],
    ['walks --fix limp -o out.glb', /fix takes all, .*not "limp"/],
    ['walks --gait walk -o out.glb', /no flag --gait/],
    ['walks --root-motion travel -o out/rig.json', /write a \.glb/],
  ]) {
    assertRefused(run(`fix ${line}`), cause);
  }
  assert.deepEqual(contents(), before);
});

test('the help lists the command and its codes', (context) => {
  const { run } = fixShop(context);
  assert.match(run('--help').stdout, /^ {2}fix +Mends/m);
  const { stdout } = run('fix --help');
  assert.match(stdout, /--fix [^]*?Values: all, [^.]*foot-slide[^.]*foot-tilt/);
  assert.doesNotMatch(stdout, /--gait/);
});
