import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { characterFrom, createCharacter } from '../../../src/character/character.js';
import { generateGait } from '../../../src/gait/generate.js';
import { toDegrees } from '../../../src/math/core.js';
import { buildFigure, placed } from '../../support/figures.js';
import { probeGait, SAMPLES } from '../../support/gait-probe.js';
import { buildWalker, LEGS, pathOf } from '../../support/gait-rigs.js';
import { human } from '../../support/menagerie.js';

function walk({ rig, anatomy }, settings = {}) {
  const gait = generateGait(characterFrom(rig, anatomy), {
    gait: 'walk',
    profile: rig.joints.length ? 'machine' : 'creature',
    ...settings,
  });
  let probe;
  return {
    ...gait,
    frequency: 1 / gait.clip.duration,
    kinds: gait.adjustments.map(({ kind }) => kind),
    path: (name) => pathOf(rig, gait.clip, name),
    get probe() {
      return (probe ??= probeGait(rig, anatomy, gait));
    },
  };
}

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
const range = (values) => Math.max(...values) - Math.min(...values);
const along = (path, axis) => path.map((point) => point[axis]);
const tilts = ({ trace }) => trace.map(([heel, , toe]) => toDegrees(Math.asin((heel[1] - toe[1]) / 0.2)));
const peaks = (values) =>
  values.filter((value, at) => value > values.at(at - 1) + 1e-12 && value >= values[(at + 1) % values.length])
    .length;
const within = (min, max) => fc.double({ min, max, noNaN: true });

function assertPlanted({ probe, misses }) {
  assert.deepEqual(misses, []);
  assert.ok(probe.slide < 0.01, `slide ${probe.slide}`);
  assert.ok(probe.depth < 0.002, `depth ${probe.depth}`);
}

const biped = buildWalker(LEGS.yawRoll);
const quadruped = buildWalker(LEGS.yawRoll, { pairs: 2 });
const hexapod = buildWalker(LEGS.sprawled, { pairs: 3 });

describe('footfalls', () => {
  // Touch-downs from the front pair back, left before right; then the flights.
  const known = {
    biped_walk: [biped, [0, 0.5], 0],
    biped_run: [biped, [0, 0.5], 2],
    walk: [quadruped, [0.25, 0.75, 0, 0.5], 0],
    trot: [quadruped, [0, 0.5, 0.5, 0], 2],
    pace: [quadruped, [0, 0.5, 0, 0.5], 2],
    canter: [quadruped, [0.55, 0.3, 0.3, 0], 1],
    gallop: [quadruped, [0.55, 0.45, 0, 0.1], 2],
    bound: [quadruped, [0.45, 0.45, 0, 0], 2],
    tripod: [hexapod, [0, 0.5, 0.5, 0, 0, 0.5], 0],
    wave: [hexapod, [2 / 6, 5 / 6, 1 / 6, 4 / 6, 0, 3 / 6], 0],
  };
  for (const [gait, [walker, touchDowns, flights]] of Object.entries(known)) {
    it(`${gait} lands in order with ${flights} flights`, () => {
      const result = walk(walker, { gait });
      assertPlanted(result);
      assert.equal(result.probe.flights, flights);
      result.probe.feet.forEach(({ landings }, leg) => {
        assert.equal(landings.length, 1);
        near(((landings[0] - touchDowns[leg] + 1.5) % 1) - 0.5, 0, 0.03);
      });
    });
  }

  it('walks on any number of legs', () => {
    for (const legCount of [1, 3, 5, 7, 10, 23]) {
      assertPlanted(walk(buildWalker(LEGS.yawRoll, { pairs: Math.ceil(legCount / 2), legCount })));
    }
  });
});

describe('rigs', () => {
  const hostile = { free: true, skewed: true, rootScale: [-100, 100, 100], stagger: 0.15 };
  for (const [name, design] of Object.entries(LEGS).filter(([name]) => name !== 'kneeless')) {
    it(`plants ${name} legs without a pop, hinged and free`, () => {
      const pairs = design.tip ? 3 : 1;
      for (const options of [{ skewed: true }, { ...hostile, detached: !design.tip }]) {
        for (const gait of ['walk', 'run']) {
          const result = walk(buildWalker(design, { ...options, pairs }), { gait });
          assertPlanted(result);
          const knee = result.path('part1_0');
          const jolts = knee.map((point, at) =>
            vec3.distance(point, vec3.lerp([], knee.at(at - 1), knee[(at + 1) % knee.length], 0.5)),
          );
          assert.ok(Math.max(...jolts) < 0.008, `jolt ${Math.max(...jolts)}`);
        }
      }
    });
  }

  it('gives a jointed rig only joint tracks, within limits, that close exactly', () => {
    const walker = buildWalker(LEGS.lift, { skewed: true });
    const { clip } = walk(walker, { speed: 9, exaggerate: 3 });
    for (const { kind, target, values, times } of clip.tracks) {
      assert.equal(kind, 'joint');
      const { min, max } = walker.rig.joints[target];
      assert.ok(values.every((value) => value >= min - 1e-12 && value <= max + 1e-12));
      assert.deepEqual([values.at(-1), times.at(-1)], [values[0], clip.duration]);
    }
  });

  it('uses lift joints where the body cannot come down', () => {
    assertPlanted(walk(buildWalker(LEGS.lift, { stiff: true })));
  });

  it('keeps a detached foot on the end of its shin', () => {
    const { path } = walk(buildWalker(LEGS.pitch, { ...hostile, detached: true }), { gait: 'run' });
    const knee = path('part1_0');
    near(range(path('part2_0').map((ankle, at) => vec3.distance(ankle, knee[at]))), 0, 1e-6);
  });

  it('squares a staggered stance', () => {
    const { path } = walk(buildWalker(LEGS.pitch, hostile), { speed: 0 });
    near(path('part2_0')[0][2], path('part2_1')[0][2], 1e-6);
  });

  it('bends straight knees as told, else as in the clips, else forward', () => {
    const kneeLead = (walker, settings) =>
      Math.sign(walk(walker, { speed: 0, ...settings }).path('part1_0')[30][2]);
    const plain = buildWalker(LEGS.straight, { free: true });
    assert.equal(kneeLead(plain), 1);
    assert.equal(kneeLead(plain, { knee: 'reverse' }), -1);
    const birdlike = buildWalker(LEGS.straight, { free: true });
    birdlike.rig.clips.push(walk(plain, { knee: 'reverse' }).clip);
    assert.equal(kneeLead(birdlike), -1);
    assert.equal(kneeLead(birdlike, { knee: 'forward' }), 1);
  });

  it('bends both knees of a pair the same way, though one rests straighter', () => {
    const walker = buildWalker(LEGS.straight, { free: true });
    for (const [name, bend] of [
      ['part1_0', 0.05],
      ['part1_1', 0.08],
    ]) {
      const knee = walker.rig.nodes.findIndex((node) => node.name === name);
      walker.rig.nodes[knee].translation[2] += bend;
      walker.rig.nodes[knee + 1].translation[2] -= bend;
    }
    const { path } = walk(walker, { speed: 0, knee: 'reverse', profile: 'machine' });
    assert.equal(Math.sign(path('part1_0')[96][2]), Math.sign(path('part1_1')[36][2]));
  });

  it('stays finite on legs of no length and legs with no joints', () => {
    const stump = { parts: [0, 0, 0].map(() => ({ at: [0, 0, 0], joints: ['x'] })) };
    const welded = { parts: LEGS.pitch.parts.map(({ at }) => ({ at, joints: [] })) };
    for (const walker of [buildWalker(stump), buildWalker(stump, { free: true }), buildWalker(welded)]) {
      const { clip, misses } = walk(walker, { heading: 30, turn: 20 });
      assert.ok(
        clip.tracks.every(({ values }) => values.every(Number.isFinite)),
        'tracks',
      );
      assert.ok(clip.duration > 0.2 && misses.length === 2, `${clip.duration} s, ${misses.length} misses`);
    }
  });

  it('keeps hinged legs with no knee above the ground, and owns up', () => {
    const { probe, misses, frequency } = walk(buildWalker(LEGS.kneeless));
    assert.deepEqual(
      misses.map(({ cause }) => cause),
      ['no-knee', 'no-knee'],
    );
    assert.ok(probe.depth < 0.002 && probe.slide < 0.03 && frequency < 1.5);
  });

  it('walks straight hinged legs under a fixed body a little high, at a speed that they can reach', () => {
    const walker = buildWalker(LEGS.straight, { stiff: true, pairs: 2 });
    const { probe, misses, adjustments, speed, frequency } = walk(walker);
    assert.deepEqual(misses, []);
    assert.ok(probe.slide < 0.01 && speed / frequency > 0.4 && frequency < 2, `${speed} at ${frequency} Hz`);
    near(-probe.depth, 0.025, 0.001);
    assert.match(adjustments.at(-1).message, /at full stretch.*0.025 units above the ground/);
  });

  it('steps on hinged legs that rest folded shut', () => {
    const folded = {
      parts: [
        { at: [0, 1, 0], joints: ['x'] },
        { at: [0, 1.25, 0.03], joints: ['x'] },
      ],
      tip: [0, 0, 0.03],
    };
    const { probe, misses, speed, frequency } = walk(buildWalker(folded, { stiff: true, pairs: 2 }));
    assert.deepEqual(misses, []);
    assert.ok(probe.slide < 0.01 && probe.depth < 0.03 && speed / frequency > 0.2);
    assert.ok(probe.lift + probe.depth > 0.02);
  });
});

describe('settings', () => {
  it('follows the cadence law, in the leg length given', () => {
    near(walk(biped, { speed: 0.64 }).frequency, 0.9 * 0.8, 1e-12);
    near(walk(biped, { speed: 0.5, legLength: 2 }).frequency, 0.9 * 0.5, 1e-12);
    near(walk(biped).speed, 1.2, 1e-12);
  });

  it('slows speed and cadence together for a big walker, unless its units are unknown', () => {
    const rates = (scale) => {
      const character = createCharacter(placed(buildFigure(human()), { scale }));
      const { used } = generateGait(character, { gait: 'walk', profile: 'creature' });
      return [used.speed / character.legLength, used.frequency];
    };
    const [unknown, big] = [rates(50), rates(4 / 0.95)];
    unknown.forEach((rate, index) => near(big[index], rate / 2, 1e-6));
    near(rates(0.5)[1], unknown[1], 1e-6);
  });

  it('takes a stride as given, alone or with a speed or a frequency', () => {
    const lengthOf = ({ speed, frequency }) => speed / frequency;
    const alone = walk(biped, { stride: 0.8 });
    near(lengthOf(alone), 0.8, 1e-9);
    near(alone.frequency, 0.9 * Math.sqrt(alone.speed), 1e-9);
    near(walk(biped, { stride: 0.8, speed: 2 }).frequency, 2.5, 1e-9);
    near(walk(biped, { stride: 0.8, frequency: 2 }).speed, 1.6, 1e-9);
    near(lengthOf(walk(biped, { stride: 0.8, speed: 1, frequency: 2 })), 0.5, 1e-9);
    assert.ok(walk(biped, { stride: 0.8, speed: 0 }).frequency > 0.25);
    // It is longer than fitting would leave it.
    const long = walk(buildWalker(LEGS.straight), { stride: 1.4 });
    assertPlanted(long);
    near(lengthOf(long), 1.4, 1e-9);
    near(range(along(long.path('part2_0'), 2)), 1.4 * 0.6, 0.1);
  });

  it('chooses a gait for auto by the Froude number', () => {
    const at = (walker, froude) => walk(walker, { gait: 'auto', speed: Math.sqrt(9.81 * froude) }).gait;
    const [two, four] = [1, 2].map((pairs) => buildWalker(LEGS.pitch, { free: true, pairs }));
    assert.deepEqual(
      [0, 0.49, 0.51].map((froude) => at(two, froude)),
      ['biped_walk', 'biped_walk', 'biped_run'],
    );
    assert.deepEqual(
      [0.34, 0.36, 2.4, 2.6].map((froude) => at(four, froude)),
      ['walk', 'trot', 'trot', 'gallop'],
    );
    assert.equal(walk(four, { gait: 'auto' }).gait, 'walk');
  });

  it('says which values it used, and they give the same gait again', () => {
    const walker = buildWalker(LEGS.pitch, { free: true, pairs: 2 });
    const first = walk(walker, { gait: 'trot', exaggerate: 1.2 });
    const again = walk(walker, { gait: 'trot', exaggerate: 1.2, ...first.used });
    first
      .path('part1_0')
      .forEach((knee, at) => near(vec3.distance(knee, again.path('part1_0')[at]), 0, 0.002));
    assert.deepEqual(Object.keys(walk(buildWalker(LEGS.kneeless)).used), [
      'speed',
      'frequency',
      'stride',
      'duty',
      'legLength',
    ]);
  });

  it('takes duty, clearance, toe roll, bob and pitch as given', () => {
    const { probe, path } = walk(quadruped, {
      gait: 'walking_trot',
      duty: 0.7,
      clearance: 0.2,
      toeRoll: 20,
      bob: 0.03,
      pitch: 0,
    });
    near(probe.feet[0].down.filter(Boolean).length / SAMPLES, 0.7, 0.03);
    near(probe.lift, 0.2, 0.002);
    near(Math.max(...tilts(probe.feet[0])), 20, 0.2);
    near(range(along(path('body'), 1)), 0.06, 1e-6);
    near(
      range(along(walk(quadruped, { pitch: 4 }).path('top'), 2)),
      1.5 * Math.sin((4 * Math.PI) / 180),
      1e-6,
    );
  });

  it('takes 0 to mean zero', () => {
    for (const settings of [{ clearance: 0, toeRoll: 0, bob: 0, pitch: 0 }, { exaggerate: 0 }]) {
      const { probe, path } = walk(quadruped, settings);
      near(probe.lift + range(tilts(probe.feet[0])) / 100 + range(along(path('top'), 1)), 0, 0.002);
    }
  });

  it('steps in place at speed 0', () => {
    const { probe, path, frequency } = walk(biped, { speed: 0 });
    near(range(along(path('part2_0'), 2)), 0, 1e-6);
    near(probe.lift, 0.1, 0.002);
    assert.ok(frequency > 0.25);
  });

  it('scales with exaggerate, and thumps with weight', () => {
    near(walk(biped, { exaggerate: 2 }).probe.lift, 0.2, 0.002);
    const lastMoment = (weight) => walk(biped, { weight }).probe.feet[0].heights.at(-5);
    assert.ok(lastMoment(1) > 5 * lastMoment(0));
  });

  it('keeps the feet of a machine within 15° and three of its four down', () => {
    const { probe } = walk(quadruped);
    assert.ok(probe.feet.flatMap(tilts).every((tilt) => Math.abs(tilt) < 15));
    assert.equal(Math.min(...probe.support), 3);
  });

  it('says so when the rig cannot make the bob or the pitch that was asked for', () => {
    const ignored = (walker, settings) =>
      walk(walker, settings).adjustments.filter(
        ({ kind, to }) => ['bob', 'pitch'].includes(kind) && to === 0,
      );
    const stiff = buildWalker(LEGS.pitch, { stiff: true });
    const [bob, pitch] = ignored(stiff, { bob: 0.03, pitch: 4 });
    assert.equal(bob.message, 'The body cannot sink, so the bob was cut from 0.03 to 0.');
    assert.match(bob.hint, /translation joint along y/);
    assert.match(pitch.hint, /rotation joint about x/);
    assert.match(ignored(buildWalker(LEGS.kneeless), { bob: 0.03 })[0].hint, /knee/);
    assert.deepEqual(ignored(stiff, {}), []);
    assert.deepEqual(ignored(stiff, { bob: 0, pitch: 0 }), []);
    assert.deepEqual(ignored(buildWalker(LEGS.pitch), { bob: 0.03, pitch: 4 }), []);
  });

  it('bobs once a step, with no tremor', () => {
    assert.equal(peaks(along(walk(quadruped).path('body'), 1)), 2);
    assert.equal(peaks(along(walk(hexapod, { gait: 'wave' }).path('body'), 1)), 2);
    const heights = along(walk(biped, { duty: 0.85 }).path('body'), 1);
    near(heights.indexOf(Math.max(...heights)) % 60, 0.425 * 120, 1);
  });

  it('applies bias, roll and reach to the leg they name', () => {
    const hinted = (hint, speed = 0.6) => walk(biped, { speed, legs: [{ foot: 'part2_0', ...hint }] });
    near(hinted({ bias: 0.1 }, 0).path('part2_0')[0][2], 0.1, 1e-6);
    assert.deepEqual(
      hinted({ roll: 30 }).probe.feet.map((foot) => Math.round(Math.max(...tilts(foot)))),
      [30, 10],
    );
    const short = hinted({ reach: 0.88 });
    const hip = short.path('part0_0');
    assertPlanted(short);
    near(Math.max(...short.path('part2_0').map((ankle, at) => vec3.distance(ankle, hip[at]))), 0.88, 0.002);
  });
});

describe('fitting', () => {
  const straight = buildWalker(LEGS.straight, { free: true });
  const machine = { profile: 'machine' };

  it('lowers the body, then raises the frequency, and reports both', () => {
    assert.deepEqual(walk(biped).kinds, []);
    assert.deepEqual(walk(straight, { ...machine, speed: 1.25 }).kinds, ['body-height']);
    const hurried = walk(straight, { ...machine, speed: 4 });
    assertPlanted(hurried);
    const { from, to } = hurried.adjustments.find(({ kind }) => kind === 'frequency');
    assert.deepEqual([from, hurried.speed], [1.8, 4]);
    near(to, hurried.frequency, 1e-9);
  });

  it('does not report a change that nobody would notice', () => {
    const { kinds, path } = walk(straight, { ...machine, speed: 0.5 });
    assert.ok(Math.max(...along(path('body'), 1)) < 1.05 - 0.005);
    assert.deepEqual(kinds, []);
  });

  it('cuts a clearance that would fold the leg shut', () => {
    const result = walk(biped, { clearance: 0.95 });
    assertPlanted(result);
    assert.ok(result.kinds.includes('clearance'));
  });

  it('keeps a given frequency: it goes slower, or misses if the speed is given too', () => {
    const slowed = walk(straight, { frequency: 0.4 });
    assertPlanted(slowed);
    assert.ok(slowed.frequency === 0.4 && slowed.kinds.includes('speed'));
    const forced = walk(straight, { frequency: 0.4, speed: 1.2 });
    assert.deepEqual([forced.frequency, forced.speed, forced.misses[0].cause], [0.4, 1.2, 'reach']);
  });

  it('changes little for a little change of speed', () => {
    for (const walker of [straight, buildWalker(LEGS.lift, { stiff: true, pairs: 2 })]) {
      let last;
      for (let speed = 0; speed < 4; speed += 0.05) {
        const values = walk(walker, { speed }).clip.tracks.flatMap((track) => [...track.values]);
        if (speed > 0.3)
          assert.ok(
            values.every((value, at) => Math.abs(value - last[at]) < 0.05),
            `at ${speed}`,
          );
        last = values;
      }
    }
  });
});

describe('direction', () => {
  it('plants every corner of the foot at any heading and turn, with the feet uncrossed', () => {
    const walkers = [buildWalker(LEGS.rollYaw), buildWalker(LEGS.pitch, { free: true, pairs: 2 })];
    fc.assert(
      fc.property(
        fc.constantFrom(...walkers),
        within(-180, 180),
        within(-90, 90),
        fc.constantFrom(0, 0.5, 2),
        (walker, heading, turn, speed) => {
          const result = walk(walker, { heading, turn, speed });
          assertPlanted(result);
          const [left, right] = result.probe.feet.map(({ trace }) => trace.map(([heel]) => heel));
          assert.ok(
            left.every((heel, at) => Math.hypot(heel[0] - right[at][0], heel[2] - right[at][2]) > 0.1),
          );
        },
      ),
      { seed: 3, numRuns: 30, endOnFailure: true },
    );
  });

  it('side-steps without one foot passing the other', () => {
    const [left, right] = walk(biped, { heading: 90, speed: 3 }).probe.feet;
    assert.ok(
      left.trace.every(
        (corners, at) => Math.min(...along(corners, 0)) > Math.max(...along(right.trace[at], 0)),
      ),
    );
  });

  it('turns the pelvis towards a diagonal while the torso keeps its aim', () => {
    const { path } = walk(buildWalker(LEGS.yawRoll, { arms: [0, -1, 0] }), { heading: 45 });
    const lead = (left, right) => path(left)[0][2] - path(right)[0][2];
    assert.ok(lead('part0_0', 'part0_1') > 0.2);
    near(lead('limb0_1', 'limb0_-1'), 0, 0.02);
  });

  it('says so when the legs cannot step sideways', () => {
    const { misses, kinds } = walk(buildWalker(LEGS.pitch), { heading: 90 });
    assert.equal(misses[0].cause, 'no-sideways-joint');
    assert.ok(!kinds.includes('frequency'));
  });
});

describe('arms', () => {
  const armed = (arms, settings) =>
    walk(buildWalker(LEGS.straight, { free: true, skewed: true, arms }), settings);

  it('lowers T- and A-posed arms and swings them against the legs', () => {
    for (const arms of [
      [1, 0, 0],
      [0.7, -0.7, 0],
      [0, -1, 0],
    ]) {
      const { path } = armed(arms);
      const [hand, otherHand] = [path('limb2_1'), path('limb2_-1')];
      assert.ok(hand.every(([x, y]) => x > 0.15 && x < 0.4 && y < 1.15));
      // The left foot lands, ahead, at phase 0.
      assert.ok(otherHand[0][2] > hand[0][2] + 0.3 && hand[60][2] > otherHand[60][2] + 0.3);
    }
  });

  it('bends the elbows in a run', () => {
    const { path } = armed([1, 0, 0], { gait: 'run' });
    const shoulder = path('limb0_1');
    assert.ok(path('limb2_1').every((wrist, at) => vec3.distance(wrist, shoulder[at]) < 0.51));
  });

  it('leaves arms that are held out in front', () => {
    assert.ok(
      armed([0, 0, 1])
        .path('limb2_1')
        .every(([, y, z]) => y > 1.3 && z > 0.5),
    );
  });
});
