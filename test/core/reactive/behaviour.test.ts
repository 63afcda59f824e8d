import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { characterFrom } from '../../../src/character/character.js';
import { Simulation } from '../../../src/reactive/simulation.js';
import { heightProbe } from '../../support/reactive-probe.js';
import {
  boxMesh,
  builtIn,
  planeMesh,
  sceneOf,
  start,
  terrainFromRig,
} from '../../support/reactive-scenes.js';

const [strider, hound, fortress, spider, centipede] = await Promise.all(
  ['strider', 'hound', 'fortress', 'spider', 'centipede'].map(builtIn),
);
const own = (walker, ...meshes) => terrainFromRig(sceneOf(meshes), characterFrom(walker.rig, walker.anatomy));

function assertNear(value, wanted, tolerance) {
  assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not within ${tolerance} of ${wanted}`);
}

function assertSound(found) {
  assert.ok(found.slide < 0.003 && found.depth < 0.003 && found.stretch < 0.9851, JSON.stringify(found));
}

test('a rig with no legs cannot be simulated', () => {
  const { terrain } = start(hound, 'flat');
  assert.throws(() => new Simulation(characterFrom(hound.rig, { ...hound.anatomy, legs: [] }), terrain, {}), {
    code: 'no-legs',
  });
});

test('legs never all step at once: groups take turns', () => {
  for (const [walker, groups] of [
    [strider, ['L', 'R']],
    [hound, ['LF RH', 'RF LH']],
    [fortress, ['L1 R2 L3', 'R1 L2 R3']],
    [spider, ['L1 R2 L3 R4', 'R1 L2 R3 L4']],
  ]) {
    const seen = new Set();
    start(walker, 'flat').run(8, ({ feet }) => {
      const lifted = walker.anatomy.legs.filter((_, leg) => !feet[leg].isPlanted).map(({ name }) => name);
      assert.ok(
        groups.some((group) => lifted.every((name) => group.includes(name))),
        `${lifted}`,
      );
      seen.add(lifted.join(' '));
    });
    assert.ok(groups.every((group) => seen.has(group)));
  }
});

test("a long body's legs ripple from tail to head, each an eighth of a cycle after the one behind", () => {
  const lifts = start(centipede, 'flat')
    .run(5)
    .filter(({ time }) => time > 3);
  const next = (leg, after) => lifts.find((lift) => lift.leg === leg && lift.time > after).time;
  const cycle = next(0, next(0, 3)) - next(0, 3);
  for (let leg = 2; leg < 40; leg++)
    assertNear((next(leg - 2, next(leg, 3)) - next(leg, 3)) / cycle, 1 / 8, 0.04);
});

test('a foot lifts as it passes the threshold, so twice the threshold is half the steps', () => {
  const counts = [6, 12].map((stepThreshold) => {
    const { run, simulation } = start(fortress, 'flat', { stepThreshold });
    run(4);
    const lifts = run(10);
    assertNear(simulation.threshold, stepThreshold, 1e-9);
    for (const { stray } of lifts) assertNear(stray / stepThreshold, 1.05, 0.06);
    return lifts.length;
  });
  assertNear(counts[0] / counts[1], 2, 0.15);
});

test('it goes at the speed, heading and aim that it is given', () => {
  const { run, simulation } = start(fortress, 'flat', { speed: 20, heading: -90, aim: 180 });
  run(10);
  const before = [...simulation.bearing.centre];
  run(1);
  assert.ok(vec3.distance(vec3.sub([], simulation.bearing.centre, before), [20, 0, 0]) < 0.1);
  assertNear(simulation.bearing.forward[2], -1, 1e-3);
});

test('feet do not trail or over-stretch, however much speed or threshold is asked for', () => {
  for (const settings of [{ stepThreshold: 1e6 }, { stepThreshold: 0 }, { speed: -30 }]) {
    assertSound(start(fortress, 'flat', settings).probe(3, { skinEvery: 90 }));
  }
  // At top speed a joint turns so far in a step that the pose half-way between two strays a little.
  const { slide, stretch } = start(fortress, 'flat', { speed: 1e6 }).probe(3, { skinEvery: 90 });
  assert.ok(slide < 0.01 && stretch < 0.98);
});

test('a slow walker passes the turn on, and no group is kept waiting', () => {
  const { run, simulation } = start(hound, 'flat', { speed: 1.5 });
  const lifts = run(30, ({ feet }) => {
    for (const { home, position } of feet)
      assert.ok(vec3.distance(home, position) < 1.5 * simulation.threshold);
  });
  const fore = lifts.filter(({ leg }) => leg < 2);
  assert.ok(fore.length > 5 && fore.every(({ leg }, index) => leg !== fore[index - 1]?.leg));
});

test('it never steps on the spot, and stops square', () => {
  for (const walker of [strider, hound, spider, centipede]) {
    const { run, simulation } = start(walker, 'flat', { speed: 0 });
    assert.equal(run(2).length, 0);
    simulation.configure({});
    run(3.3);
    simulation.configure({ speed: 0 });
    const stopping = run(4);
    walker.anatomy.legs.forEach((_, leg) =>
      assert.ok(stopping.filter((lift) => lift.leg === leg).length <= 2),
    );
    assert.equal(run(3).length, 0);
    for (const { isPlanted, home, position } of simulation.feet) {
      assert.ok(isPlanted);
      assertNear(vec3.distance(home, position) / simulation.threshold, 0, 0.26);
    }
  }
});

test('it turns on the spot, clockwise, on planted feet', () => {
  const { probe, simulation } = start(spider, 'flat', { speed: 0, turn: 30 });
  assertSound(probe(3.3, { skinEvery: 90 }));
  const { forward, centre } = simulation.bearing;
  assert.ok(forward[0] < -0.98 && Math.hypot(centre[0], centre[2]) < 0.1);
});

test('rays find the floor under a low roof, and not the ledge above', () => {
  const terrain = own(
    spider,
    boxMesh([-900, -9, -900], [900, 0, 900]),
    boxMesh([-900, 64, 90], [900, 66, 900]),
  );
  const { run, simulation } = start(spider, terrain, { heading: 0 });
  run(8, ({ feet }) => feet.forEach(({ rayEnd }) => assertNear(rayEnd[1], 0, 1e-6)));
  assert.ok(simulation.bearing.centre[2] > 200);
});

test('where the ray down finds nothing, a foot takes the edge of a beam', () => {
  const terrain = own(spider, boxMesh([-30, -60, -900], [30, 0, 900]));
  const heightOf = heightProbe(terrain, 20);
  start(spider, terrain, { heading: 0 }).run(5, ({ feet }) => {
    for (const { isPlanted, position } of feet) if (isPlanted) assertNear(heightOf(position), 0, 0.05);
  });
});

test('up stays steady round the rim of a sheet, where opposite normals cancel', () => {
  const { run, simulation } = start(
    spider,
    { ...own(spider, planeMesh(150)), bounds: undefined },
    { heading: 0 },
  );
  let [last, lowest] = [[...simulation.bearing.up], 1];
  run(10, ({ bearing: { up, forward } }) => {
    assert.ok(vec3.angle(up, last) < 0.05 && Math.abs(forward[0]) < 0.01);
    [last, lowest] = [[...up], Math.min(lowest, up[1])];
  });
  assert.ok(lowest < -0.999);
});

test('a swing with no clearance of its own still clears every riser', () => {
  const found = start(hound, 'stairs', { clearance: 0 }).probe(9, { skinEvery: 200 });
  assert.ok(found.depth < 0.003, JSON.stringify(found));
});

test('poses depend on the count of steps alone, whatever else is done between them', () => {
  const [alone, disturbed, other] = [0, 1, 2].map(() => start(spider, 'walls'));
  alone.run(4);
  disturbed.run(4, (simulation) => {
    simulation.pose.updateWorld();
    simulation.configure({});
    other.simulation.step();
  });
  assert.deepEqual(disturbed.simulation.pose.jointValues, alone.simulation.pose.jointValues);
  assert.deepEqual(disturbed.simulation.placement, alone.simulation.placement);
});

test('however it is steered, it does not jump, fall off or stick', () => {
  const order = fc.record({
    heading: fc.integer({ min: -180, max: 180 }),
    aim: fc.integer({ min: -180, max: 180 }),
  });
  const scenes = fc.constantFrom(
    [spider, 'walls'],
    [hound, 'stairs'],
    [centipede, 'walls'],
    [fortress, 'bumps'],
  );
  const property = fc.property(
    scenes,
    fc.array(order, { minLength: 3, maxLength: 3 }),
    ([walker, name], orders) => {
      const { run, simulation, terrain } = start(walker, name);
      const { legLength } = walker.anatomy;
      const heightOf = heightProbe(terrain, 3 * legLength);
      const hipOf = () =>
        vec3.transformMat4([], [0, legLength, walker.anatomy.legs[0].hip[2]], simulation.placement);
      for (const settings of orders) {
        simulation.configure(settings);
        let [last, travel] = [hipOf(), 0];
        run(6, () => {
          const hip = hipOf();
          assert.ok(heightOf(hip) > 0.3 * legLength && heightOf(hip) < 3 * legLength);
          assert.ok(vec3.distance(hip, last) < 0.12 * legLength);
          [last, travel] = [hip, travel + vec3.distance(hip, last)];
        });
        assert.ok(travel > legLength);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 8, endOnFailure: true });
});

test('a steered walker is turned back from the rim of a built-in course', () => {
  for (const walker of [spider, centipede]) {
    const { run } = start(walker, 'stairs', { heading: 90, aim: 90 });
    run(25, ({ bearing }) => assert.ok(bearing.up[1] > 0.8));
  }
});
