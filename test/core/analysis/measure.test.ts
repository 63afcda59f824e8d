import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { FootState } from '../../../src/analysis/measurement.js';
import { formulaWalk, pendulum, prism, SOUND, withTracks } from '../../support/formula-walk.js';
import { codesOf, measure, phaseDistance, review } from '../../support/review.js';

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function assertPlanted({ legs }) {
  for (const { slide, states } of legs) {
    assert.ok(slide !== null && slide < 0.01, `slide ${slide}`);
    assert.deepEqual(new Set(states), new Set([FootState.swing, FootState.planted]));
  }
}

describe('measuring a walk', () => {
  it('finds the speed, heading and contacts of any exact gait', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const gaits = fc.record({
      legs: fc.constantFrom(2, 4, 6),
      duty: between(0.25, 0.85),
      stride: between(0.25, 0.8),
      clearance: between(0.06, 0.25),
      heading: between(-180, 180),
      period: between(0.3, 3),
      thump: fc.boolean(),
      shift: between(0, 1),
    });
    const property = fc.property(gaits, ({ shift, ...gait }) => {
      const touchDowns = [0, 0.5, 0.5, 0, 0, 0.5].map((phase) => phase + shift);
      const walker = formulaWalk({ ...gait, touchDowns, keysPerStride: 120 });
      const measurement = measure(walker);
      assertNear(measurement.speed / walker.speed, 1, 0.01);
      assertNear(phaseDistance(measurement.heading / 360, gait.heading / 360), 0, 0.001);
      assertPlanted(measurement);
      measurement.legs.forEach(({ contacts }, leg) => {
        assert.equal(contacts.length, 1);
        assertNear(phaseDistance(contacts[0][0], touchDowns[leg]), 0, 0.025);
        assertNear(phaseDistance(contacts[0][1], touchDowns[leg] + gait.duty), 0, 0.025);
      });
    });
    fc.assert(property, { seed: 3, numRuns: 25 });
  });

  it('shows the short flights of a trot', () => {
    const { legs, gait } = measure(formulaWalk({ legs: 4, duty: 0.42, name: 'clip' }));
    const airborne = legs[0].states.filter((_, at) => legs.every(({ states }) => !states[at]));
    assertNear(airborne.length / legs[0].states.length, 0.16, 0.06);
    assert.equal(gait, 'trot');
  });

  for (const [gait, changes] of Object.entries({
    biped_walk: {},
    biped_run: { duty: 0.35 },
    walk: { legs: 4, touchDowns: [0.25, 0.75, 0, 0.5] },
    walking_trot: { legs: 4 },
    pace: { legs: 4, duty: 0.45, touchDowns: [0, 0.5, 0, 0.5] },
    gallop: { legs: 4, duty: 0.3, touchDowns: [0.75, 0.85, 0.4, 0.3] },
    tripod: { legs: 6 },
    tetrapod8: { legs: 8 },
  })) {
    it(`names ${gait}`, () => assert.equal(measure(formulaWalk(changes)).gait, gait));
  }

  it('lets the name decide where solved feet lie flat for just under half the stride', () => {
    const gaitOf = (name, duty) => measure(formulaWalk({ name, duty })).gait;
    assert.deepEqual(
      [gaitOf('walk', 0.44), gaitOf('clip', 0.44), gaitOf('walk', 0.35)],
      ['biped_walk', 'biped_run', 'biped_run'],
    );
  });

  it('gives no name to footfalls that are in no row', () => {
    assert.equal(measure(formulaWalk({ touchDowns: [0, 0] })).gait, null);
  });

  it('counts several strides in one clip', () => {
    const walker = formulaWalk({ strides: 3 });
    const { strides, stride, legs, gait } = measure(walker);
    assert.deepEqual([strides, legs[0].contacts.length, gait], [3, 3, 'biped_walk']);
    assertNear(stride, SOUND.stride, 0.008);
  });

  it('holds root motion on station, and takes the speed from it', () => {
    const walker = formulaWalk({ moveBody: (phase) => ({ z: SOUND.stride * phase }) });
    const measurement = measure(walker);
    assert.equal(measurement.rootMotion, true);
    assertNear(measurement.travel[2], SOUND.stride, 1e-6);
    assertNear(measurement.belt.speed, walker.speed, 1e-6);
    assertNear(measurement.massCentre.at(-1), measurement.massCentre[2], 0.01);
    assertPlanted(measurement);
  });

  it('knows root motion whose stride is short beside the walker', () => {
    const measurement = measure(formulaWalk({ stride: 0.2, moveBody: (phase) => ({ z: 0.2 * phase }) }));
    assert.equal(measurement.rootMotion, true);
    assertPlanted(measurement);
  });

  it('is not slowed by a late first key', () => {
    const walker = formulaWalk();
    const late = withTracks(walker, ({ times }) => ({ times: times.map((time) => time + 0.1) }), {
      duration: SOUND.period + 0.1,
    });
    const measurement = measure(late);
    assertNear(measurement.speed / walker.speed, 1, 0.01);
    assertPlanted(measurement);
  });

  it('judges the same gait after a long wait, and lays it over the whole clip', () => {
    const walker = formulaWalk({ legs: 4, touchDowns: [0.25, 0.75, 0, 0.5] });
    const late = withTracks(walker, ({ times }) => ({ times: times.map((time) => time + SOUND.period) }), {
      duration: 2 * SOUND.period,
    });
    const report = review(late);
    assert.deepEqual([report.gait, codesOf(report)], ['walk', ['loop-seam']]);
    assertNear(report.stride, SOUND.stride, 0.01);
    const { contacts, states } = measure(late).legs[0];
    assertNear(contacts[0][0], 0.625, 0.01);
    assertNear(contacts[0][1], 0.625 + SOUND.duty / 2, 0.01);
    assert.deepEqual(
      [states[60], states[140], states[180]],
      [FootState.swing, FootState.swing, FootState.planted],
    );
  });

  it('does not let a floor in the file hold back root motion', () => {
    const walker = formulaWalk({ moveBody: (phase) => ({ z: SOUND.stride * phase }) });
    const { nodes, order, bindings, meshes } = walker.rig;
    const node = nodes.length;
    const rig = {
      ...walker.rig,
      nodes: [...nodes, { ...nodes[0], name: 'floor', translation: [0, 0, 0] }],
      order: [...order, node],
      bindings: [...bindings, { ...bindings[0], node }],
      meshes: [...meshes, { node, binding: node, ...prism([0, 0, 0], [0, -0.1, 0], [9, 9]) }],
    };
    const report = review({ ...walker, rig }, 'creature');
    assert.deepEqual([report.rootMotion, codesOf(report)], [true, ['root-drift']]);
    assertNear(report.speed / walker.speed, 1, 0.01);
  });

  it('keeps a foot down while its sole creeps up, but not while it climbs away', () => {
    const dutyWhen = (duty, rise) => {
      const moveFoot = ([x, , z], { progress, swing }) => {
        const height =
          swing > 0 ? rise * (1 - swing) + 0.3 * Math.sin(Math.PI * swing) : (rise * progress) / duty;
        return [x, height, z];
      };
      return measure(formulaWalk({ duty, moveFoot })).legs[0].duty;
    };
    assertNear(dutyWhen(0.6, 0.055), 0.6, 0.03);
    assert.ok(dutyWhen(0.6, 0.15) < 0.4);
  });

  it('shows no plant for a foot that has no stance', () => {
    const arc = ([x, , z], { progress }) => [x, 0.07 * (1 - Math.cos(2 * Math.PI * (progress - 0.31))), z];
    for (const walker of [formulaWalk({ bendLeg: pendulum }), formulaWalk({ moveFoot: arc })]) {
      assert.ok(codesOf(review(walker)).includes('no-stance'));
      for (const { states } of measure(walker).legs) {
        assert.ok(states.includes(FootState.sliding) && !states.includes(FootState.planted));
      }
    }
  });

  it('finds no limp in mirrored soles of hundreds of vertices', () => {
    const reshape = (mesh, { name }) => {
      if (!name.startsWith('foot')) return [mesh];
      const grid = Array.from({ length: 400 }, (_, at) => [
        (at % 20) / 125 - 0.076,
        -0.1,
        Math.floor(at / 20) / 50 - 0.19,
      ]);
      const sole = name === 'foot0' ? grid : grid.reverse();
      return [{ ...mesh, positions: Float32Array.from(sole.flat()), indices: new Uint32Array() }, mesh];
    };
    assert.deepEqual(codesOf(review(formulaWalk({ reshape }))), []);
  });

  it('measures stop-motion by its frames', () => {
    const walker = withTracks(formulaWalk({ keysPerStride: 24 }), () => ({ interpolation: 'step' }));
    assertNear(measure(walker).speed / walker.speed, 1, 0.01);
  });

  it('moves the belt at a declared speed, and marks the slide against it', () => {
    const walker = formulaWalk();
    const { belt, speed, legs } = measure({ ...walker, declared: { speed: 1.5 * walker.speed } });
    assert.equal(belt.speed, 1.5 * walker.speed);
    assertNear(speed / walker.speed, 1, 0.01);
    assertNear(legs[0].slide, 0.5 * SOUND.duty, 0.02);
    assert.ok(legs[0].states.includes(FootState.sliding));
    // Half-way through its stance the foot has been carried forward over a belt that runs too fast.
    assertNear(legs[0].drift[2 * Math.round(0.31 * 240) + 1], 0.5 * 0.31 * SOUND.stride, 0.01);
    assertNear(legs[0].slip[60], 0.5 * walker.speed, 0.01);
  });

  it('marks sinking only where the profile would object', () => {
    const walker = formulaWalk({ moveBody: () => ({ y: -0.06 }) });
    assert.ok(measure(walker, 'machine').legs[0].states.includes(FootState.sinking));
    assert.ok(!measure(walker, 'creature').legs[0].states.includes(FootState.sinking));
  });

  it('outlines the sole about its path', () => {
    const corners = Array.from(measure(formulaWalk()).legs[0].outline, (at) => Math.abs(at).toFixed(2));
    assert.deepEqual(corners, ['0.08', '0.12', '0.08', '0.12', '0.08', '0.12', '0.08', '0.12']);
  });
});

describe('a turning belt', () => {
  for (const changes of [
    { turn: 30 },
    { turn: -20, legs: 6, heading: 40, stride: 0.5 },
    { turn: 30, legs: 4, stride: 0 },
    { turn: -60, stride: 0, name: 'clip' },
  ]) {
    it(`is detected, or declared, in ${JSON.stringify(changes)}`, () => {
      const walker = formulaWalk(changes);
      const detected = measure(walker);
      assertNear(detected.belt.turn, changes.turn, 0.3);
      assertNear(detected.belt.speed, walker.speed, 0.005);
      assertPlanted(detected);
      const declared = { speed: walker.speed, heading: changes.heading ?? 0, turn: changes.turn };
      assertPlanted(measure({ ...walker, declared }));
      assert.ok(measure({ ...walker, declared: { ...declared, turn: 0 } }).legs[0].slide > 0.03);
    });
  }

  it('is not imagined when one side steps further than the other', () => {
    const moveFoot = ([x, y, z], { leg }) => [x, y, leg % 2 ? z : 0.6 * z];
    for (const legs of [2, 4]) assert.equal(measure(formulaWalk({ legs, moveFoot })).belt.turn, 0);
  });
});

describe('measuring what is not a walk', () => {
  const sound = formulaWalk();

  it('finds contacts when stepping in place', () => {
    const measurement = measure({ ...formulaWalk({ stride: 0 }), declared: { speed: 0 } });
    assert.deepEqual([measurement.speed, measurement.heading, measurement.gait], [0, null, 'biped_walk']);
    assertNear(measurement.legs[0].duty, SOUND.duty, 0.03);
    assertPlanted(measurement);
  });

  it('gives a pendulum a belt at the mean speed of its back stroke', () => {
    const { speed, heading, gait, belt, legs } = measure(formulaWalk({ bendLeg: pendulum }));
    // A leg 1 long sweeps 2 sin 0.4 in half a period, and a sine strays from an even pace by 0.105 of a stride.
    assert.ok(Math.abs(speed / ((4 * Math.sin(0.4)) / SOUND.period) - 1) < 0.03, `speed ${speed}`);
    assert.deepEqual([heading, gait, belt.speed], [0, 'biped_walk', speed]);
    assert.ok(Math.abs(legs[0].slide - 0.105) < 0.01 && Math.abs(legs[0].duty - 0.5) < 0.01);
  });

  for (const duration of [2, 0]) {
    it(`plants the feet of a still pose that lasts ${duration} s`, () => {
      const { legs, belt, speed } = measure({ ...sound, clip: { ...sound.clip, tracks: [], duration } });
      assert.deepEqual([speed, belt.speed, legs[0].contacts, legs[0].duty], [null, 0, [[0, 1]], 1]);
      assert.ok(legs[0].slip.every((slip) => slip === 0));
    });
  }

  it('has no contacts in the air', () => {
    const hovering = formulaWalk({ stride: 0, clearance: 0, name: 'hover', moveBody: () => ({ y: 1 }) });
    assert.deepEqual(measure(hovering).legs[0].contacts, []);
  });

  it('copes with no legs', () => {
    const measurement = measure({ ...sound, anatomy: { ...sound.anatomy, legs: [] } });
    assert.deepEqual([measurement.speed, measurement.legs, measurement.belt.centre.length], [null, [], 3]);
    assert.ok(measurement.massCentre.every(Number.isFinite));
  });
});
