import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FootState } from '../../../src/analysis/measurement.js';
import { bake, check } from '../../../src/core-node.js';
import { bipedRig } from '../../browser/server/biped.mjs';
import { exportedBiped, reexported, reopened, withJson } from '../../support/exported.js';
import { formulaWalk, pendulum, prism } from '../../support/formula-walk.js';
import { assertNear, toBytes } from '../../support/model-files.js';
import { measure, review } from '../../support/review.js';
import { checkClips, clipOf, framesOf, gistOf, SPEED } from '../../support/timelines.js';
import { animation, cube, group, key, project } from '../formats/bbmodel/project.js';

const walk = framesOf();
const backward = framesOf({ heading: 180 });

/** Two legs 12 long, with soles `depth` from heel to toe, that swing 30° each way in a second. */
function blockWalker({ depth = 4, name = 'walk', bob = 0 } = {}) {
  const leg = (side, x) => group(side, [x, 12, 0], [cube([x - 2, 0, -depth / 2], [x + 2, 12, depth / 2])]);
  const trunk = group(
    'trunk',
    [0, 12, 0],
    [cube([-4, 12, -2], [4, 24, 2]), cube([-3, 24, -5], [3, 30, 2]), leg('a', 2), leg('b', -2)],
  );
  const swing = (sign) => [1, -1, 1].map((way, at) => key('rotation', at / 2, [30 * sign * way, 0, 0]));
  // The body is lowest an eighth of a stride after the legs pass, which opens each foot's loop.
  const bobbing = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((at) =>
    key('position', at / 8, [0, bob * Math.sin((Math.PI * at) / 2), 0]),
  );
  return toBytes(
    project([trunk], { animations: [animation(name, 1, { a: swing(1), b: swing(-1), trunk: bobbing })] }),
  );
}

describe('legs of one piece', () => {
  for (const [how, changes] of Object.entries({
    plainly: {},
    'with long feet': { depth: 12 },
    'under a body that bobs': { bob: 0.5 },
  })) {
    it(`pass as a creature, on a moving belt, when they swing ${how}`, async () => {
      const [report] = (await check(blockWalker(changes))).clips;
      // In half a second the lowest corner goes back by 2 · 12 · sin 30°, and by what it gains in rolling.
      assertNear(report.speed / (24 + 2 * (changes.depth ?? 4) * (1 - Math.cos(Math.PI / 6))), 1, 0.02);
      assert.deepEqual([report.verdict, report.heading, report.beltSpeed], ['pass', 0, report.speed]);
      assert.deepEqual(gistOf(report), ['no-stance info', 'linear-keys info']);
      assertNear(
        report.legs.map(({ duty }) => duty),
        [0.5, 0.5],
        0.02,
      );
    });
  }

  it('fail as a machine', async () => {
    const [report] = (await check(blockWalker(), { profile: 'machine' })).clips;
    assert.deepEqual([report.verdict, gistOf(report)[0]], ['fail', 'no-stance error']);
  });

  it('go backward when their clip says so', async () => {
    assert.equal((await check(blockWalker({ name: 'walk_back' }))).clips[0].heading, 180);
  });

  it('are blamed for a wrong speed, and for sinking', async () => {
    const gistAt = async (speed) => gistOf((await check(blockWalker(), { speed })).clips[0])[0];
    assert.deepEqual(await Promise.all([26, 33, 60].map(gistAt)), [
      'no-stance info',
      'foot-slide warning',
      'foot-slide error',
    ]);
    assert.equal(gistOf((await check(blockWalker({ bob: 3 }))).clips[0])[0], 'ground-penetration warning');
  });
});

describe('a name', () => {
  const codesFor = async (...named) =>
    (await checkClips(named.map(([name, frames]) => clipOf(frames, { name })))).clips.flatMap(gistOf);

  it('says backward by a lone B only beside another direction', async () => {
    assert.deepEqual(await codesFor(['Walk_F', walk], ['Walk_B', backward]), []);
    assert.deepEqual(await codesFor(['Walk_A', walk], ['Walk_B', backward]), ['backward-walk warning']);
    assert.deepEqual(await codesFor(['Walk_B', backward]), ['backward-walk warning']);
  });

  it('is not blamed when it cannot be read', async () => {
    assert.deepEqual(await codesFor(['Назад', backward]), []);
    assert.deepEqual(await codesFor(['avancer', walk], ['reculer', backward]), []);
    assert.deepEqual(await codesFor(['Take 001', backward]), ['backward-walk warning']);
  });

  for (const name of ['drop_running', 'RunStop', 'walk_to_idle', 'run_pose', 'Dash']) {
    it(`keeps the one-shot "${name}" from being judged as a loop`, async () => {
      const clip = clipOf(walk.slice(0, 14), { name });
      assert.deepEqual((await checkClips([clip])).clips, []);
      const [report] = (await checkClips([clip], { clip: name })).clips;
      assert.deepEqual([report.verdict, report.findings], ['unjudged', []]);
      assert.match(report.reason, /Pick another `clip`/);
    });
  }

  it('keeps a long one-shot from being judged, though it holds whole strides', async () => {
    assert.deepEqual((await checkClips([clipOf(framesOf({ strides: 3 }), { name: 'walk_stop' })])).clips, []);
  });

  it('of a creature does not make an action of its walk', async () => {
    assert.equal((await codesFor(['animation.jumper_spider.walk', walk.slice(0, 14)]))[0], 'loop-seam error');
  });

  it('of a layer excuses still legs', async () => {
    const swaying = walk.map((_, frame) => walk[0].with(0, 0.005 * Math.sin(frame)));
    assert.deepEqual(await codesFor(['walk', swaying]), ['legs-still error']);
    assert.deepEqual(await codesFor(['walk_upper_body', swaying]), []);
  });
});

it('a knee whose pivot lies a little behind the leg at rest is not flipped by bending as knees do', () => {
  const bendLeg = (solved, { swing }) => ({ ...solved, knee: 0.2 + Math.sin(Math.PI * swing) ** 2 });
  const flips = (kneeAhead) =>
    gistOf(review(formulaWalk({ kneeAhead, bendLeg }), 'creature')).includes('knee-flip warning');
  assert.deepEqual([flips(-0.08), flips(-0.16)], [false, true]);
});

describe('a seam', () => {
  it('fails nobody for a fingertip', () => {
    const { rig, anatomy, clip } = formulaWalk();
    const tip = rig.nodes.length;
    rig.nodes.push({
      name: 'tip',
      parent: 0,
      translation: [0.5, 0.3, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
    });
    rig.order.push(tip);
    rig.bindings.push({ ...rig.bindings[0], node: tip });
    rig.meshes.push({ node: tip, binding: tip, ...prism([0, 0, 0], [0, -0.2, 0], [0.02, 0.02]) });
    rig.joints.push({ ...rig.joints[5], name: 'tip.pitch', node: tip });
    const curl = { ...clip.tracks[0], target: rig.joints.length - 1, values: clip.tracks[0].times };
    for (const profile of ['machine', 'creature']) {
      const report = review({ rig, anatomy, clip: { ...clip, tracks: [...clip.tracks, curl] } }, profile);
      assert.deepEqual([report.verdict, gistOf(report)], ['pass', ['loop-seam info']]);
      assert.match(report.findings[0].message, /"tip" jumps/);
    }
  });
});

describe('a verdict', () => {
  it('is at most a warning where it rests on guessed soles, and says so', () => {
    const bendLeg = ({ ankle }, { swing }) => ({ ankle: ankle + 0.1 * Math.sin(Math.PI * swing) ** 2 });
    const walker = { ...formulaWalk({ bendLeg }), declared: { speed: 0.8 } };
    const [sure, guessed] = [false, true].map((hasGuessedSoles) =>
      review({ ...walker, anatomy: { ...walker.anatomy, hasGuessedSoles } }),
    );
    assert.deepEqual([gistOf(sure), gistOf(guessed)], [['foot-slide error'], ['foot-slide warning']]);
    assert.match(guessed.findings[0].message, /guessed soles/);
    // No sole would explain a pendulum, a skid, or the slide of a foot that stays level.
    for (const plain of [
      formulaWalk({ bendLeg: pendulum }),
      { ...walker, declared: { speed: 2 } },
      { ...formulaWalk(), declared: { speed: 0.8 } },
    ])
      assert.equal(
        review({ ...plain, anatomy: { ...plain.anatomy, hasGuessedSoles: true } }).verdict,
        'fail',
      );
  });

  it("puts the worst leg first, with the table's figure", () => {
    const moveFoot = ([x, y, z], { leg }) => [x, y, z * (leg ? 0.5 : 0.75)];
    const { findings, legs } = review({ ...formulaWalk({ moveFoot }), declared: { speed: SPEED } });
    const slides = findings.filter(({ code }) => code === 'foot-slide');
    assert.deepEqual(
      slides.map(({ leg }) => leg),
      ['R', 'L'],
    );
    assertNear(
      slides.map(({ value }) => value),
      [legs[1].slide, legs[0].slide],
      0.0005,
    );
  });

  it('says why a file has nothing to judge', async () => {
    assert.match(
      (await checkClips([clipOf(walk.slice(0, 9), { name: 'kick' })])).reason,
      /no walk cycle\. Set `gait`/,
    );
    assert.match((await checkClips([])).reason, /no clips/);
    assert.equal((await checkClips([clipOf(walk)], { gait: 'walk' })).reason, undefined);
    const still = await checkClips([clipOf([walk[0], walk[0].with(0, 0.01), walk[0]], { name: 'walk' })]);
    assert.deepEqual([still.reason, gistOf(still.clips[0])], [undefined, ['legs-still error']]);
  });
});

describe('green', () => {
  const shareOf = (state, walker) => {
    const down = measure(walker, 'creature').legs.flatMap(({ states }) => [...states].filter(Boolean));
    return down.filter((found) => found === state).length / down.length;
  };

  it('is none of a stance that slides throughout, however unevenly', () => {
    const moveFoot = ([x, y, z], { progress }) => [x, y, z + 0.02 * Math.sin(6 * Math.PI * progress)];
    assert.ok(shareOf(FootState.planted, { ...formulaWalk({ moveFoot }), declared: { speed: 0 } }) < 0.05);
  });

  it('is all of a walker that stands, unless the belt moves', () => {
    const standing = formulaWalk({ stride: 0, clearance: 0, name: 'idle' });
    assert.equal(shareOf(FootState.planted, standing), 1);
    assert.equal(shareOf(FootState.planted, { ...standing, declared: { speed: 0, heading: 0, turn: 0 } }), 1);
    assert.equal(shareOf(FootState.sliding, { ...standing, declared: { speed: 1 } }), 1);
  });
});

describe('a baked motion, reopened', () => {
  const machine = toBytes(bipedRig({}));
  const gist = ({ rig, clips }, name = clips[0].name) => {
    const clip = clips.find((other) => other.name === name);
    return [rig.forward, clip.profile, clip.verdict, gistOf(clip).filter((found) => !found.endsWith('info'))];
  };

  for (const [how, input, settings] of [
    ['a rig.json at a wrong speed', machine, { clip: 'walk', speed: 500 }],
    ['a gait that its joints cannot do', machine, { gait: 'walk', heading: 90 }],
    ['a gait on the spot', 'builtin:fortress', { gait: 'tripod', speed: 0 }],
    ['a model that was turned round', blockWalker(), { clip: 'walk', forward: 'z', profile: 'machine' }],
  ]) {
    it(`has the verdict and facing of ${how}`, async () => {
      const { files, report } = await bake(input, settings);
      assert.deepEqual(gist(await check(reopened(files)), report.name), gist(await check(input, settings)));
    });
  }

  it('loses its carried findings once it is edited, and ignores a malformed record', async () => {
    const { files, report } = await bake(machine, { gait: 'walk', heading: 90 });
    const codesWith = async (edit) => {
      const glb = withJson(files[0].bytes, ({ animations }) =>
        edit(animations.at(-1).extras.walkerPreview.judged),
      );
      return (await check(glb, { clip: report.name })).clips[0].findings.map(({ code }) => code);
    };
    assert.ok((await codesWith(() => undefined)).includes('ik-miss'));
    assert.ok(!(await codesWith((judged) => (judged.fingerprint[0] *= 2))).includes('ik-miss'));
    const garbage = {
      findings: [7, { code: 'ik-miss' }],
      legs: [{ foot: 'gone' }],
      speed: 'fast',
      forward: {},
    };
    assert.ok(!(await codesWith((judged) => Object.assign(judged, garbage))).includes('ik-miss'));
  });
});

describe('a file with one clip for each node', async () => {
  const whole = await exportedBiped();
  const split = await reexported(whole, (document) => {
    for (const animation of document.getRoot().listAnimations()) {
      const parts = new Map();
      for (const channel of animation.getName() === 'walk' ? animation.listChannels() : []) {
        const node = channel.getTargetNode();
        if (!parts.has(node)) parts.set(node, document.createAnimation(`${node.getName()} walk`));
        animation.removeChannel(channel).removeSampler(channel.getSampler());
        parts.get(node).addChannel(channel).addSampler(channel.getSampler());
      }
      animation.dispose();
    }
  });

  it('is judged as the one walk that they make, and bakes it as a clip', async () => {
    const [wanted] = (await check(whole)).clips;
    for (const input of [split, reopened((await bake(split)).files)]) {
      const [found] = (await check(input)).clips.filter(({ name }) => name === 'combined');
      assert.deepEqual([found.speed, found.verdict], [wanted.speed, wanted.verdict]);
    }
    assert.equal((await check(split)).clips.length, 1);
    assert.equal((await check(reopened((await bake(split)).files))).clips.length, 1);
  });
});
