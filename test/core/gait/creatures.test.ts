import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { vec3 } from 'gl-matrix';
import { buildFigure, clipless } from '../../support/figures.js';
import { rangeOf, walkFigure } from '../../support/gait-figure.js';
import {
  beast,
  block,
  blockMan,
  blockPig,
  both,
  box,
  head,
  human,
  humanLeg,
} from '../../support/menagerie.js';

const heightsOf = (path) => path.map(([, y]) => y);
const strideOf = ({ report, character }) => report.stride / character.legLength;

describe('an animal', () => {
  const rig = buildFigure(beast());

  it('strides out, at a walk and at a gallop', async () => {
    for (const [gait, least] of [
      ['walk', 1.1],
      ['gallop', 2.2],
    ]) {
      const walk = await walkFigure(rig, { gait, baseClip: 'none' });
      assert.deepEqual(walk.faults, []);
      assert.ok(strideOf(walk) > least, `${gait}: ${strideOf(walk)}`);
    }
  });

  it('walks with its shoulders, spine, neck and tail', async () => {
    const { line } = await walkFigure(rig, { baseClip: 'none' });
    const swing = (from, to, axis) => rangeOf(line(from, to).map((each) => each[axis] / vec3.length(each)));
    assert.ok(
      rangeOf(line('chest', 'scapula.L').map(([, , z]) => z)) > 0.1 || swing('scapula.L', 'arm.L', 2) > 0.3,
      'shoulder',
    );
    const bends = line('hips', 'spine').map(([x], at) => x - line('spine', 'chest')[at][0]);
    assert.ok(rangeOf(bends) > 0.02, 'spine');
    assert.ok(swing('neck', 'head', 1) > 0.04, 'neck');
    assert.ok(swing('tail2', 'tail3', 0) > 0.05, 'tail');
  });
});

describe('legs of one piece', () => {
  it('carry a body that vaults over them and rocks, with the hips in place', async () => {
    const { faults, line, path, report } = await walkFigure(buildFigure(blockMan(), 'rigid'));
    assert.deepEqual(faults, []);
    assert.ok(report.legs.every(({ slide }) => slide < 0.01));
    const heights = heightsOf(path('body'));
    assert.ok(heights[30] - Math.min(...heights.slice(0, 12)) > 0.3, 'highest over the planted leg');
    const lean = line('arm.R', 'arm.L').map(([, y]) => y / 10);
    assert.ok(lean[30] < -0.04 && lean[80] > 0.04, 'the swinging side rises');
    const gaps = line('leg.L', 'body').map((gap) => vec3.length(gap));
    assert.ok(rangeOf(gaps) < 0.06 * 12, `${rangeOf(gaps)}`);
  });

  it('move the whole body when its parts are filed side by side', async () => {
    const parts = blockMan()
      .slice(1)
      .map((part) => ({ ...part, parent: undefined }));
    const { faults, line, path } = await walkFigure(clipless(buildFigure(parts, 'rigid')));
    assert.deepEqual(faults, []);
    assert.ok(rangeOf(heightsOf(path('body'))) > 0.3);
    assert.ok(rangeOf(line('body', 'arm.L').map((gap) => vec3.length(gap))) < 0.001);
  });

  it('pass on four legs, turning on the spot too', async () => {
    const pig = buildFigure(blockPig(), 'grouped');
    for (const settings of [{}, { gait: 'run' }, { speed: 0, turn: 60 }])
      assert.deepEqual((await walkFigure(pig, settings)).faults, []);
  });

  it('swing from their tops when their pivots were left on the ground', async () => {
    const parts = blockMan().map((part) =>
      /^leg/.test(part.name) ? { ...part, at: [part.at[0], 0, 0] } : part,
    );
    const top = { name: 'top', parent: 'leg.L', at: [2, 12, 0] };
    const walk = await walkFigure(buildFigure([...parts, top], 'rigid'));
    assert.deepEqual(walk.faults, []);
    assert.ok(rangeOf(walk.path('top').map(([, , z]) => z)) < 1);
    assert.ok(walk.report.stride > 12);
  });

  it('pass when they are flat plates', async () => {
    const plate = (name, z, phase) => ({
      ...block(name, 'body', [3, 2, z]),
      points: [
        [3, 2, z - 2],
        [3, 2, z + 2],
        [7, 0, z - 3],
        [7, 0.03, z + 3],
      ],
      swing: [0.3, phase, 0, [0, 1, 0]],
    });
    const parts = [
      block('body', undefined, [0, 3, 0], box([0, 3, 0], [6, 3, 18])),
      head('body', [0, 2, 11], 4),
      ...both([plate('fore', 6, 0), plate('hind', -6, 0.5)]),
    ];
    const { faults, report } = await walkFigure(buildFigure(parts, 'rigid'));
    assert.deepEqual(faults, []);
    assert.ok(report.legs.every(({ slide }) => slide < 0.01));
  });
});

describe('a foot', () => {
  it('whose heel belongs to the shin does not slide', async () => {
    const [thigh, shin] = humanLeg();
    const leg = [
      thigh,
      { ...shin, boxes: [box([0.1, 0.05, 0], [0.1, 0.1, 0.14])] },
      block('foot', 'shin', [0.1, 0.08, 0.07], box([0.1, 0.04, 0.14], [0.1, 0.08, 0.14])),
    ];
    const { report } = await walkFigure(buildFigure(human({ leg }), 'rigid'));
    assert.ok(
      report.legs.every(({ slide }) => slide < 0.01),
      JSON.stringify(report.legs),
    );
  });
});
