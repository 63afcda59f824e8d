import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { mat4, quat } from 'gl-matrix';
import { withoutJoints } from '../../../src/clip/node-tracks.js';
import { GLTF_CONVENTIONS } from '../../../src/formats/gltf/read.js';
import { buildFigure, hungFromRoot, placed } from '../../support/figures.js';
import { formulaWalk } from '../../support/formula-walk.js';
import { block, blockMan, both, box, crawler, human } from '../../support/menagerie.js';
import { bendIn, mend, originIn, roughnessOf, traced } from '../../support/mended.js';
import { assertNear } from '../../support/model-files.js';
import { SPEED } from '../../support/timelines.js';

const skates = ([x, y, z], { leg }) => [x, y, leg ? 0.7 * z : z];
const nodeIn = (rig, name) => rig.nodes.findIndex((node) => node.name === name);
const range = (values) => Math.max(...values) - Math.min(...values);

/** A formula walker with free nodes in place of its hinges. */
function onBallJoints({ rig, clip }) {
  const clips = [{ ...clip, tracks: withoutJoints(rig, clip) }];
  return { rig: { ...rig, format: 'glb', conventions: GLTF_CONVENTIONS, joints: [], clips } };
}

/** The rig with its legs moved along the ground, as far as they would have swung. */
function shuffling(rig) {
  const tracks = rig.clips[0].tracks.map((track) => {
    const {
      name,
      translation: [x, y, z],
    } = rig.nodes[track.target];
    const values = Float32Array.from(
      [...track.times.keys()].flatMap((key) => [x, y, z - 20 * track.values[4 * key]]),
    );
    return /leg/.test(name) ? { ...track, kind: 'translation', values } : track;
  });
  return { ...rig, clips: [{ ...rig.clips[0], tracks }] };
}

describe('it is still their walk', () => {
  const roll = ({ ankle }, { progress }) => ({ ankle: ankle + 0.3 * Math.sin(2 * Math.PI * progress) ** 3 });
  const walker = onBallJoints(formulaWalk({ moveFoot: skates, bendLeg: roll }));
  const { rig, original, clip, before, after, slide } = mend(walker);
  const versions = (read) => [original, clip].map((version) => traced(rig, version, read));

  it('in its timing', () => {
    assert.ok(before.legs[1].slide > 0.08 && slide < 0.005);
    assert.equal(after.duration, before.duration);
    for (const leg of [0, 1]) assertNear(after.legs[leg].contacts[0], before.legs[leg].contacts[0], 0.05);
  });

  it('in the roll of heel and toe', () => {
    const [old, now] = versions((pose) => mat4.getRotation([], pose.world[nodeIn(rig, 'foot1')]));
    assert.ok(Math.max(...old.map((rotation) => quat.getAngle(rotation, old[0]) || 0)) > 0.25);
    for (const [step, rotation] of old.entries()) assert.ok(Math.abs(quat.dot(rotation, now[step])) > 0.9999);
  });

  it('in the hips, which have no need to give way', () => {
    const ofBody = ({ tracks }) => tracks.filter(({ target }) => target === 0);
    assert.ok(ofBody(clip).every((track, index) => track === ofBody(original)[index]));
  });

  it('by as much as it reports', () => {
    const [old, now] = versions((pose) => rig.order.map((node) => originIn(pose, node)));
    const moves = old.flatMap((points, step) =>
      points.map((point, node) => Math.hypot(...point.map((value, axis) => value - now[step][node][axis]))),
    );
    const mean = moves.reduce((sum, move) => sum + move) / moves.length;
    assertNear([after.fix.moved.mean / mean, after.fix.moved.most / Math.max(...moves)], [1, 1], 0.08);
  });

  it('in a leg that was sound', () => {
    const moveFoot = ([x, y, z], { leg, progress }) => [
      x,
      y,
      z + (leg ? 0.06 * Math.sin(10.2 * progress) ** 2 : 0),
    ];
    const one = mend({ ...formulaWalk({ moveFoot }), declared: { speed: SPEED } });
    const changed = one.clip.tracks.filter((track) => !one.original.tracks.includes(track));
    assert.deepEqual(
      [...new Set(changed.map(({ target }) => one.rig.joints[target].name.match(/\d/)[0]))],
      ['1'],
    );
  });
});

describe('the hips', () => {
  it('go down for a longer stride only as far as the legs need, and not in mid-stance', () => {
    const { rig, original, clip, slide } = mend({ ...formulaWalk(), declared: { speed: 2.2 * SPEED } });
    const [old, now] = [original, clip].map((version) =>
      traced(rig, version, (pose) => originIn(pose, 0)[1]),
    );
    const drops = old.map((height, step) => height - now[step]);
    const spans = traced(rig, clip, (pose) => {
      const [hip, ankle] = ['thigh0', 'foot0'].map((name) => originIn(pose, nodeIn(rig, name)));
      return Math.hypot(...hip.map((value, axis) => value - ankle[axis])) / (2 * Math.hypot(0.45, 0.26));
    });
    assert.ok(slide < 0.01 && Math.max(...drops) > 0.005, `${slide} ${Math.max(...drops)}`);
    assertNear([Math.min(...drops), Math.max(...spans)], [0, 0.985], 0.01);
    assert.ok(roughnessOf(drops) < 0.004);
  });

  it('take the whole walker down when it floats, with its knees as they were', () => {
    const { rig, original, clip, after } = mend({
      ...onBallJoints(formulaWalk({ moveBody: () => ({ y: 0.2 }) })),
      anatomy: formulaWalk().anatomy,
    });
    const changed = clip.tracks.filter((track) => !original.tracks.includes(track));
    assert.deepEqual(after.fix.mended, ['foot-float']);
    assert.deepEqual(
      changed.map(({ kind, target }) => [kind, rig.nodes[target].name]),
      [['translation', 'body']],
    );
  });
});

describe('a knee', () => {
  it('that locks past straight bends one way only, with no pop', () => {
    // Its stance is a stilt's, which sinks and slides.
    const bendLeg = (_, { progress, swing }) => {
      const [hip, knee] = [
        -0.35 * Math.cos(2 * Math.PI * progress),
        1.1 * Math.sin(Math.PI * swing) ** 2 - 0.12,
      ];
      return { hip: hip - knee / 2, knee, ankle: -hip - knee / 2 };
    };
    const { rig, original, clip, slide } = mend(
      onBallJoints(formulaWalk({ kneeAhead: 0.01, duty: 0.5, bendLeg })),
    );
    const nodes = ['thigh0', 'shin0', 'foot0'].map((name) => nodeIn(rig, name));
    const [old, now] = [original, clip].map((version) =>
      traced(rig, version, (pose) => bendIn(pose, nodes), 60),
    );
    assert.ok(
      Math.min(...old) < -3 && Math.min(...now) >= 0 && slide < 0.015,
      `${Math.min(...now)} ${slide}`,
    );
    const fastest = (bends) => Math.max(...bends.slice(1).map((bend, step) => Math.abs(bend - bends[step])));
    assert.ok(fastest(now) < 1.5 * fastest(old), `${fastest(now)} against ${fastest(old)}`);
  });

  it('on a hinge stays within its limits', () => {
    const { rig, ...walker } = formulaWalk({ moveFoot: skates });
    const keyed = (index) => walker.clip.tracks[index].values;
    const joints = rig.joints.map((joint, index) =>
      /shin/.test(joint.name)
        ? { ...joint, min: Math.min(...keyed(index)) - 0.2, max: Math.max(...keyed(index)) }
        : joint,
    );
    const { clip, slide } = mend({ ...walker, rig: { ...rig, joints } });
    assert.ok(slide < 0.015);
    for (const { target, values } of clip.tracks)
      assert.ok(
        values.every((value) => value >= joints[target].min - 1e-9 && value <= joints[target].max + 1e-9),
      );
  });

  it('that cannot follow a rolling body is helped by less roll', () => {
    const { rig, ...walker } = formulaWalk({
      moveBody: (phase) => ({ x: 0.05 * Math.sin(2 * Math.PI * phase) }),
    });
    const joints = rig.joints.map((joint) =>
      /roll|\d\.yaw/.test(joint.name) ? { ...joint, min: 0, max: 0 } : joint,
    );
    const { clip, before, slide } = mend({ ...walker, rig: { ...rig, joints } });
    const sway = range(clip.tracks[0].values);
    assert.ok(before.legs[0].slide > 0.06 && slide < 0.015 && sway > 0.004, `${slide} ${sway}`);
  });
});

describe('every kind of rig', () => {
  const trousers = both([
    { ...block('trousers', 'root', [2, 12, 0], box([2, 7, 0], [4.5, 10, 4.5])), swing: [0.6, 0] },
  ]);
  const lowPivots = blockMan().map((part) =>
    /leg/.test(part.name) ? { ...part, at: [part.at[0], 0, 0] } : part,
  );
  const man = buildFigure(human());

  for (const [title, rig] of Object.entries({
    'a skinned person': man,
    'one that is turned, scaled and mirrored': placed(man, { turn: 90, scale: -0.01, tilt: 180 }),
    'four legs of rigid parts': onBallJoints(formulaWalk({ legs: 4, moveFoot: skates })).rig,
    'eight sprawled legs': buildFigure(crawler(4)),
    'legs of one piece': buildFigure(blockMan(), 'rigid'),
    'the same when they fly as high as a sprint': buildFigure(
      blockMan().map((part) => (/leg/.test(part.name) ? { ...part, swing: [1.1, part.swing[1]] } : part)),
      'rigid',
    ),
    'blocks that are pushed to and fro, with their pivots on the floor': shuffling(
      buildFigure(lowPivots, 'rigid'),
    ),
    'feet that hang off the root': hungFromRoot(man, /^foot/),
  })) {
    it(`is planted: ${title}`, () => {
      const { before, after, slide } = mend({ rig });
      assert.ok(before.fixable.includes('foot-slide') || before.fixable.includes('no-stance'));
      assert.ok(slide < 0.015, `It slides by ${slide}.`);
      assert.equal(after.fixable, undefined);
      assert.ok(
        !after.findings.some(({ hint }) => /could not be mended/.test(hint)),
        JSON.stringify(after.findings),
      );
    });
  }

  it('takes along a layer that is keyed as its leg is', () => {
    const { rig, clip } = mend({ rig: buildFigure(blockMan(trousers), 'rigid') });
    const [leg, layer] = ['leg.L', 'trousers.L'].map((name) =>
      traced(rig, clip, (pose) => [...pose.world[nodeIn(rig, name)]], 12),
    );
    assertNear(leg.flat(), layer.flat(), 1e-4);
    assert.ok(range(leg.map((matrix) => matrix[13])) > 0.1);
  });
});
