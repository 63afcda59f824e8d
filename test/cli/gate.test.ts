import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import Ajv from 'ajv';
import { check } from 'walker-preview/core';
import { bipedRig } from '../browser/server/biped.mjs';
import { boxGlb } from '../browser/server/box.mjs';
import { slidingRig } from '../support/sliding-walks.js';
import { readJunit, runIn, writeIn } from './support.js';
import { assertRefused } from './workshop.js';

const folder = mkdtempSync(join(tmpdir(), 'walker-gate-'));
after(() => rmSync(folder, { recursive: true }));
const run = (line, within = '.') => runIn(join(folder, within), 'check', ...line.split(' '));

const [sound, sliding] = [bipedRig({}), bipedRig({ slide: true })];
const assets = {
  'broken.glb': '',
  'crate.glb': await boxGlb({}),
  'hero/rig.json': sound,
  'mech/rig.json': sliding,
  'troll/rig.json': slidingRig(),
};
/** A checkout of `assets`, with some of them changed. Those that are undefined are deleted. */
function checkout(name, changes = {}) {
  const files = Object.entries({ ...assets, ...changes }).filter(([, content]) => content !== undefined);
  writeIn(join(folder, name, 'assets'), Object.fromEntries(files));
}

checkout('main');
const { stdout: baseline } = run('assets --json', 'main');
writeIn(folder, { 'baseline.json': baseline });

const changesOf = ({ stdout }) =>
  new Set(
    JSON.parse(stdout).baseline.changes.map(({ change, code, source, clip }) =>
      [change, code, source.split(/[\\/]/).at(source.endsWith('.json') ? -2 : -1), clip].join(' ').trim(),
    ),
  );

test('a folder gives what its models give one by one, in the order of their names', async () => {
  const { files } = JSON.parse(run(`${join(folder, 'main')} --format json`).stdout);
  const alone = await Promise.all(
    Object.keys(assets).map((name) => check(join(folder, 'main/assets', name))),
  );
  assert.deepEqual(files, JSON.parse(JSON.stringify(alone)));
});

for (const [line, status] of [
  ['mech --profile creature --fail-on warning', 1],
  ['mech crate.glb --fail-on never', 0],
  ['broken.glb --fail-on never', 2],
]) {
  test(`check ${line} exits ${status}`, () => assert.equal(run(line, 'main/assets').status, status));
}

test('a baseline accepts what it holds, though the walks are keyed anew at another size', () => {
  checkout('noise', { 'mech/rig.json': bipedRig({ slide: true, late: 0.013, scale: 1.01 }) });
  const { status, stdout } = run('../noise/assets/ --baseline ../baseline.json', 'main');
  assert.match(
    stdout,
    /Against \.\..baseline\.json: 0 new, 0 worse, [1-9]\d* unchanged, 0 gone\. The check passed/,
  );
  assert.doesNotMatch(stdout, /FAIL|UNREADABLE/);
  assert.equal(status, 0);
});

test('a baseline from Windows, with absolute paths in UTF-16, finds the one model that is checked', () => {
  const report = JSON.parse(baseline);
  for (const file of report.files) file.source = `D:\\a\\game\\${file.source.replaceAll('/', '\\')}`;
  writeIn(folder, { 'windows.json': Buffer.from(`\ufeff${JSON.stringify(report)}\r\n`, 'utf16le') });
  const { status, stdout } = run('./rig.json --baseline ../../../windows.json', 'main/assets/mech');
  assert.match(stdout, /0 new, 0 worse, [1-9]\d* unchanged, 0 gone/);
  assert.equal(status, 0);
});

test('a new warning fails against a baseline, unless --fail-on says otherwise', () => {
  checkout('warning', { 'hero/rig.json': sliding, 'hero/walker-preview.json': { profile: 'creature' } });
  const line = 'warning/assets/hero --baseline baseline.json';
  const { status, stdout } = run(line);
  assert.match(stdout, /WARN {2}walk[^]*new warning foot-slide: .*hero.rig\.json, walk[^]*The check failed/);
  assert.deepEqual([status, run(`${line} --fail-on error`).status], [1, 0]);
});

test('it says what is new, worse and gone, in a report that fits the schema', () => {
  const troll = slidingRig();
  troll.animations = troll.animations.filter(({ name }) => name !== 'march');
  checkout('changed', {
    'crate.glb': undefined,
    'imp/rig.json': sliding,
    'mech/rig.json': sound,
    'troll/rig.json': troll,
    'troll/walker-preview.json': { clips: { walk: { speed: 30 } } },
  });
  const result = run('changed --baseline baseline.json --json');
  const changes = changesOf(result);
  for (const change of [
    'new foot-slide imp walk',
    'worse foot-slide troll walk',
    'gone foot-slide mech walk',
    'gone removed troll march',
    'gone removed crate.glb',
  ])
    assert.ok(changes.has(change), `${change} is not among ${[...changes]}`);
  assert.doesNotMatch([...changes].join(), /hero|broken/);
  assert.equal(result.status, 1);
  const schema = JSON.parse(readFileSync(new URL('../../schema/report.schema.json', import.meta.url)));
  const validate = new Ajv({ strict: false }).compile(schema);
  assert.ok(validate(JSON.parse(result.stdout)), JSON.stringify(validate.errors));
});

test('a model that can no longer be read or judged fails, in the status and in the XML', () => {
  const troll = slidingRig();
  troll.animations.find(({ name }) => name === 'march').tracks = [];
  checkout('lost', {
    'hero/rig.json': '{',
    'mech/rig.json': { ...sliding, animations: [] },
    'troll/rig.json': troll,
  });
  const { status, stdout } = run('lost --baseline baseline.json --format junit');
  const failed = readJunit(stdout).cases.filter(({ result }) => ['failure', 'error'].includes(result));
  assert.deepEqual(
    failed.map(({ classname, name, type }) => [classname.split(/[\\/]/)[2], name, type]),
    [
      ['hero', '(file)', 'unreadable'],
      ['mech', '(file)', 'unjudged'],
      ['troll', 'march', 'unjudged'],
    ],
  );
  assert.deepEqual([status, run('lost/assets/troll --baseline baseline.json').status], [2, 3]);
});

writeIn(folder, {
  'other/ogre/rig.json': sliding,
  'empty.json': '',
  'edited.json': baseline.replace('"findings"', '"faults"'),
});
for (const [line, cause] of [
  ['other --baseline baseline.json', /baseline\.json has none of these models.*broken\.glb.*ogre/],
  ['main --baseline absent.json', /absent\.json cannot be read: there is no such file.*--json/],
  ['main --baseline empty.json', /it is empty/],
  ['main --baseline other/ogre/rig.json', /it is not a report/],
  ['main --baseline edited.json', /files\[2\]/],
  ['main --fail-on warn', /--fail-on must be one of error, warning, never, not "warn"/],
  ['main --json --format junit', /cannot both/],
]) {
  test(`check ${line} is refused before any judging`, () => assertRefused(run(line), cause));
}

test('the help gives the legal values, within 100 columns', () => {
  const { stdout } = run('--help');
  assert.ok(stdout.split('\n').every((line) => line.length <= 100));
  const flags = stdout.replace(/\n {3,}/g, ' ');
  for (const values of [
    /--fail-on .*error, warning, never/,
    /--format .*text, json, markdown, junit/,
    /--profile .*machine, creature/,
    /--gait .*trot, .*tripod, /,
    /--ignore .*legs-still, .*gait-adjusted/,
  ])
    assert.match(flags, values);
});
