import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, normalize } from 'node:path';
import { after, test } from 'node:test';
import Ajv from 'ajv';
import { bipedRig } from '../browser/server/biped.mjs';
import { GltfBuilder } from '../support/model-files.js';
import { runIn, writeIn } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'walker-passed-over-'));
after(() => rmSync(folder, { recursive: true }));

const glb = new GltfBuilder().meshNode().glb();
writeIn(folder, {
  'pack/sound/rig.json': bipedRig({}),
  'pack/sound/meshes/unused.glb': glb,
  'pack/Hero.BLEND': 'BLENDER',
  'pack/takes/walk.dae.gz': '',
  'pack/cow.jem': '{}',
  'pack/cow.animation.json': { animations: {} },
  'pack/crate.json': { elements: [], textures: {} },
  'pack/pig.json': { 'minecraft:geometry': [] },
  'pack/more.tar.gz': '',
  'pack/avatar.model': glb,
  'pack/walker.json': bipedRig({}),
  'pack/.old/hero.glb': glb,
  'pack/._hero.glb': '',
  'pack/node_modules/demo/a.glb': glb,
  'pack/order.json': { parts: [], elements: [] },
  'pack/notes.txt': '{ not JSON',
});
const PASSED_OVER = [
  ['format', ['Hero.BLEND', 'takes/walk.dae.gz']],
  ['minecraft', ['cow.jem', 'crate.json']],
  ['archive', ['more.tar.gz']],
  ['name', ['avatar.model', 'pig.json', 'walker.json']],
  ['hidden', ['.old/hero.glb']],
].map(([reason, files]) => [reason, files.map((file) => normalize(`pack/${file}`))]);

const reportOf = (...operands) => JSON.parse(runIn(folder, 'check', '--json', ...operands).stdout);

test('the report names the model files of a folder that were not opened, by reason', () => {
  const report = reportOf('pack');
  assert.deepEqual(
    report.passedOver.map(({ reason, files }) => [reason, files]),
    PASSED_OVER,
  );
  const schema = JSON.parse(readFileSync(new URL('../../schema/report.schema.json', import.meta.url)));
  assert.ok(new Ajv({ strict: false }).validate(schema, report));
});

test('the text names them too, and they do not change the exit status', () => {
  const { stdout, status } = runIn(folder, 'check', 'pack');
  for (const file of PASSED_OVER.flatMap(([, files]) => files)) assert.ok(stdout.includes(file), file);
  assert.equal(status, 0);
});

test('a file or a hidden folder that is also named was not passed over', () => {
  const { passedOver } = reportOf('pack', 'pack/walker.json', 'pack/.old');
  assert.doesNotMatch(JSON.stringify(passedOver), /walker\.json|hero\.glb/);
  assert.equal(reportOf('pack/sound').passedOver, undefined);
});
