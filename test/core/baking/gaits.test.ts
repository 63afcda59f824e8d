import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { bake } from '../../../src/core-node.js';
import { measureGlb } from '../../support/baked-glb.js';
import { corpusFiles, corpusFolder, needsCorpus } from '../../support/corpus.js';

const PHASE_TOLERANCE = 0.03;

/** Per gait: a built-in that can do it, the touch-down of each leg, and the spans with no foot down. */
// prettier-ignore
const GAITS = {
  biped_walk: ['strider', { L: 0, R: 0.5 }, []],
  biped_run: ['strider', { L: 0, R: 0.5 }, [[0.36, 0.5], [0.86, 1]]],
  walk: ['hound', { LH: 0, LF: 0.25, RH: 0.5, RF: 0.75 }, []],
  trot: ['hound', { LF: 0, RH: 0, RF: 0.5, LH: 0.5 }, [[0.42, 0.5], [0.92, 1]]],
  pace: ['hound', { LF: 0, LH: 0, RF: 0.5, RH: 0.5 }, [[0.45, 0.5], [0.95, 1]]],
  canter: ['hound', { RH: 0, LH: 0.3, RF: 0.3, LF: 0.55 }, [[0.93, 1]]],
  gallop: ['hound', { LH: 0, RH: 0.1, RF: 0.45, LF: 0.55 }, [[0.38, 0.45], [0.83, 1]]],
  bound: ['hound', { LH: 0, RH: 0, LF: 0.45, RF: 0.45 }, [[0.32, 0.45], [0.77, 1]]],
  tripod: ['fortress', { L1: 0, R2: 0, L3: 0, R1: 0.5, L2: 0.5, R3: 0.5 }, []],
  wave: ['fortress', { L3: 0, L2: 1 / 6, L1: 2 / 6, R3: 3 / 6, R2: 4 / 6, R1: 5 / 6 }, []],
};
const QUADRUPED_GAITS = Object.keys(GAITS).filter((gait) => GAITS[gait][0] === 'hound');
const BIPED_GAITS = ['biped_walk', 'biped_run'];

const apart = (first, second) => Math.abs(first - second - Math.round(first - second));

async function measure(model, settings) {
  const feet = corpusFiles().find(({ path }) => path === model)?.feet;
  const { files } = await bake(feet ? join(corpusFolder, model) : `builtin:${model}`, settings);
  return measureGlb(files[0].bytes, (name) => feet?.includes(name) ?? name.includes('foot'));
}

function assertPlanted(context, { slide, legs }, limit) {
  context.diagnostic(`slide ${(100 * slide).toFixed(2)}%`);
  assert.ok(slide >= 0 && slide < limit, `slide is ${(100 * slide).toFixed(2)}% of the stride`);
  for (const { name, duty, offGround } of legs) {
    assert.ok(duty > 0.25, `${name} is down for only ${duty.toFixed(2)} of the cycle`);
    assert.ok(offGround < limit, `${name} stands ${offGround.toFixed(3)} strides off the ground`);
  }
}

function assertFootfalls({ legs, flights, events }, gait) {
  const [, phases, spans] = GAITS[gait];
  assert.deepEqual(legs.map(({ name }) => name).sort(), Object.keys(phases).sort());
  assert.equal(events.length, legs.length);
  // A soft landing enters the contact band early, and does so for every leg alike.
  const [first] = legs.find(({ name }) => phases[name] === 0).touchDowns;
  for (const { name, touchDowns } of legs) {
    assert.equal(touchDowns.length, 1, `${name} lands at ${touchDowns}`);
    assert.ok(apart(touchDowns[0] - first, phases[name]) < PHASE_TOLERANCE, `${name} lands at ${touchDowns}`);
    const { phase } = events.find(({ leg }) => leg === name);
    assert.ok(
      apart(phase, touchDowns[0]) < PHASE_TOLERANCE,
      `${name} lands at ${touchDowns}, its event at ${phase}`,
    );
  }
  assert.equal(flights.length, spans.length, `it flies at ${flights.join(' and ')}`);
  for (const span of spans) {
    const isMatch = (flight) => flight.every((phase, end) => apart(phase, span[end]) < PHASE_TOLERANCE);
    assert.ok(flights.some(isMatch), `no flight at ${span}, only at ${flights.join(' and ')}`);
  }
}

describe('measured from the baked GLB alone', () => {
  for (const [gait, [walker]] of Object.entries(GAITS)) {
    test(`${gait} on the ${walker} has its footfalls and flights, and planted feet`, async (context) => {
      const measured = await measure(walker, { gait });
      assertFootfalls(measured, gait);
      assertPlanted(context, measured, 0.01);
    });
  }

  for (const heading of [20, 45, 90, 135, 180, -160, -90, -65]) {
    test(`the strider's feet plant at heading ${heading}`, async (context) => {
      assertPlanted(context, await measure('strider', { gait: 'walk', heading }), 0.01);
    });
  }

  for (const walker of ['spider', 'centipede']) {
    test(`every corner of the ${walker}'s feet plants`, async (context) => {
      assertPlanted(context, await measure(walker, { gait: 'walk' }), 0.01);
    });
  }

  test('a belt that runs a tenth too fast shows as slide', async () => {
    const { speed } = (await bake('builtin:hound', { clip: 'walk' })).report;
    const { slide, legs } = await measure('hound', { clip: 'walk', speed: 1.1 * speed });
    assert.ok(Math.abs(slide - (legs[0].duty * 0.1) / 1.1) < 0.01, `slide is ${slide}`);
  });
});

describe('measured from the baked GLB alone, on third-party rigs', needsCorpus, () => {
  const cases = [
    ['gltf/fox.glb', QUADRUPED_GAITS, 0.03],
    ['gltf/quaternius-horse.glb', QUADRUPED_GAITS, 0.03],
    ['gltf/quaternius-spider.glb', ['walk', 'run'], 0.03],
    ['gltf/quaternius-swat-meshopt.glb', BIPED_GAITS, 0.03],
    ['gltf/kaykit-mage.glb', BIPED_GAITS, 0.03],
    ['gltf/robot-expressive.glb', BIPED_GAITS, 0.03],
    ['gltf/mesh2motion-kaiju.glb', BIPED_GAITS, 0.03],
    ['rig-json/bulwark/rig.json', BIPED_GAITS, 0.01],
    ['rig-json/sentinel/rig.json', BIPED_GAITS, 0.01],
    ['rig-json/aegis/rig.json', ['tripod', 'wave'], 0.01],
  ];
  for (const [path, gaits, limit] of cases) {
    for (const gait of gaits) {
      test(`${gait} on ${path}`, async (context) => {
        const measured = await measure(path, { gait });
        assertPlanted(context, measured, limit);
        if (measured.legs.length < 8) assertFootfalls(measured, gait);
      });
    }
  }
});
