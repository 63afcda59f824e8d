import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bake } from '../../../src/core-node.js';
import { splitGlb } from '../../../src/formats/glb/container.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { assertValid, jsonOf } from '../../support/baked-glb.js';
import { exportedBiped, withJson } from '../../support/exported.js';
import { GltfBuilder, readFiles, toBytes } from '../../support/model-files.js';
import { animation, beast, cube, key, png, project, texture } from '../formats/bbmodel/project.js';

const biped = await exportedBiped();
const VOICE = { name: 'voice', time: 0.3, line: 7 };
const OWN = { speed: 1.4, turn: 'in-place', author: 'me', events: [VOICE] };
const RISE = [0, 0, 0, 0, 1, 0];

async function baked(input, settings = {}, sidecars = {}) {
  const requests = [];
  const readSidecar = (path) => (requests.push(path), sidecars[path]);
  const { files, notes } = await bake({ bytes: toBytes(input), readSidecar }, settings);
  const [{ bytes }] = files;
  if (settings.format === 'rig-json')
    return { bytes, json: JSON.parse(Buffer.from(bytes)), notes: notes.join(' ') };
  await assertValid(bytes);
  const { json, binary } = splitGlb(bytes);
  const viewAt = (index) => {
    const { byteOffset, byteLength } = json.bufferViews[index];
    return Buffer.from(binary.subarray(byteOffset, byteOffset + byteLength));
  };
  return { bytes, json, viewAt, requests, notes: notes.join(' ') };
}

function rising(file = new GltfBuilder().meshNode(), name = 'rise') {
  return file.animation(name, { node: 0, path: 'translation' }, [0, 1], 'VEC3', RISE);
}

function annotatedRig() {
  const rig = bipedRig({});
  rig.animations[0].extras = { mood: 'bored' };
  rig.animations[1].extras = OWN;
  return rig;
}

const annotatedGlb = withJson(biped, ({ animations }) => {
  animations[0].extras = { mood: 'bored' };
  animations[1].extras = OWN;
});

for (const [what, input, format] of [
  ['a GLB', annotatedGlb, 'glb'],
  ['a rig.json', annotatedRig(), 'rig-json'],
  ['a rig.json baked to GLB', annotatedRig(), 'glb'],
]) {
  test(`${what} keeps its extras and events, and ours are added once`, async () => {
    const once = await baked(input, { format, clip: 'walk' });
    const [idle, { extras }] = once.json.animations;
    assert.deepEqual(idle.extras, { mood: 'bored' });
    assert.deepEqual([extras.speed, extras.turn, extras.author], [1.4, 'in-place', 'me']);
    assert.deepEqual(
      extras.events.map(({ name }) => name),
      ['sfx_step', 'voice', 'sfx_step'],
    );
    assert.deepEqual([extras.events[1], Math.round(extras.walkerPreview.speed)], [VOICE, 17]);
    assert.match(once.notes, /extras.walkerPreview for: "speed", "turn"/);

    const again = (await baked(once.bytes, { format, cycles: 2, start: 1 })).json.animations.at(-1).extras;
    const timesOf = (wanted) => again.events.filter(({ name }) => name === wanted).map(({ time }) => time);
    assert.deepEqual([again.speed, timesOf('voice'), timesOf('sfx_step').length], [1.4, [1.3, 2.3], 4]);
  });
}

test('extras and events of any other shape are kept too', async () => {
  const extrasAfter = async (extras) =>
    (await baked(withJson(biped, ({ animations }) => (animations[1].extras = extras)))).json.animations[1]
      .extras;
  assert.equal((await extrasAfter('approved')).value, 'approved');
  const { events, walkerPreview } = await extrasAfter({ events: { voice: 0.3 } });
  assert.deepEqual([events, walkerPreview.events.length], [{ voice: 0.3 }, 2]);
});

test('a clip that is replaced by name passes on its place and what is still true of it', async () => {
  const rig = annotatedRig();
  rig.animations.reverse()[0].autoPlay = true;
  for (const format of ['glb', 'rig-json']) {
    const { bytes, json, notes } = await baked(rig, { format, gait: 'walk', speed: 9, name: 'walk' });
    const { clips } = (await readFiles(bytes)).rig;
    assert.deepEqual(
      clips.map(({ name, autoPlay }) => [name, autoPlay]),
      [
        ['walk', true],
        ['fidget', false],
      ],
    );
    assert.deepEqual(
      [json.animations[0].extras.author, Math.round(json.animations[0].extras.speed)],
      ['me', 9],
    );
    assert.match(notes, /go with them: "speed", "turn", "events"/);
  }
});

test('clips with no name, or with one name, mean the same afterwards', async () => {
  for (const [name, clip] of [
    [undefined, 'Anim_0'],
    ['go', 'go'],
  ]) {
    const file = rising(rising());
    for (const each of file.json.animations) each.name = name;
    const { json } = await baked(file.glb(), { clip });
    assert.deepEqual(
      json.animations.map((each) => [each.name, !!each.extras]),
      [
        [name, true],
        [name, false],
      ],
    );
  }
});

test('an empty animation is left out, unless an extension may count on its place', async () => {
  const file = rising();
  file.json.animations = [{ name: 'blank' }, { ...file.json.animations[0], name: undefined }];
  const { json, notes } = await baked(file.glb());
  assert.deepEqual(
    json.animations.map(({ name }) => name),
    ['Anim_1'],
  );
  assert.match(notes, /left out.*"blank"/);

  file.json.extensions = { VENDOR_states: { start: 1 } };
  const held = await baked(file.glb());
  assert.deepEqual(
    held.json.animations.map(({ name }) => name),
    ['blank', undefined],
  );
});

test('the textures, images and views that an extension holds stay where they were', async () => {
  const file = new GltfBuilder();
  const payload = file.view(Buffer.from('payload!'));
  rising(file.meshNode());
  const later = file.view(Buffer.from('the rest'));
  Object.assign(file.json, {
    images: [{ uri: 'lost.png' }, { uri: 'icon.png' }, { bufferView: file.view(png(2, 2)) }],
    textures: [{ source: 0 }, {}, { source: 2, extensions: { VENDOR_tex: { srgb: true } } }],
    extensions: {
      VENDOR_avatar: { skin: 2, lost: 0, icon: 1, tables: [payload, later], sound: { uri: 'a.ogg' } },
    },
  });
  const { json, viewAt, notes } = await baked(file.glb(), {}, { 'icon.png': png(3, 3) });
  assert.deepEqual([json.textures[2], json.extensions], [file.json.textures[2], file.json.extensions]);
  assert.deepEqual(
    [1, 2].map((image) => viewAt(json.images[image].bufferView)),
    [png(3, 3), png(2, 2)],
  );
  assert.deepEqual([payload, later].map(viewAt).map(String), ['payload!', 'the rest']);
  assert.match(notes, /embedded: "icon.png"\./);
  assert.match(notes, /will not find it in the GLB: "VENDOR_avatar"/);
});

test('a file that nothing uses is never read, and every file that is embedded is listed', async () => {
  const file = rising(new GltfBuilder().meshNode());
  const gltf = file.gltf('model.bin');
  gltf.buffers.push({ uri: 'private.txt', byteLength: 36 });
  const bufferView = gltf.bufferViews.push({ buffer: 1, byteLength: 36 }) - 1;
  const POSITION = gltf.accessors.push({ bufferView, componentType: 5126, type: 'VEC3', count: 3 }) - 1;
  gltf.meshes.push({ primitives: [{ attributes: { POSITION } }] });
  gltf.images = [{ uri: 'photo.png' }, { uri: 'scan.png' }, { bufferView, mimeType: 'image/png' }];
  gltf.textures = [{ source: 1 }];
  gltf.materials = [{ emissiveTexture: { index: 0 } }];
  const secret = Buffer.from('secret'.repeat(6));
  const sidecars = { 'model.bin': file.binary, 'private.txt': secret, 'photo.png': png(), 'scan.png': png() };
  const { bytes, requests, notes } = await baked(gltf, {}, sidecars);
  assert.deepEqual([requests, Buffer.from(bytes).includes('secret')], [['model.bin'], false]);
  assert.match(
    notes,
    /does not use are left out: "private.txt", "photo.png", "scan.png".*embedded: "model.bin"\./,
  );
});

test('channels that a bake cannot keep are named', async () => {
  const file = rising().animation('smile', { node: 0, path: 'weights' }, [0], 'SCALAR', [1]);
  file.json.animations[0].extensions = { VENDOR_sound: {} };
  const { notes } = await baked(file.glb(), { clip: 'rise', cycles: 2 });
  assert.match(
    notes,
    /drive nothing are left out, in: "smile".*"rise_2" is keyed anew, without its extensions/,
  );
});

test("a Blockbench project's effects become events, and what is left out or embedded is named", async () => {
  const effects = (keyframes) => ({ type: 'effect', keyframes });
  const swing = [key('rotation', 0, [20, 0, 0]), key('rotation', 1, [0, 0, 0]), key('glow', 0, [1, 1, 1])];
  const animations = ['walk', 'roar'].map((name) => animation(name, 1, { a: swing }));
  animations[0].animators.effects = effects([
    { channel: 'particle', time: 0.5, data_points: [{ effect: 'dust', locator: 'heel' }] },
    { channel: 'timeline', time: 0.75, data_points: [{ script: 'v.x = 1;' }] },
  ]);
  animations[1].animators.effects = effects([
    { channel: 'sound', time: 0, data_points: [{ file: 'C:\\me\\roar.ogg' }] },
  ]);
  const tree = beast();
  tree[0].children.push(
    { type: 'locator', name: 'heel' },
    cube([0, 0, 0], [1, 1, 1], { name: 'saddle', visibility: false }),
  );
  const textures = ['skin.png', 'spare.png'].map((name) => texture(png(), { name, source: undefined }));
  const { bytes, notes } = await baked(
    project(tree, { animations, textures }),
    { clip: 'walk' },
    { 'skin.png': png(), 'spare.png': png() },
  );
  assert.deepEqual(
    jsonOf(bytes).animations.map(({ extras }) => extras.events.filter(({ channel }) => channel)),
    [
      [
        { name: 'dust', time: 0.5, channel: 'particle', locator: 'heel' },
        { name: 'timeline', time: 0.75, channel: 'timeline', script: 'v.x = 1;' },
      ],
      [{ name: 'roar.ogg', time: 0, channel: 'sound' }],
    ],
  );
  assert.match(notes, /ignored: "glow".*left out: "heel", "saddle".*embedded: "skin.png"\./);
});
