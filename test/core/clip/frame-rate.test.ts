import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { evenFrameRate, rateOfKeys } from '../../../src/clip/frame-rate.js';
import { sampleTrack } from '../../../src/rig/track.js';
import { solve } from '../../../src/session/solve.js';
import { animation, beast, key, project, read } from '../formats/bbmodel/project.js';

const frames = (count, rate, first = 0) =>
  Float32Array.from({ length: count + 1 }, (_, frame) => (first + frame) / rate);

test('keys on every frame give their rate, however late they start and however their times are rounded', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(10, 12, 15, 24, 25, 30, 40, 60, 120),
      fc.integer({ min: 8, max: 2000 }),
      fc.nat(200),
      (rate, count, first) => {
        const times = frames(count, rate, first);
        assert.equal(rateOfKeys([times]), rate);
        if (count >= rate) assert.equal(rateOfKeys([times.map((time) => Number(time.toFixed(4)))]), rate);
      },
    ),
    { seed: 18 },
  );
  assert.equal(rateOfKeys([frames(240, 24000 / 1001)]).toFixed(3), '23.976');
});

test('two stretches of keys that are out of step still give their rate', () => {
  assert.equal(rateOfKeys([[...frames(16, 24), ...frames(7, 24, 20.8)]]), 24);
});

test('thinned keys give the frames that they all lie on', () => {
  const at = (rate, ...numbers) => numbers.map((frame) => frame / rate);
  assert.equal(rateOfKeys([at(30, 0, 7, 11, 19, 32), at(30, 0, 16, 32)]), 30);
  assert.equal(rateOfKeys([at(25, 0, 6, 13, 24)]), 25);
  assert.equal(rateOfKeys([[0, 0.25, 0.5, 0.75, 1]]), 24);
});

test('keys on no frames have no rate, and an even one divides their cycle', () => {
  assert.equal(rateOfKeys([[0, 0.1137, 0.4712, 0.5293, 0.9871]]), undefined);
  assert.equal(rateOfKeys([[0]]), undefined);
  assert.deepEqual([0.1, 1.01, 0].map(evenFrameRate), [120, 30 / 1.01, 30]);
});

test("a Blockbench animation keeps the editor's frames, though its curves are sampled finely", async () => {
  const swing = [0, 0.25, 0.5, 0.75, 1].map((time, index) =>
    key('rotation', time, [20 * Math.sin((index * Math.PI) / 2), 0, 0], { interpolation: 'catmullrom' }),
  );
  const walk = animation('walk', 1, { a: swing, d: swing }, { snapping: 20 });
  const walker = { ...(await read(project(beast(), { animations: [walk] }))), source: 'beast' };
  for (const settings of [{}, { fix: ['all'] }, { clipRange: [0.25, 0.75] }])
    assert.equal((await solve(walker, settings)).fps, 20);
});

test('a stepped key shows on its own frame, though its time was rounded up', () => {
  const times = frames(24, 24).map((time) => Number(time.toFixed(4)));
  const track = { kind: 'joint', interpolation: 'step', times, values: times.map((_, frame) => frame) };
  for (let frame = 0; frame <= 24; frame++) assert.deepEqual(sampleTrack(track, frame / 24, []), [frame]);
});
