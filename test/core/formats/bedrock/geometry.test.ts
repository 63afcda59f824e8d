import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { decode } from 'fast-png';
import { assertNear } from '../../../support/model-files.js';
import { boundsOf, png } from '../bbmodel/project.js';
import { bone, box, entity, geo, read, tga, yak } from './pack.js';

const ORIGIN = [0, 0, 0];
const skin = { 'yak.png': png(64, 64) };
const one = (cube, fields) => geo([bone('a', ORIGIN, { cubes: [cube], ...fields })]);
const boundsIn = async (json, beside) => boundsOf((await read(json, beside)).rig);

/** The texel at the corner `point` of the face that looks along `normal`. */
async function texelAt(json, normal, point) {
  const [{ positions, paint }] = (await read(json, skin)).rig.meshes;
  const isAt = (values, wanted, vertex) =>
    wanted.every((value, axis) => Math.abs(values[3 * vertex + axis] - value) < 1e-4);
  const vertex = [...Array(positions.length / 3).keys()].find(
    (at) => isAt(positions, point, at) && isAt(paint.normals, normal, at),
  );
  return vertex === undefined
    ? undefined
    : [0, 1].map((axis) => Math.round(64 * paint.texture.uvs[2 * vertex + axis]));
}

describe('a Bedrock geometry', () => {
  it('is mirrored in x, and inflated by its cube or else its bone', async () => {
    assertNear(await boundsIn(one(box([1, 2, 3], [4, 5, 6]))), [-5, 2, 3, -1, 7, 9]);
    assertNear(await boundsIn(one(box(ORIGIN, [1, 1, 1]), { inflate: 1 })), [-2, -1, -1, 1, 2, 2]);
    assertNear(
      await boundsIn(one(box(ORIGIN, [1, 1, 1], { inflate: 0 }), { inflate: 1 })),
      [-1, 0, 0, 0, 1, 1],
    );
  });

  it('turns a post forward by a positive x, and to the right by a negative z', async () => {
    const post = box(ORIGIN, [0.1, 10, 0.1]);
    assertNear((await boundsIn(one(post, { rotation: [90, 0, 0] })))[2], -10);
    assertNear((await boundsIn(one(post, { rotation: [0, 0, -90] })))[3], 10);
    assertNear((await boundsIn(one(box([0, 0, -10], [0.1, 0.1, 10]), { rotation: [0, 90, 0] })))[3], 10);
  });

  it('turns a cube with no pivot about its middle', async () => {
    assertNear(
      await boundsIn(one(box([-1, 0, -1], [2, 10, 2], { rotation: [90, 0, 0] }))),
      [-1, 4, -5, 1, 6, 5],
    );
  });

  it('unfolds a box with its right side first, unless it or its bone is mirrored', async () => {
    const cube = box([-4, 0, 0], [4, 5, 6], { uv: [10, 20] });
    assert.deepEqual(await texelAt(one(cube), [1, 0, 0], [4, 5, 6]), [10, 26]);
    assert.deepEqual(await texelAt(one(cube), [0, 0, -1], [4, 5, 0]), [16, 26]);
    assert.deepEqual(await texelAt(one(cube, { mirror: true }), [0, 0, -1], [4, 5, 0]), [20, 26]);
    assert.deepEqual(
      await texelAt(one({ ...cube, mirror: false }, { mirror: true }), [0, 0, -1], [4, 5, 0]),
      [16, 26],
    );
  });

  it('lays faces that are listed one by one as a box would have them, and drops the others', async () => {
    const uv = { north: { uv: [16, 26], uv_size: [4, 5] }, up: { uv: [16, 20] } };
    const [listed, boxed] = [uv, [10, 20]].map((uv) => one(box([-4, 0, 0], [4, 5, 6], { uv })));
    assert.deepEqual(await texelAt(listed, [0, 0, -1], [0, 0, 0]), [20, 31]);
    for (const json of [listed, boxed]) assert.deepEqual(await texelAt(json, [0, 1, 0], [4, 5, 6]), [16, 20]);
    assert.equal(await texelAt(listed, [1, 0, 0], [4, 5, 6]), undefined);
  });

  it('draws a poly_mesh, facing the way that its normals do', async () => {
    const poly_mesh = {
      normalized_uvs: true,
      positions: [ORIGIN, [-2, 0, 0], [0, 3, 0]],
      normals: [[0, 0, -1]],
      uvs: [
        [0, 0],
        [0.5, 0],
        [0, 0.25],
      ],
      polys: [[0, 1, 2, 2].map((at) => [at, 0, at])],
    };
    const json = geo([bone('a', ORIGIN, { poly_mesh })]);
    assert.deepEqual(await texelAt(json, [0, 0, -1], [2, 0, 0]), [32, 64]);
    assert.deepEqual(await texelAt(json, [0, 0, -1], [0, 3, 0]), [0, 48]);
  });

  it('may hold comments, and line breaks in its strings', async () => {
    const text = JSON.stringify(one(box(ORIGIN, [1, 1, 1]), { name: 'a//b@' })).replace(
      '"bones"',
      '/* " */ // }\n"bones"',
    );
    const { rig } = await read(`// made by hand\n${text.replace('@', '\n')}`);
    assert.deepEqual([rig.format, rig.nodes[0].name], ['bedrock', 'a//b ']);
  });

  it('is chosen among several by its entity, then by name, then by size', async () => {
    const sized = (id, count) =>
      geo([bone(id, ORIGIN, { cubes: Array(count).fill(box(ORIGIN, [1, 1, 1])) })], `geometry.${id}`);
    const file = (...geometries) => ({
      'minecraft:geometry': geometries.flatMap((json) => json['minecraft:geometry']),
    });
    const shown = async (json, beside) => (await read(json, beside)).rig.nodes[0].name;
    const all = file(sized('calf', 1), sized('ox', 3), sized('yak', 2));
    assert.equal(await shown(file(sized('calf', 1), sized('ox', 3))), 'ox');
    assert.equal(await shown(all), 'yak');
    assert.equal(await shown(all, { 'a.json': entity({ geometry: { default: 'geometry.calf' } }) }), 'calf');
    assert.match((await read(all)).warnings[0], /other geometries are not: "geometry.ox", "geometry.calf"/);
  });
});

describe('the old layout', () => {
  const base = { 'geometry.base': { bones: [bone('a', ORIGIN, { cubes: [box(ORIGIN, [1, 1, 1])] })] } };
  const child = (fields) => ({
    'geometry.yak:geometry.base': { bones: [{ name: 'A', cubes: [box([0, 5, 0], [1, 1, 1])], ...fields }] },
  });

  it('turns only its own cubes by bind_pose_rotation, and skips those of neverRender', async () => {
    const bones = [
      bone('a', ORIGIN, { bind_pose_rotation: [90, 0, 0], cubes: [box(ORIGIN, [1, 10, 1])] }),
      bone('b', ORIGIN, { parent: 'a', cubes: [box(ORIGIN, [1, 4, 1])] }),
      bone('c', ORIGIN, { parent: 'a', neverRender: true, cubes: [box(ORIGIN, [50, 50, 50])] }),
    ];
    assertNear(await boundsIn({ 'geometry.yak': { bones } }), [-1, 0, -10, 0, 4, 1]);
  });

  it('adds to the cubes that it inherits, from any file, unless it resets them', async () => {
    assertNear(await boundsIn({ ...base, ...child() }), [-1, 0, 0, 0, 6, 1]);
    assertNear(await boundsIn(child(), { 'mobs.json': base }), [-1, 0, 0, 0, 6, 1]);
    assertNear(await boundsIn({ ...base, ...child({ reset: true }) }), [-1, 5, 0, 0, 6, 1]);
    assert.match((await read(child())).warnings[0], /inherits from "geometry.base", which was not found/);
  });
});

describe('a Bedrock texture', () => {
  const pixelsOf = async (beside) => [
    ...decode((await read(geo(yak()), beside)).rig.meshes[0].paint.texture.image.bytes).data,
  ];

  it('may be a TGA, stored from the bottom, in which a faint alpha is solid', async () => {
    const plain = tga(1, 2, [1, 2, 3, 0, 4, 5, 6, 3]);
    assert.deepEqual(await pixelsOf({ 'yak.tga': plain }), [6, 5, 4, 255, 3, 2, 1, 0]);
    const packed = tga(3, 1, [0x81, 1, 2, 3, 0, 4, 5, 6], { type: 10, depth: 24 });
    assert.deepEqual(await pixelsOf({ 'yak.tga': packed }), [3, 2, 1, 255, 3, 2, 1, 255, 6, 5, 4, 255]);
  });

  it('keeps the faint texels of a PNG only for a material that glows by them', async () => {
    const alphas = async (material) => {
      const beside = {
        'yak.png': png(2, 1, (x) => (x ? 5 : 255)),
        'yak.entity.json': entity({ materials: { default: material } }),
      };
      return (await pixelsOf(beside)).filter((_, at) => at % 4 === 3);
    };
    assert.deepEqual(await alphas('entity_emissive_alpha'), [255, 255]);
    assert.deepEqual(await alphas('entity_alphatest'), [255, 5]);
  });
});
