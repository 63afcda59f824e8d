import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { CODE_NAMES } from '../../../src/analysis/codes.js';
import { BROKEN_WALKS } from '../../support/broken-walks.js';
import { formulaWalk, pendulum, withTracks } from '../../support/formula-walk.js';
import { codesOf, phaseDistance, review } from '../../support/review.js';

const PROFILES = ['machine', 'creature'];

/** The public severities, machine then creature, written out apart from their declaration. */
const SEVERITIES = {
  'no-stance': ['error', 'warning'],
  'foot-slide': ['error', 'warning'],
  'backward-walk': ['error', 'warning'],
  'ground-penetration': ['error', 'warning'],
  'swing-scuff': ['warning', 'warning'],
  limp: ['warning', 'info'],
  'foot-float': ['warning', 'warning'],
  'root-drift': ['error', 'info'],
  'loop-seam': ['error', 'error'],
  unsupported: ['error', undefined],
  'foot-tilt': ['warning', undefined],
  'knee-flip': ['error', 'warning'],
  'shared-pivot': ['warning', 'warning'],
  'straight-rest-leg': ['warning', undefined],
  'joint-limit': ['warning', 'warning'],
  'linear-keys': ['warning', 'info'],
  'ik-miss': ['error', 'warning'],
  'gait-adjusted': ['info', 'info'],
  spike: ['warning', 'warning'],
  'legs-still': ['error', 'error'],
  rescaled: ['error', 'error'],
  'body-penetration': ['error', 'warning'],
};

function assertPasses(walker, profile) {
  const report = review(walker, profile);
  assert.deepEqual([report.findings, report.unjudged, report.verdict], [[], [], 'pass']);
  return report;
}

describe('a sound walk', () => {
  for (const legs of [2, 4, 6, 8]) {
    it(`passes on ${legs} legs, at scales a thousand times apart`, () => {
      for (const scale of [0.05, 50]) {
        const walker = formulaWalk({ legs, scale });
        assert.equal(walker.anatomy.legs.length, legs);
        for (const profile of PROFILES) {
          assert.ok(Math.abs(assertPasses(walker, profile).speed / walker.speed - 1) < 0.01);
        }
      }
    });
  }

  for (const [how, changes] of Object.entries({
    'with a thump on the seam': { thump: true },
    'with every foot thumping on the seam': { thump: true, touchDowns: [0, 0], name: 'hop' },
    'with a dozen keys': { keysPerStride: 12, duty: 7 / 12 },
    'over three strides': { strides: 3 },
    'as a four-beat walk': { legs: 4, touchDowns: [0.25, 0.75, 0, 0.5] },
    'as a named run, with flights': { duty: 0.35, name: 'Run' },
    'as an unnamed trot': { legs: 4, duty: 0.4, name: 'take 1' },
    'as a canter, which is no limp': { legs: 4, duty: 0.38, touchDowns: [0.55, 0.3, 0.3, 0], name: 'canter' },
    sideways: { heading: 90, stride: 0.4 },
    'in a turn': { turn: 25 },
    'backward, when its name says so': { heading: 180, name: 'WalkBackwards' },
  })) {
    it(`passes ${how}`, () => assertPasses(formulaWalk(changes), 'machine'));
  }

  it('passes backward, or on the spot, when that is declared', () => {
    assertPasses({ ...formulaWalk({ heading: 180 }), declared: { heading: 180 } }, 'machine');
    assertPasses({ ...formulaWalk({ stride: 0 }), declared: { speed: 0 } }, 'machine');
  });
});

describe('a walk broken in one way', () => {
  it('is tried for every code', () => {
    assert.deepEqual(new Set(BROKEN_WALKS.map(([code]) => code)), new Set(CODE_NAMES));
    assert.deepEqual(new Set(Object.keys(SEVERITIES)), new Set(CODE_NAMES));
  });

  for (const [code, how, build, expected = {}] of BROKEN_WALKS) {
    it(`gets ${code} when ${how}`, () => {
      const walker = build();
      const findings = PROFILES.map((profile) =>
        review(walker, profile).findings.find(
          (found) => found.code === code && found.leg === (expected.leg ?? found.leg),
        ),
      );
      const severities = findings.map((finding) => finding?.severity);
      assert.deepEqual(severities, expected.severities ?? SEVERITIES[code]);
      const [{ value, phase, hint, message }] = findings;
      if (expected.value) assert.ok(Math.abs(value / expected.value - 1) < 0.1, `value ${value}`);
      if (expected.phase) assert.ok(phaseDistance(phase, expected.phase) < 0.03, `phase ${phase}`);
      assert.match(hint, expected.hint ?? /\w/);
      assert.doesNotMatch(message + hint, /NaN|undefined|Infinity/);
      assert.ok(!codesOf(review(walker, 'machine', [code])).includes(code));
    });
  }

  it('has no stance as a machine when its feet go round an ellipse', () => {
    const moveFoot = (_, { progress }) => {
      const angle = 2 * Math.PI * progress;
      return [0, 0.07 * (1 - Math.sin(angle)), 0.25 * Math.cos(angle)];
    };
    assert.ok(codesOf(review(formulaWalk({ moveFoot }), 'machine')).includes('no-stance'));
  });

  it('is told to negate its x rotations only when that cures it', () => {
    const negated = withTracks(formulaWalk(), ({ values }, { name }) => ({
      values: name.endsWith('pitch') ? values.map((value) => -value) : values,
    }));
    const { findings } = review(negated);
    assert.match(findings[0].hint, /^Negate the x rotations/);
    assert.doesNotMatch(review(formulaWalk({ heading: 180 })).findings[0].hint, /negate/i);
  });

  it('gets one finding for a fault that forty legs share', () => {
    const walker = formulaWalk({ legs: 40, keysPerStride: 30, moveBody: () => ({ y: -0.08 }) });
    const { findings } = review(walker);
    assert.deepEqual(
      findings.map(({ code, legs }) => [code, legs.length]),
      [['ground-penetration', 40]],
    );
  });

  it('is not failed for the echoes of a foot that floats', () => {
    const report = review(formulaWalk({ moveFoot: ([x, y, z], { leg }) => [x, y + 0.1 * leg, z] }));
    assert.deepEqual(
      [report.verdict, codesOf(report), report.unjudged],
      ['warn', ['foot-float'], ['unsupported']],
    );
  });

  it('passes once its only fault is ignored', () => {
    const walker = formulaWalk({ heading: 180 });
    assert.equal(review(walker).verdict, 'fail');
    assert.equal(review(walker, 'creature').verdict, 'warn');
    assert.equal(review(walker, 'machine', ['backward-walk']).verdict, 'pass');
  });
});

describe('what cannot be judged', () => {
  const sound = formulaWalk();
  for (const [what, walker] of Object.entries({
    'an idle': formulaWalk({ stride: 0, clearance: 0, name: 'idle' }),
    'a clip of no length': { ...sound, clip: { ...sound.clip, duration: 0 } },
    'a rig with no legs': { ...sound, anatomy: { ...sound.anatomy, legs: [] } },
  })) {
    it(`neither passes nor blames ${what}`, () => {
      const { verdict, findings, unjudged } = review(walker);
      assert.deepEqual([verdict, findings], ['unjudged', []]);
      assert.ok(unjudged.includes('foot-slide') && unjudged.includes('no-stance'));
    });
  }

  it('does not pass the slide of a pendulum whose lack of stance is accepted', () => {
    const { verdict, unjudged } = review(formulaWalk({ bendLeg: pendulum }), 'creature', ['no-stance']);
    assert.equal(verdict, 'unjudged');
    assert.ok(unjudged.includes('foot-slide'));
  });
});
