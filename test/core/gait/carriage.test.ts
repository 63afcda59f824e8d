import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { quat, vec3 } from 'gl-matrix';
import { constantTrack } from '../../../src/clip/keys.js';
import { loadWalker } from '../../../src/walkers/index.js';
import { buildFigure, clipless } from '../../support/figures.js';
import { rangeOf, walkFigure } from '../../support/gait-figure.js';
import { pathOf } from '../../support/gait-rigs.js';
import { beast, blockMan, human } from '../../support/menagerie.js';

const nodeOf = (rig, name) => rig.nodes.findIndex((node) => node.name === name);
const turned = (rig, name, euler) =>
  constantTrack('rotation', nodeOf(rig, name), [...quat.fromEuler([], ...euler)]);
const clipOf = (name, tracks) => ({ name, duration: 1, looping: true, autoPlay: false, tracks });
/** The rig with tracks of its walk added or replaced. */
function posed(rig, tracks, name = 'walk') {
  const kept = rig.clips[0].tracks.filter(({ target }) => !tracks.some((track) => track.target === target));
  return { ...rig, clips: [clipOf(name, [...kept, ...tracks])] };
}
const along = (lines, axis) => lines.map((line) => line[axis]);

describe('the carriage of a generated gait', () => {
  const plain = buildFigure(human());
  const reaching = [turned(plain, 'arm.L', [0, -90, 0]), turned(plain, 'arm.R', [0, 90, 0])];
  const isReaching = ({ line }) =>
    line('arm.L', 'hand.L').every(([, y, z]) => z > 0.45 && Math.abs(y) < 0.15);

  it("is that of the rig's walk, at a walk and at a run", async () => {
    for (const gait of ['walk', 'run']) {
      const walk = await walkFigure(posed(plain, reaching), { gait });
      assert.deepEqual(walk.faults, []);
      assert.ok(isReaching(walk), gait);
    }
    assert.ok(!isReaching(await walkFigure(posed(plain, reaching), { baseClip: 'none' })));
  });

  it('is that of its idle when it has no walk, or of the clip that is named', async () => {
    assert.ok(isReaching(await walkFigure({ ...plain, clips: [clipOf('Idle', reaching)] })));
    const both = { ...plain, clips: [...plain.clips, clipOf('aim', reaching)] };
    assert.ok(!isReaching(await walkFigure(both)));
    assert.ok(isReaching(await walkFigure(both, { baseClip: 'aim' })));
    await assert.rejects(walkFigure(both, { baseClip: 'absent' }), { code: 'unknown-clip' });
  });

  it('is not that of a seated idle', async () => {
    const seated = constantTrack('translation', nodeOf(plain, 'hips'), [0, 0.4, 0]);
    const clips = [clipOf('stand', []), clipOf('idle', [seated, ...reaching])];
    assert.ok(!isReaching(await walkFigure({ ...plain, clips })));
  });

  it('swings the arms as the author does, in step with the new feet, and less in a shorter stride', async () => {
    const rig = buildFigure(blockMan([{ name: 'fist', parent: 'arm.L', at: [6, 12, 0] }]), 'rigid');
    const reachOf = async (settings) => along((await walkFigure(rig, settings)).line('arm.L', 'fist'), 2);
    const full = await reachOf({});
    const own = along(pathOf(rig, rig.clips[0], 'fist'), 2);
    assert.ok(Math.abs(rangeOf(full) / rangeOf(own) - 1) < 0.05, `${rangeOf(full)}`);
    assert.ok(full[5] < -5 && full[55] > 5, 'against the leg on its side');
    assert.ok(rangeOf(await reachOf({ speed: 4 })) < 0.6 * rangeOf(full));
  });

  it('keeps the chest upright when the author tips the hips and straightens the spine', async () => {
    const rig = posed(plain, [turned(plain, 'hips', [0, 30, 0]), turned(plain, 'spine', [0, -30, 0])]);
    const { line } = await walkFigure(rig, { forward: '+z' });
    assert.ok(line('clavicle.R', 'clavicle.L').every(([x, , z]) => Math.abs(z / x) < 0.02));
  });

  it('keeps a tail up', async () => {
    const rig = buildFigure(beast());
    const { line } = await walkFigure(posed(rig, [turned(rig, 'tail', [130, 0, 0])]));
    assert.ok(line('tail', 'tail3').every(([, y]) => y > 0.3));
  });

  it('leaves a joint that the user holds to the user', async () => {
    const { rig } = await loadWalker('hound');
    const target = rig.joints.findIndex(({ node }) => /head|neck/.test(rig.nodes[node].name));
    const { name, max, rest } = rig.joints[target];
    const idling = { ...rig, clips: [clipOf('idle', [constantTrack('joint', target, [(max + rest) / 2])])] };
    const meanOf = async (settings) => {
      const { values } = (await walkFigure(idling, settings)).clip.tracks.find(
        (track) => track.target === target,
      );
      return values.reduce((sum, value) => sum + value, 0) / values.length;
    };
    assert.ok(Math.abs((await meanOf({})) - (max + rest) / 2) < 0.02);
    assert.ok(Math.abs((await meanOf({ joints: { [name]: 0 } })) - rest) < 0.02);
  });
});

describe('the floor', () => {
  it('is clear of wings that are too long to hang', async () => {
    for (const span of [1.9, 3.5]) {
      const { faults, path } = await walkFigure(clipless(buildFigure(human({ hand: [span, 1.45, 0] }))));
      assert.deepEqual(faults, []);
      assert.ok(path('hand.L').every(([, y]) => y > 0.1));
    }
  });

  it("is clear of a tail that the author's walk drags through it", async () => {
    const rig = buildFigure(
      beast().map((part) => (part.name === 'tail3' ? { ...part, to: [0, 0.3, -2.5] } : part)),
    );
    const { faults, line } = await walkFigure(posed(rig, [turned(rig, 'tail', [-25, 0, 0])]));
    assert.deepEqual(faults, []);
    assert.ok(line('tail', 'tail2').every((each) => vec3.length(each) > 0.2));
  });
});
