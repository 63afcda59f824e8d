import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { compareFindings } from '../../../src/cli/gate/compare-findings.js';
import { addressOf, locate } from '../../../src/cli/gate/locate.js';

const finding = (code, value, limit, more) => ({
  code,
  severity: 'warning',
  leg: 'L',
  value,
  limit,
  ...more,
});
const slide = (value, more) => finding('foot-slide', value, 0.11, more);
const clip = (findings, more) => ({ findings, unjudged: [], legs: [], profile: 'creature', ...more });
const slidingBy = (value) => ({ legs: [{ name: 'L', slide: value }] });
const error = { severity: 'error' };

describe('a finding against a baseline', () => {
  // prettier-ignore
  for (const [what, before, now, changes] of [
    ['grows a little', clip([slide(0.15)]), clip([slide(0.17)]), ['unchanged']],
    ['grows by a third', clip([slide(0.15)]), clip([slide(0.2)]), ['worse']],
    ['shrinks', clip([slide(0.3)]), clip([slide(0.12)]), ['unchanged']],
    ['falls further below its limit', clip([finding('swing-scuff', -0.01, 0.004)]), clip([finding('swing-scuff', -0.04, 0.004)]), ['worse']],
    ['doubles, but is still next to nothing', clip([finding('swing-scuff', -0.002, 0.004)]), clip([finding('swing-scuff', -0.004, 0.004)]), ['unchanged']],
    ['becomes an error', clip([slide(0.23)]), clip([slide(0.26, error)]), ['worse']],
    ['becomes an error by a hair', clip([slide(0.249)]), clip([slide(0.251, error)]), ['borderline']],
    ['was at the limit already', clip([], slidingBy(0.108)), clip([slide(0.112)]), ['borderline']],
    ['was far within the limit', clip([], slidingBy(0.02)), clip([slide(0.112)]), ['new']],
    ['is over its limit by a hair', clip([]), clip([finding('spike', 15.1, 15)]), ['borderline']],
    ['is plainly over its limit', clip([]), clip([finding('spike', 16, 15)]), ['new']],
    ['has its value capped at the limit', clip([]), clip([finding('no-stance', 0.11, 0.11)]), ['new']],
    ['moves to the other foot', clip([slide(0.2)]), clip([slide(0.2, { leg: 'R' })]), ['new', 'gone']],
    ['names the other leg of the same limp', clip([finding('limp', 0.3, 0.2)]), clip([finding('limp', 0.3, 0.2, { leg: 'R' })]), ['unchanged']],
    ['has another of its legs as the worst', clip([slide(0.2, { legs: ['L', 'R', 'M'] })]), clip([slide(0.2, { leg: 'R', legs: ['L', 'R', 'M'] })]), ['unchanged']],
    ['is listed leg by leg once one is cured', clip([slide(0.2, { legs: ['L', 'R', 'M'] })]), clip([slide(0.2), slide(0.2, { leg: 'R' })]), ['unchanged', 'unchanged']],
    ['spreads to every leg', clip([slide(0.2)]), clip([slide(0.2, { legs: ['L', 'R', 'M', 'N'] })]), ['worse']],
    ['comes twice', clip([finding('spike', 30, 15)]), clip([finding('spike', 30, 15), finding('spike', 20, 15)]), ['unchanged', 'new']],
    ['is another measure of its code', clip([finding('loop-seam', 3, 2)]), clip([finding('loop-seam', 0.09, 0.02)]), ['new', 'gone']],
    ['can no longer be looked for', clip([slide(0.2)]), clip([], { unjudged: ['foot-slide'] }), []],
  ]) {
    it(what, () => assert.deepEqual(compareFindings(before, now).map(({ change }) => change), changes));
  }
});

describe('the models of a baseline', () => {
  // prettier-ignore
  for (const [what, recorded, present, partners] of [
    ['in another checkout', ['/ci/1/a/rig.json', '/ci/1/b/rig.json'], ['/me/b/rig.json', '/me/c/rig.json'], [undefined, '/me/b/rig.json']],
    ['of which one has the name of a folder', ['rig.json', 'a/rig.json'], ['/me/a/rig.json', '/me/rig.json'], ['/me/rig.json', '/me/a/rig.json']],
    ['beside one of the same name', ['giraffe/scene.gltf'], ['/me/man/scene.gltf', '/me/giraffe/scene.gltf'], ['/me/giraffe/scene.gltf']],
    ['given in several ways', ['./a.glb', '../b.glb', '/x/c.glb', 'builtin:hound'], ['/me/in/a.glb', '/me/b.glb', '/y/c.glb', 'builtin:hound'], ['/me/in/a.glb', '/me/b.glb', '/y/c.glb', 'builtin:hound']],
    ['with an accent stored apart', ['e\u0301.glb'], ['/me/\u00e9.glb'], ['/me/\u00e9.glb']],
  ]) {
    it(`are found ${what}`, () => {
      const addresses = locate(recorded, present);
      const partnerOf = (source) => present.find((model) => addressOf(model) === addresses.get(source));
      assert.deepEqual(recorded.map(partnerOf), partners);
    });
  }
});
