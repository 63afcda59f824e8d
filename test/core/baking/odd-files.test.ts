import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../src/core-node.js';
import { toBytes } from '../../support/model-files.js';
import { project } from '../formats/bbmodel/project.js';
import { roughWalk, walker } from './blockbench.js';
import { cowWith, trot } from './cow.js';

const ODD = [undefined, null, 0, -1, 1e9, '', 'x', true, [], {}, [null], { a: null }];
const RUNS = 40;

function pathsIn(value, depth) {
  if (typeof value !== 'object' || depth === 0) return [];
  // Later items of a list are like the first.
  const keys = Array.isArray(value) ? [0] : Object.keys(value);
  return keys.flatMap((key) => [[key], ...pathsIn(value[key], depth - 1).map((path) => [key, ...path])]);
}

function changed(json, path, value) {
  const copy = structuredClone(json);
  path.slice(0, -1).reduce((holder, key) => holder[key], copy)[path.at(-1)] = value;
  return copy;
}

const walk = roughWalk({
  markers: [{ time: 0 }],
  blend_weight: '',
  anim_time_update: '',
  extras: { events: [{ time: 0 }] },
});
walk.animators.effects = {
  keyframes: [{ channel: 'timeline', time: 0.5, data_points: [{ script: 'v.a = 1' }] }],
};
const swing = {
  ...trot(),
  animation_length: 8,
  blend_weight: 1,
  timeline: { 1: ['v.a = 1;'] },
  sound_effects: { 2: { effect: 'moo' } },
};
const inProject = (animation) => toBytes(project(walker(), { animations: [animation] }));

for (const [name, animation, inputOf, formats] of [
  ['Blockbench', walk, inProject, ['bbmodel', 'bedrock']],
  [
    'Bedrock',
    swing,
    (each) => cowWith({ 'cow.animation.json': { animations: { walk: each } } }),
    ['bedrock'],
  ],
]) {
  test(`a ${name} animation with a wrong value anywhere is written, or refused with a cause`, async () => {
    const choices = [pathsIn(animation, 5), ODD, formats, [1, 2]].map((list) => fc.constantFrom(...list));
    const property = fc.asyncProperty(...choices, async (path, value, format, cycles) => {
      const baked = await bake(inputOf(changed(animation, path, value)), { format, cycles }).catch(
        ({ code, message }) => assert.ok(code && code !== 'internal', message),
      );
      if (!baked) return;
      assert.doesNotMatch(Buffer.from(baked.files[0].bytes).toString(), /NaN|"time": ?null,"color"/);
      if (format === 'bbmodel') assert.equal((await check(baked.files[0].bytes)).error, undefined);
    });
    await fc.assert(property, { seed: 1, numRuns: RUNS });
  });
}
