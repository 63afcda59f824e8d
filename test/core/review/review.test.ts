import assert from 'node:assert/strict';
import { test } from 'node:test';
import { modelsAmong } from '../../../src/formats/model-names.js';
import { decisionsAmong, timeAfter } from '../../../src/review/entries.js';
import { readReview, writeReview } from '../../../src/review/review-file.js';
import { decisionOn, rowsOf } from '../../../src/review/rows.js';
import { toBytes } from '../../support/model-files.js';

const signed = (id, version, path, at = 1e12) => ({ path, version, by: '', at, id });
const note = {
  ...signed('n', 'v1', 'a.glb'),
  kind: 'note',
  text: '"<é\uFFFD>\n',
  phase: 0.25,
  frame: 6,
  node: 'Foot.L',
};
const approval = (version, path, title = 'cast') => ({
  ...signed(version, version, path),
  kind: 'decision',
  decision: 'approved',
  title,
});
const listed = (path, id, status = 'pass') => ({
  path,
  plan: { settings: {} },
  judgement: id && { status, report: { clips: [] }, version: { id, files: { src: id } } },
});
const summary = (models, entries) =>
  rowsOf({ title: 'cast', models }, entries, []).map(({ path, status, current, earlier }) =>
    [path, status, decisionOn(current), ...earlier.map(decisionOn)].join(' '),
  );

test('an exported review reads back the same', async () => {
  const entries = [
    { ...note, clip: 'Walk', clipRange: [1, 2.5], fix: ['all'] },
    { ...signed('r', 'v1', 'b.glb'), kind: 'removed' },
  ];
  const bytes = new Uint8Array(await writeReview('cast', entries).arrayBuffer());
  assert.deepEqual(readReview(bytes), entries);
});

test('a review is refused with its cause, and cannot set anything but a motion', () => {
  const file = (entry, schema = 1) => toBytes({ format: 'walker-preview-review', schema, entries: [entry] });
  const good = { ...note, text: 'é', at: '2020-01-01T00:00:00Z' };
  assert.throws(() => readReview(toBytes({ schema: 1, files: [] })), /not a file that "Export review" wrote/);
  assert.throws(() => readReview(file(good, 2)), /newer/);
  assert.throws(() => readReview(toBytes('<!doctype html>')), /web page/);
  assert.throws(() => readReview(Buffer.from(Buffer.from(file(good)).toString(), 'latin1')), /not UTF-8/);
  for (const damage of [{ text: {} }, { phase: 2 }, { at: 'soon' }, { id: 1 }, { kind: 'decision' }])
    assert.throws(() => readReview(file({ ...good, ...damage })), /entry 1 is damaged/);
  assert.deepEqual(readReview(file({ ...good, src: 'x', title: 'y' })), [{ ...good, at: Date.UTC(2020, 0) }]);
});

test("the last decision stands, even after one from a clock that runs ahead, and each reviewer's is kept", () => {
  const decide = (by, decision, at) => ({
    ...signed(`${by}${at}`, 'v1', 'a.glb', at),
    kind: 'decision',
    by,
    decision,
  });
  const entries = [decide('A', 'approved', 1), decide('B', 'approved', Date.now() + 1e9)];
  entries.push(decide('A', 'changes', timeAfter(entries)));
  assert.deepEqual(
    decisionsAmong(entries).map(({ by, decision }) => `${by} ${decision}`),
    ['A changes', 'B approved'],
  );
});

test('a review follows its content to a new name, and stays behind when the content changes or goes', () => {
  const entries = [
    approval('v1', 'a.glb'),
    approval('w1', 'b.glb'),
    approval('x1', 'c.glb'),
    approval('y1', 'd.glb', 'other'),
  ];
  assert.deepEqual(summary([listed('moved.glb', 'v1'), listed('b.glb', 'w2', 'warn')], entries), [
    'b.glb warn open approved',
    'moved.glb pass approved',
    'c.glb absent open approved',
  ]);
  assert.deepEqual(summary([listed('moved.glb')], entries), ['moved.glb waiting open']);
});

test('of picked files, the models are those of every format that are neither parts nor hidden', () => {
  const models = 'gltf glb vrm vrma bbmodel geo.json vox fbx bvh'.split(' ').map((end) => `a/b.${end}`);
  models.push('a/rig.json', 'a/mesh-warrior.glb', 'b/meshes/leg.glb', 'b/fox.glb.gz');
  const others = ['a/skin.png', 'a/meshes/leg.glb', 'a/mesh.glb', '.git/b.glb', 'a/__MACOSX/b.glb'];
  assert.deepEqual(modelsAmong([...models, ...others]), models);
});
