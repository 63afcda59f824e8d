import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { diskSource } from '../../../../src/cli/disk-source.js';
import { findModels } from '../../../../src/cli/find-models.js';
import { check } from '../../../../src/core-node.js';
import { readRig } from '../../../../src/formats/read.js';
import { writeIn } from '../../../cli/support.js';
import { corpusFolder } from '../../../support/corpus.js';
import { memorySource, toBytes } from '../../../support/model-files.js';
import { zipOf } from '../../../support/zip.js';
import { beast, png, project } from '../bbmodel/project.js';
import { entity, geo, read, resourcePack, trot, yak } from './pack.js';

const scratch = mkdtempSync(join(tmpdir(), 'walker-bedrock-'));
after(() => rmSync(scratch, { recursive: true }));

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [folder + path, toBytes(content)]));
const walks = { animations: { walk: trot('math.cos(q.anim_time * 360) * 25') } };
const MOD = {
  'assets/farm/geckolib/models/entity/yak.geo.json': geo(yak()),
  'assets/farm/geckolib/animations/entity/yak.animation.json': walks,
  'assets/farm/textures/item/yak.png': png(8, 8),
  'assets/farm/textures/entity/yak.png': png(64, 64),
};

/** The names of its clips, and the width of its texture. */
function found({ rig }) {
  const image = rig.meshes[0].paint.texture?.image;
  return [rig.clips.map(({ name }) => name).join(), image && Buffer.from(image.bytes).readUInt32BE(16)];
}

describe("a Bedrock model's other files", () => {
  writeIn(scratch, { ...within('pack/', resourcePack()), ...within('mod/', MOD) });
  const model = join(scratch, 'pack/models/entity/yak.geo.json');

  it('are found on disk by what the entity names, and no others are kept', async () => {
    const result = await readRig(diskSource(model));
    assert.deepEqual([found(result), result.warnings], [['animation.cattle.walk', 64], []]);
    assert.deepEqual(
      [...result.original.sidecars.keys()].sort(),
      ['animations/shared.json', 'entity/herd/bull.json', 'textures/entity/herd/brown.png'].map(
        (path) => `../../${path}`,
      ),
    );
  });

  it("are found by name in a mod's folders, and in its jar", async () => {
    assert.deepEqual(found(await readRig(diskSource(join(scratch, 'mod', Object.keys(MOD)[0])))), [
      'walk',
      64,
    ]);
    assert.deepEqual(found(await readRig(memorySource(zipOf(within('', MOD))))), ['walk', 64]);
  });

  it('are found in a zipped pack, and in an add-on that holds it', async () => {
    const pack = zipOf(within('', resourcePack()));
    for (const zip of [
      pack,
      zipOf({ 'rules.mcpack': zipOf({ 'manifest.json': toBytes({}) }), 'looks.mcpack': pack }),
    ])
      assert.deepEqual(found(await readRig(memorySource(zip))), ['animation.cattle.walk', 64]);
  });

  it('are guessed, with a note, by the bones that they move and by a likely name', async () => {
    const result = await read(geo(yak()), {
      'bird.animation.json': { animations: { flap: { bones: { body: {}, head: {}, wing: {} } } } },
      'cattle.animation.json': walks,
      'yak_eyes.png': png(8, 8),
      'yak_spotted.png': png(64, 64),
    });
    assert.deepEqual(found(result), ['walk', 64]);
    assert.match(
      result.warnings.join(),
      /guess: "yak_spotted.png".*guess, by the bones that they move: "cattle/,
    );
  });

  const BY_URL = [
    ['any/yak.json', { 'yak.animation.json': walks, 'yak.png': png(64, 64) }, 3],
    [
      'assets/farm/geo/entity/yak.geo.json',
      { '../../animations/entity/yak.animation.json': walks, '../../textures/entity/yak.png': png(64, 64) },
      2,
    ],
    [
      'pack/models/entity/yak.geo.json',
      {
        '../../entity/yak.entity.json': entity({
          textures: { default: 'textures/entity/brown' },
          animations: { walk: 'animation.ox.walk' },
        }),
        '../../animations/ox.animation.json': { animations: { 'animation.ox.walk': walks.animations.walk } },
        '../../textures/entity/brown.png': png(64, 64),
      },
      5,
    ],
  ];
  for (const [path, beside, requests] of BY_URL) {
    it(`cost ${requests} requests where ${path} cannot be listed`, async () => {
      const source = { ...memorySource(geo(yak()), beside), name: `https://example.test/${path}` };
      assert.match(found(await readRig(source)).join(), /walk,64$/);
      assert.equal(source.requests.length, requests, source.requests.join());
    });
  }

  it('are never sought outside the pack because an entity says so', async () => {
    for (const path of ['../../secret', 'textures/../../secret', 'https://example.test/secret', '/secret']) {
      const beside = {
        '../entity/yak.entity.json': entity({
          textures: { default: path },
          animations: { a: `animation.${path}` },
        }),
      };
      const source = { ...memorySource(geo(yak()), beside), name: 'pack/models/yak.geo.json' };
      await readRig(source);
      assert.doesNotMatch(source.requests.join(), /secret/);
    }
  });

  it("are listed only from a pack's own folders, with nothing hidden or linked from outside", async () => {
    const others = [
      'secret.json',
      'a/secret.json',
      'a/notes/secret.json',
      'a/entity/.secret.json',
      'a/textures/secret.json',
    ];
    writeIn(scratch, {
      ...Object.fromEntries(others.map((path) => [path, '{}'])),
      'a/entity/yak.json': '{}',
      'a/models/yak.geo.json': '{}',
    });
    symlinkSync(join(scratch, 'a/notes'), join(scratch, 'a/animations'), 'junction');
    if (process.platform !== 'win32')
      symlinkSync(join(scratch, 'secret.json'), join(scratch, 'a/entity/link.json'));
    const source = diskSource(join(scratch, 'a/models/yak.geo.json'));
    await assert.rejects(source.readSidecar('../entity/yak.json'), /outside the model's folder/);
    assert.deepEqual((await source.listPack()).sort(), ['../entity/yak.json', 'yak.geo.json']);
    assert.deepEqual(await diskSource(join(scratch, 'a/notes/secret.json')).listPack(), ['secret.json']);
  });

  it('are no models themselves in the search of a folder', async () => {
    assert.deepEqual(await findModels(join(scratch, 'pack')), [
      join(scratch, 'pack/models/blocks/crate.geo.json'),
      model,
    ]);
  });
});

describe('an animation file as clip-src', () => {
  const swing = trot('math.cos(q.anim_time * 720) * 25');
  const [leg0, leg1] = Object.values(swing.bones);
  writeIn(
    scratch,
    within('apart/', {
      'yak.geo.json': geo(yak()),
      'yak.bbmodel': project(beast()),
      'out/geo.animation.json': { animations: { walk: swing } },
      'out/project.animation.json': {
        animations: { walk: { loop: true, bones: { a: leg0, b: leg1, c: leg1, d: leg0 } } },
      },
    }),
  );
  const judge = (model, file) =>
    check(join(scratch, 'apart', model), { clipSrc: join(scratch, `apart/out/${file}.animation.json`) });

  for (const [model, file] of [
    ['yak.geo.json', 'geo'],
    ['yak.bbmodel', 'project'],
  ]) {
    it(`plays on ${model}`, async () => {
      const [{ name, duration, speed }] = (await judge(model, file)).clips;
      assert.deepEqual([name, duration], ['walk', 0.5]);
      // A hoof 12 units below its hip covers 10.1 units in half a cycle, and is fastest at 66 a second.
      assert.ok(speed > 35 && speed < 66, String(speed));
    });
  }

  it("is refused when it moves another model's bones", async () => {
    const { error } = await judge('yak.geo.json', 'project');
    assert.equal(error.code, 'unmatched-clips');
    assert.match(
      error.message,
      /project\.animation\.json: it moves none of the model's bones, but others such as "a"/,
    );
  });
});

const wild = join(corpusFolder, '../wild');
const hasWild = existsSync(join(wild, 'expected.json'));

describe("other authors' Bedrock models", { skip: !hasWild && 'skipped: there is no ../shared/wild' }, () => {
  const { files = [] } = hasWild ? JSON.parse(readFileSync(join(wild, 'expected.json'), 'utf8')) : {};
  for (const { path, legs, forward, clips } of files.filter(
    (file) => file.format === 'bedrock' && !file.ambiguous,
  )) {
    it(`${path} has its legs and facing, and walks`, async () => {
      const [own, generated] = [
        await check(join(wild, path)),
        await check(join(wild, path), { gait: 'walk' }),
      ];
      assert.deepEqual([own.clips[0].legs.length, own.rig.forward], [legs, forward]);
      assert.deepEqual(
        own.clips.map(({ name }) => name),
        clips.filter(({ locomotion }) => locomotion).map(({ name }) => name),
      );
      for (const { verdict } of [...own.clips, ...generated.clips]) assert.match(verdict, /pass|warn/);
      assert.doesNotMatch(String(own.warnings), /No texture/);
    });
  }
});
