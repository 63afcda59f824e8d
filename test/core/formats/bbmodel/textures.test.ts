import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bake } from '../../../../src/core-node.js';
import { readPng } from '../../../../src/formats/bbmodel/png.js';
import { readBbmodel } from '../../../../src/formats/bbmodel/read.js';
import { mergeMeshes } from '../../../../src/stage/merge.js';
import { jsonOf } from '../../../support/baked-glb.js';
import { memorySource, toBytes } from '../../../support/model-files.js';
import { beast, cube, facesOf, group, packPng, png, pngChunk, project, read, texture } from './project.js';

const drawnIn = async (bytes) => [...readPng(bytes, () => undefined).drawn];
const wearing = (fields) => project(beast(), { textures: [fields] });

describe('the holes of a PNG', () => {
  // Grey and alpha, two pixels a row. The first row's alphas are 200 and 10; the second's are 20 and 30.
  const SECOND_ROWS = {
    none: [0, 20, 0, 30],
    left: [0, 20, 0, 10],
    above: [0, 76, 0, 20],
    mean: [0, 176, 0, 15],
    paeth: [0, 76, 0, 20],
  };
  Object.entries(SECOND_ROWS).forEach(([name, row], filter) => {
    it(`are found through the filter "${name}"`, async () => {
      const bytes = packPng(
        2,
        2,
        [
          [0, 0, 200, 0, 10],
          [filter, ...row],
        ],
        { colorType: 4 },
      );
      assert.deepEqual(await drawnIn(bytes), [1, 0, 0, 1]);
    });
  });

  it('are found in a palette of two bits', async () => {
    const extra = [pngChunk('PLTE', Array(12).fill(9)), pngChunk('tRNS', [255, 0])];
    const bytes = packPng(5, 1, [[0, 0b00011011, 0b01000000]], { depth: 2, colorType: 3, extra });
    assert.deepEqual(await drawnIn(bytes), [1, 0, 1, 1, 0]);
  });

  it('are found in an interlaced image', async () => {
    // The three passes of four pixels: top left, top right, and the bottom row.
    const passes = [
      [0, 9, 255],
      [0, 9, 0],
      [0, 9, 0, 9, 255],
    ];
    assert.deepEqual(await drawnIn(packPng(2, 2, passes, { colorType: 4, interlace: 1 })), [1, 0, 0, 1]);
  });

  it('are found whatever other chunks say', async () => {
    const secondHeader = packPng(60_000, 60_000, []).subarray(8, 33);
    const extra = [pngChunk('iCCP', [65, 0, 0, 1, 2, 3]), secondHeader];
    assert.deepEqual(await drawnIn(packPng(2, 1, [[0, 9, 0, 9, 255]], { colorType: 4, extra })), [0, 1]);
  });

  it('are not looked for in more data than the image can hold', async () => {
    await assert.rejects(drawnIn(packPng(1, 1, [Array(100_000).fill(0)])), /its PNG is damaged/);
  });

  it('are found at 16 bits', async () => {
    const bytes = packPng(2, 1, [[0, 9, 9, 0, 255, 0, 0, 255, 0]], { depth: 16, colorType: 4 });
    assert.deepEqual(await drawnIn(bytes), [0, 1]);
  });
});

describe('Blockbench textures', () => {
  it('come from beside the file by name, and never from the path on the disk', async () => {
    const json = wearing({ name: 'fur', path: 'C:\\me\\secret.png', relative_path: '../../art/coat.png' });
    const source = memorySource(json, { 'fur.png': png() });
    const { rig, warnings } = await readBbmodel(json, source);
    assert.deepEqual([source.requests, warnings], [['coat.png', 'fur.png'], []]);
    assert.deepEqual(rig.meshes[0].paint.texture.image.bytes, png());
  });

  it("follow a link into the project's folders", async () => {
    for (const relative_path of ['skins/coat.png', '../skins/coat.png', 'skins\\coat.png']) {
      const { warnings } = await read(wearing({ name: 'fur', relative_path }), { 'skins/coat.png': png() });
      assert.deepEqual(warnings, [], relative_path);
    }
  });

  it('tile in a baked GLB when the project says so', async () => {
    for (const [wrap_mode, wrap] of [
      ['repeat', 10497],
      ['limited', 33071],
    ]) {
      const { files } = await bake(toBytes(project(beast(), { textures: [texture(png(), { wrap_mode })] })));
      assert.deepEqual(
        jsonOf(files[0].bytes).samplers.map(({ wrapS, wrapT }) => [wrapS, wrapT]),
        [[wrap, wrap]],
      );
    }
  });

  const flipped = png().map((byte, at) => (at > 42 && at < 50 ? ~byte : byte));
  for (const [fields, cause] of [
    [{ name: 'skin.png' }, 'it is neither embedded nor beside the file'],
    [{ name: 'skin.png', source: 'data:image/png;base64,!' }, 'its data URI is not valid base64'],
    [texture(Buffer.from('GIF89a')), 'it is not a PNG or a JPEG'],
    [texture(png().subarray(0, 60)), 'its PNG is truncated'],
    [texture(flipped), 'its PNG is damaged'],
    [
      texture(packPng(60_000, 60_000, [])),
      'it has 60,000 pixels along a texture or more, and the limit is 8,192',
    ],
  ]) {
    it(`leave the model grey when ${cause}`, async () => {
      const { rig, warnings } = await read(wearing(fields));
      assert.deepEqual(warnings, [`Textures that cannot be read are drawn in grey: "skin.png" (${cause}).`]);
      assert.equal(rig.meshes.filter(({ paint }) => !paint.texture && paint.colors[0] < 200).length, 6);
    });
  }

  it('cost the stage one draw call each, also after crossing to a worker', async () => {
    const parts = [0, 1, undefined, 1, 0].map((index, at) =>
      group(
        `part${at}`,
        [0, 0, 0],
        [cube([at, 0, 0], [at + 1, 1, 1], { faces: facesOf({ texture: index, uv: [1, 1, 2, 2] }) })],
      ),
    );
    const { rig } = await read(project(parts, { textures: [texture(), texture(png(), { name: 'eyes' })] }));
    const { batches } = mergeMeshes(structuredClone(rig.meshes));
    assert.deepEqual(
      batches.map(({ image, start, count }) => [image?.name, start, count]),
      [
        ['skin.png', 0, 72],
        ['eyes', 72, 72],
        [undefined, 144, 36],
      ],
    );
  });
});

describe('a project with a second texture that was selected when it was saved', () => {
  const cloaked = (model_format) =>
    read(
      project(
        [
          group(
            'body',
            [0, 0, 0],
            [cube([0, 0, 0], [4, 4, 4], { faces: facesOf({ uv: [0, 0, 4, 4], texture: 1 }) })],
          ),
        ],
        {
          meta: { model_format },
          textures: [texture(), texture(png(), { name: 'cloak.png' })],
        },
      ),
    );
  const wornIn = async (format) => (await cloaked(format)).rig.meshes[0].paint.texture.image.name;

  it('wears the first, if its format has one texture for the whole model', async () => {
    assert.deepEqual(
      [await wornIn('animated_entity_model'), await wornIn('free')],
      ['skin.png', 'cloak.png'],
    );
  });
});
