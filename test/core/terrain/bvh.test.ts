import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { Bvh, Hit } from '../../../src/terrain/bvh.js';
import { boxMesh, planeMesh } from '../../support/reactive-scenes.js';

const point = fc.array(
  fc.integer({ min: -1000, max: 1000 }).map((value) => value / 97),
  { minLength: 3, maxLength: 3 },
);

function nearest(bvh, from, limit = Infinity) {
  const hit = new Hit();
  return bvh.closest(from, limit, hit) ? hit : undefined;
}

test('a ray stops at the first face, whose normal faces it from either side', () => {
  const bvh = new Bvh(boxMesh([-1, -1, -1], [1, 2, 1]));
  const hit = new Hit();
  assert.ok(bvh.raycast([0, 5, 0], [0, -3, 0], hit));
  assert.deepEqual([hit.distance, hit.point[1], hit.normal[1], hit.isBehind], [3, 2, 1, false]);
  assert.ok(bvh.raycast([0, 0, 0], [0, 5, 0], hit));
  assert.deepEqual([hit.distance, hit.normal[1], hit.isBehind], [2, -1, true]);
  assert.ok(!bvh.raycast([0, 5, 0], [0, 2.1, 0], hit));
  assert.ok(!bvh.raycast([0, 5, 0], [0, 5, 0], hit));
});

test('no ray slips through the seam between two triangles', () => {
  const bvh = new Bvh(planeMesh(3));
  for (let along = -3; along <= 3; along += 0.125)
    assert.ok(bvh.raycast([along, 1, along], [along, -1, along], new Hit()));
});

test('the nearest point of a box is the clamped one, on a face, an edge or a corner', () => {
  const bvh = new Bvh(boxMesh([-1, -2, -3], [1, 2, 3]));
  const property = fc.property(point, (from) => {
    const clamped = from.map((value, axis) => Math.max(-axis - 1, Math.min(axis + 1, value)));
    fc.pre(vec3.distance(from, clamped) > 0);
    assert.ok(vec3.distance(nearest(bvh, from).point, clamped) < 1e-9);
    assert.equal(nearest(bvh, from, 0.99 * vec3.distance(from, clamped)), undefined);
  });
  fc.assert(property, { seed: 5 });
});

test('the tree gives the same answers as its triangles asked one by one', () => {
  const soup = fc.array(fc.tuple(point, point, point), { minLength: 20, maxLength: 60 });
  const meshOf = (triangles) => ({
    positions: Float32Array.from(triangles.flat(2)),
    indices: Uint32Array.from(triangles.flat(), (_, corner) => corner),
  });
  const property = fc.property(soup, point, point, (triangles, from, to) => {
    const cast = (bvh, hit = new Hit()) => (bvh.raycast(from, to, hit) ? hit.distance : Infinity);
    const [whole, ...singles] = [triangles, ...triangles.map((triangle) => [triangle])].map(
      (part) => new Bvh(meshOf(part)),
    );
    assert.equal(cast(whole), Math.min(...singles.map((single) => cast(single))));
    assert.equal(
      nearest(whole, from).distance,
      Math.min(...singles.map((single) => nearest(single, from)?.distance ?? Infinity)),
    );
  });
  fc.assert(property, { seed: 5, numRuns: 50 });
});

test('no triangles, or thousands in one place, are no trouble', () => {
  const { positions } = planeMesh(1);
  assert.equal(nearest(new Bvh({ positions, indices: new Uint32Array() }), [0, 0, 0]), undefined);
  const piled = new Bvh({ positions, indices: new Uint32Array(9000).map((_, corner) => corner % 3) });
  assert.equal(nearest(piled, [-0.5, 2, 0.5]).distance, 2);
});
