import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { isSolid, shellsOf } from '../../../src/stage/solids.js';
import { loadWalker } from '../../../src/walkers/index.js';

// prettier-ignore
const FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

function box({ faces = FACES, origin = [0, 0, 0], size = [2, 3, 5] } = {}) {
  const corners = Array.from({ length: 8 }, (_, bits) =>
    size.map((side, axis) => origin[axis] + side * ((bits >> axis) & 1)),
  );
  const indices = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  return {
    node: 0,
    binding: 0,
    positions: Float32Array.from(corners.flat()),
    indices: Uint32Array.from(indices),
  };
}

function volumeOf({ positions }, indices) {
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => positions.subarray(3 * indices[at + corner]));
    volume +=
      a[0] * (b[1] * c[2] - b[2] * c[1]) +
      a[1] * (b[2] * c[0] - b[0] * c[2]) +
      a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return volume / 6;
}

const triple = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });

test('a box is solid wherever it lies, and is not with any faces missing or when inside out', () => {
  const property = fc.property(triple(-50, 50), triple(1, 40), fc.subarray(FACES), (origin, size, faces) => {
    assert.equal(isSolid(box({ origin, size, faces })), faces.length === 6);
    assert.equal(isSolid(box({ origin, size, faces: FACES.map((face) => face.toReversed()) })), false);
  });
  fc.assert(property, { seed: 8, numRuns: 400 });
});

test('the shell of a box has its volume', () => {
  assert.equal(volumeOf(box(), shellsOf(box())), 30);
});

test('the shells of a walker are closed, and have a small share of its triangles', async () => {
  const { meshes } = (await loadWalker('fortress')).rig;
  const counts = [0, 0];
  for (const mesh of meshes) {
    const shell = shellsOf(mesh);
    const edges = shell.map((from, at) => [from, shell[at - (at % 3) + ((at + 1) % 3)]]);
    assert.deepEqual(edges.map(String).sort(), edges.map((edge) => String(edge.toReversed())).sort());
    assert.ok(isSolid(mesh));
    counts[0] += shell.length;
    counts[1] += mesh.indices.length;
  }
  assert.ok(counts[0] > 0 && counts[0] < counts[1] / 10);
});
