import assert from 'node:assert/strict';
import { test } from 'node:test';
import { vec3 } from 'gl-matrix';
import { characterFrom } from '../../../src/character/character.js';
import { TERRAIN_NAMES } from '../../../src/terrain/terrain.js';
import { heightProbe } from '../../support/reactive-probe.js';
import {
  boxMesh,
  builtIn,
  planeMesh,
  sceneOf,
  start,
  buildTerrain,
  terrainFromRig,
} from '../../support/reactive-scenes.js';

const spider = await builtIn('spider');
const { rig, anatomy } = spider;
const own = (meshes, placing) => terrainFromRig(sceneOf(meshes, placing), characterFrom(rig, anatomy));
const flipped = (mesh) => ({ ...mesh, indices: mesh.indices.toReversed() });

for (const name of TERRAIN_NAMES) {
  test(`${name} is a closed solid whose course lies on it, and starts level at the origin along +z`, () => {
    const terrain = buildTerrain(name, characterFrom(rig, anatomy));
    const { course, positions, indices, normals } = terrain;
    const heightOf = heightProbe(terrain, anatomy.legLength);
    assert.deepEqual(course[0].map(Math.abs), [0, 0, 0]);
    assert.ok(course[1][0] === 0 && course[1][2] > 0);
    for (const point of course) assert.ok(Math.abs(heightOf(point)) < 0.03 * anatomy.legLength);
    for (const { tread } of anatomy.legs) assert.ok(Math.abs(heightOf(tread)) < 1e-6);
    assert.ok(heightOf([0, -1, 0]) < 0 && heightOf([0, 1, 0]) > 0);

    // The areas of a closed surface cancel, and each faces the way its shading normal does.
    const sum = [0, 0, 0];
    let total = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(indices[at + corner] * 3));
      const area = vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a));
      assert.ok(vec3.dot(area, normals.subarray(indices[at] * 3)) > 0);
      vec3.add(sum, sum, area);
      total += vec3.length(area);
    }
    assert.ok(vec3.length(sum) < 1e-6 * total);
    assert.ok(indices.length / 3 < 25_000);
  });
}

test('bumps and stairs have real relief, and flat has none', () => {
  const [flat, bumps, stairs] = ['flat', 'bumps', 'stairs'].map((name) => {
    const heights = buildTerrain(name, characterFrom(rig, anatomy)).course.map((point) => point[1]);
    return (Math.max(...heights) - Math.min(...heights)) / anatomy.legLength;
  });
  assert.ok(flat === 0 && bumps > 0.5 && stairs > 1, `${[flat, bumps, stairs]}`);
});

test('a terrain from a file stays in its own place and units', () => {
  const { positions, course } = own([planeMesh(100)], { translation: [5000, 70, 0], scale: [4, 1, 4] });
  assert.deepEqual([...positions.subarray(0, 3)], [4600, 70, -400]);
  assert.deepEqual(course[0], [5000, 70, 0]);
});

test('either winding is walked on top, and lit from there', () => {
  const slab = boxMesh([-400, -5, -400], [400, 0, 400]);
  for (const mesh of [planeMesh(400), flipped(planeMesh(400)), slab, flipped(slab)]) {
    const { course, normals, positions } = own([mesh]);
    assert.ok(course.every((point) => Math.abs(point[1]) < 1e-9));
    positions.forEach((y, at) => at % 3 === 1 && y === 0 && assert.ok(normals[at] > 0));
  }
  assert.ok(own([planeMesh(400)], { scale: [-1, 1, 1] }).normals[1] > 0);
});

test('the start is on the lowest floor with room above it, and never inside a solid', () => {
  const roofAt = (y) => boxMesh([-400, y, -400], [400, y + 5, 400]);
  const heightAtStart = (...meshes) => Math.round(own(meshes).course[0][1]) + 0;
  assert.equal(heightAtStart(roofAt(-5), roofAt(200)), 0);
  assert.equal(heightAtStart(roofAt(-5), roofAt(10)), 15);
  assert.equal(heightAtStart(planeMesh(400), boxMesh([-200, -1, -200], [200, 300, 200])), 300);
  assert.equal(heightAtStart(flipped(boxMesh([-400, 0, -400], [400, 300, 400]))), 0);
});

test('the course keeps clear of a pillar and of the rim, and is walked round', () => {
  const terrain = own([boxMesh([-300, -9, -300], [300, 0, 300]), boxMesh([200, 0, -300], [260, 200, 300])]);
  assert.ok(
    terrain.course.every(([x, y, z]) => Math.abs(y) < 1e-9 && x < 150 && Math.max(-x, Math.abs(z)) < 260),
  );
  const { run } = start(spider, terrain, { speed: 70 });
  let [farthest, returned] = [0, Infinity];
  run(25, ({ bearing: { centre, up } }) => {
    assert.ok(up[1] > 0.95);
    farthest = Math.max(farthest, Math.hypot(centre[0], centre[2]));
    if (farthest > 200) returned = Math.min(returned, Math.hypot(centre[0], centre[2]));
  });
  assert.ok(returned < 10, `${returned}`);
});

test('an unusable terrain says why', () => {
  const wall = { ...planeMesh(1), positions: Float32Array.of(0, 0, 0, 0, 99, 0, 99, 99, 0, 99, 0, 0) };
  const broken = { ...planeMesh(1), positions: new Float32Array(12).fill(NaN) };
  for (const [meshes, message] of [
    [[], /no triangles/],
    [[broken], /no triangles/],
    [[planeMesh(1)], /same units/],
    [[wall], /no level ground/],
  ]) {
    assert.throws(() => own(meshes), { name: 'WalkerError', code: 'invalid-file', message });
  }
});
