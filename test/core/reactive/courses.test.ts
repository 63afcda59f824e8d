import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readRig } from '../../../src/formats/read.js';
import { corpusSource, needsCorpus } from '../../support/corpus.js';
import { buildFigure, hungFromRoot, placed } from '../../support/figures.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';
import { crawler, human } from '../../support/menagerie.js';
import { builtIn, start, walkerOf } from '../../support/reactive-scenes.js';

/** In leg lengths. */
const STILL = 0.003;
const FULL_STRETCH = 0.9851;

function assertSound(found, { slide = STILL, depth = STILL } = {}) {
  const told = JSON.stringify(found);
  assert.ok(found.slide < slide && found.depth < depth && found.stretch < FULL_STRETCH, told);
  assert.ok(found.travel > 3 && found.steps.every((count) => count > 3), told);
}

for (const [name, terrain, seconds, fewestDown] of [
  ['fortress', 'flat', 6, 3],
  ['fortress', 'bumps', 12, 3],
  ['hound', 'stairs', 22, 2],
  ['spider', 'walls', 24, 3],
  ['centipede', 'walls', 21, 18],
]) {
  test(`the ${name} on ${terrain} plants its feet, stays out of the terrain and stretches no leg`, async () => {
    const found = start(await builtIn(name), terrain).probe(seconds, { skinEvery: 83 });
    assertSound(found);
    assert.ok(found.fewestDown >= fewestDown, `${found.fewestDown}`);
    if (terrain === 'walls') assert.ok(found.lowestUp < -0.999);
    else assert.ok(found.lowestUp > 0.9);
  });
}

for (const name of ['hound', 'strider', 'fortress']) {
  test(`the ${name} keeps its feet still and out of the terrain in every corner of walls`, async () => {
    const found = start(await builtIn(name), 'walls').probe(75, { skinEvery: 283 });
    assertSound(found, { slide: 0.01 });
    assert.ok(found.lowestUp < -0.999 && found.fewestDown > 0);
  });
}

const STEERED = {
  'at a slant': { heading: 30, aim: 30 },
  backwards: { heading: 180 },
  sideways: { heading: 0, aim: 90 },
  'in an arc': { turn: 12 },
};
for (const name of ['hound', 'strider']) {
  for (const [way, settings] of Object.entries(STEERED)) {
    test(`the ${name} keeps its feet still when steered over walls ${way}`, async () => {
      const found = start(await builtIn(name), 'walls', settings).probe(25, { skinEvery: 283 });
      assertSound(found, { slide: 0.01 });
      assert.ok(found.lowestUp < 0.2 && found.fewestDown > 0, JSON.stringify(found));
    });
  }
}

test('a biped slows for a corner, and not for stairs', async () => {
  const [stairs, walls] = await Promise.all(
    ['stairs', 'walls'].map(async (terrain) => {
      const { probe, simulation } = start(await builtIn('strider'), terrain);
      return (
        (probe(12, { skinEvery: 999 }).travel * (await builtIn('strider')).anatomy.legLength) /
        simulation.usualSpeed
      );
    }),
  );
  assert.ok(stairs > 11 && walls < 10.5, `${stairs} ${walls}`);
});

for (const name of ['spider', 'centipede']) {
  test(`the ${name} is on the ceiling within half a minute, and on the floor again within one`, async () => {
    const times = [];
    start(await builtIn(name), 'walls').run(60, ({ bearing, feet, time }) => {
      const isOn = (y) => bearing.up[1] * y > 0.99 && feet.every(({ normal }) => normal[1] * y > 0.99);
      if (isOn(times.length % 2 ? 1 : -1)) times.push(time);
    });
    assert.ok(times[0] < 30 && times[1] < 60, `${times}`);
  });
}

test('the probe sees a foot that slides and a body that sinks', async () => {
  const { probe, simulation } = start(await builtIn('hound'), 'flat');
  const step = simulation.step.bind(simulation);
  simulation.step = () => {
    step();
    simulation.placement[13] -= 0.2;
    simulation.placement[14] *= 1.02;
  };
  const { slide, depth } = probe(2);
  assert.ok(slide > STILL && depth > STILL);
});

test('a biped stays upright on stairs, with a foot always down', () => {
  const found = start(walkerOf(buildFigure(human())), 'stairs').probe(12);
  assertSound(found, { slide: 0.01, depth: 0.01 });
  assert.ok(found.lowestUp > 0.99 && found.fewestDown === 1);
});

const RIGS = {
  'facing -z, a hundred times the size and off-centre': placed(buildFigure(human()), {
    turn: 180,
    scale: 100,
    shift: [300, 50, -80],
  }),
  'facing +x and tiny': placed(buildFigure(human()), { turn: 90, scale: 0.01 }),
  'with feet that hang off the root': hungFromRoot(buildFigure(human()), /^foot/),
};
for (const [name, rig] of Object.entries(RIGS)) {
  test(`a rig ${name} walks bumps`, () =>
    assertSound(start(walkerOf(rig), 'bumps').probe(7), { slide: 0.01, depth: 0.01 }));
}

test('a skinned spine with no ankles follows its head up a wall', () => {
  const found = start(walkerOf(placed(buildFigure(crawler(8)), { turn: -90 })), 'walls').probe(8);
  // With no ankle, the corners of a foot turn about its middle.
  assert.ok(found.depth < 0.05 && found.slide < 0.25 && found.lowestUp < 0.1, JSON.stringify(found));
});

test('legs that cannot do a corner still get round it, and stay finite', () => {
  for (const design of ['kneeless', 'pitch', 'piston', 'hock', 'sprawled']) {
    for (const free of [false, true]) {
      const walker = buildWalker(LEGS[design], { pairs: 2, free, skewed: true });
      const { run, simulation } = start(walker, 'walls');
      let highest = 0;
      run(10, ({ bearing }) => (highest = Math.max(highest, bearing.centre[1])));
      const numbers = [...simulation.pose.updateWorld().world.flat(), ...simulation.placement];
      assert.ok(
        numbers.every((value) => Math.abs(value) < 100) && highest > 2,
        `${design} ${free} ${highest}`,
      );
    }
  }
});

test('a published spider walks bumps', needsCorpus, async () => {
  const { rig } = await readRig(corpusSource('gltf/quaternius-spider.glb'));
  assertSound(start(walkerOf(rig), 'bumps').probe(10, { skinEvery: 83 }), { slide: 0.006 });
});
