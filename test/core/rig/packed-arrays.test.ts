import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bytesIn } from '../../../src/rig/bytes.js';
import { pack, unpack } from '../../../src/rig/packed-arrays.js';

test('a packed value holds no arrays, and comes back whole from another thread', async () => {
  const image = { name: 'skin', bytes: Uint8Array.of(1, 2, 3) };
  const positions = Float32Array.of(9, 0.5, -2, 7).subarray(1, 3);
  const value = {
    meshes: [
      { positions, indices: Uint32Array.of(70_000), image, binding: 0 },
      { positions: new Float32Array(0), binding: { bindings: Uint16Array.of(300) }, image, paint: undefined },
    ],
  };
  const packed = pack(value);
  assert.deepEqual([bytesIn(packed.outline), packed.blob.size], [0, 3 + 8 + 4 + 2]);
  const back = await unpack(structuredClone(packed));
  assert.deepEqual(back, value);
  assert.equal(back.meshes[0].image, back.meshes[1].image);
});

test('bytes are counted once for each buffer, wherever they lie', () => {
  const shared = new Float32Array(10);
  const value = {
    one: shared,
    more: [shared.subarray(2), new Map([['key', new Uint8Array(5)]])],
    none: null,
  };
  assert.equal(bytesIn(Object.assign(value, { itself: value })), 45);
});
