import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { quat } from 'gl-matrix';
import { createCharacter } from '../../../src/character/character.js';
import { constantTrack } from '../../../src/clip/keys.js';
import { bake, check } from '../../../src/core-node.js';
import { generateGait } from '../../../src/gait/generate.js';
import { chooseMotion } from '../../../src/pipeline/motion.js';
import { reviewMotion } from '../../../src/pipeline/review.js';
import { Simulation } from '../../../src/reactive/simulation.js';
import { Pose } from '../../../src/rig/pose.js';
import { stageModelOf } from '../../../src/session/staging.js';
import { assertValid, jsonOf } from '../../support/baked-glb.js';
import { exportedBiped } from '../../support/exported.js';
import { buildFigure, frozen, placed } from '../../support/figures.js';
import { block, blockMan, both, box, human } from '../../support/menagerie.js';
import { assertNear, readFiles } from '../../support/model-files.js';
import { buildTerrain } from '../../support/reactive-scenes.js';

const nodeIn = (rig, name) => rig.nodes.findIndex((node) => node.name === name);
const withExtras = (...extras) => buildFigure(human({ extras }));
const prop = (name, parent, middle, size) => ({
  ...block(name, parent, middle, box(middle, size)),
  isProp: true,
});
const withTracks = (rig, ...tracks) => ({
  ...rig,
  clips: rig.clips.map((clip) => ({ ...clip, tracks: [...clip.tracks, ...tracks] })),
});
const withRest = (rig, pattern, change) => ({
  ...rig,
  nodes: rig.nodes.map((node) => (pattern.test(node.name) ? { ...node, ...change } : node)),
});
const shownIn = ({ rig, nodePoints }) =>
  rig.nodes.filter((_, node) => nodePoints[node].length > 0).map(({ name }) => name);
const walkOf = (character) => generateGait(character, { gait: 'walk', profile: 'creature' }).clip;

/** The parts again under a root of their own, `aside` along x. */
function again(parts, top, aside) {
  const move = (point) => point && [point[0] + aside, point[1], point[2]];
  const rename = (name) => (name === 'root' ? top : name && `${top} ${name}`);
  return parts.map((part) => ({
    ...part,
    name: rename(part.name),
    parent: rename(part.parent),
    at: move(part.at),
    to: move(part.to),
    boxes: part.boxes?.map((corners) => corners.map(move)),
  }));
}
const still = (parts) => parts.map((part) => ({ ...part, swing: undefined }));

describe('what is not the walker', () => {
  const CONTROL = shownIn(createCharacter(withExtras()));
  const skis = withExtras(
    ...both([block('ski', 'foot.*', [0.1, 0, 0], box([0.1, -0.06, 0], [0.05, 0.12, 0.8]))]),
  );
  const hidden = withTracks(
    skis,
    ...['ski.L', 'ski.R'].map((name) => constantTrack('scale', nodeIn(skis, name), [0, 0, 0])),
  );

  it('takes in parts that are scaled to nothing, by the clips or at rest', () => {
    for (const rig of [hidden, withRest(skis, /ski\./, { scale: [0, 0, 0] })]) {
      const character = createCharacter(rig);
      assertNear(character.ground, 0);
      assert.deepEqual(shownIn(character), CONTROL);
    }
    assertNear(createCharacter(skis).ground, -0.12);
  });

  it('stays hidden in a gait', () => {
    const pose = new Pose(hidden).sample(walkOf(createCharacter(hidden)), 0.3);
    assert.deepEqual(pose.scales[nodeIn(hidden, 'ski.L')], [0, 0, 0]);
  });

  for (const [title, middle, size] of [
    ['a floor', [0, -0.001, 0], [20, 0.002, 20]],
    ['a plinth', [0, -0.2, 0], [1, 0.4, 1]],
    ['a room', [0, 2, 0], [12, 4, 12]],
    ['a hitbox', [0, 0.9, 0], [0.7, 1.8, 0.7]],
    ['a prop that is parked under the floor', [1, -2, 0], [0.2, 1, 0.2]],
    ["a new scene's cube", [0, 0, 0], [2, 2, 2]],
    ['a tree', [4, 1.5, 1], [0.5, 3, 0.5]],
  ]) {
    it(`is neither measured nor drawn: ${title}`, async () => {
      const rig = withExtras(prop('thing', undefined, middle, size));
      const character = createCharacter(rig);
      assert.deepEqual([character.legs.length, shownIn(character)], [2, CONTROL]);
      assert.ok(character.mass.points.every(({ node }) => node !== nodeIn(rig, 'thing')));
      assert.match(character.notes[0], /Scenery .* "thing"/);
      const { meshes } = await stageModelOf({ rig }, character);
      assert.deepEqual(
        meshes.map(({ node }) => rig.nodes[node].name),
        ['skin'],
      );
    });
  }

  it('does not take in a torso and a head that no clip moves, nor the outside of a slime', () => {
    const slime = [
      { name: 'root', at: [0, 0, 0] },
      prop('outside', 'root', [0, 4, 0], [8, 8, 8]),
      prop('inside', 'root', [0, 4, 0], [6, 6, 6]),
    ];
    for (const parts of [blockMan(), slime])
      assert.equal(createCharacter(buildFigure(parts, 'rigid')).foreign.size, 0);
  });
});

describe('two characters in one file', () => {
  for (const [style, aside] of [
    ['skinned', 0.9],
    ['rigid', 3],
    ['bare', 2],
  ]) {
    it(`has the one that walks judged, and "body" picks the other: ${style}`, () => {
      const rig = buildFigure([...still(again(human(), 'guard', aside)), ...human()], style);
      const hipsOf = ({ legs }) => legs.map(({ chain }) => rig.nodes[chain[0]].name);
      const [first, second] = [createCharacter(rig), createCharacter(rig, { body: 'guard' })];
      assert.deepEqual(
        [hipsOf(first), hipsOf(second)],
        [
          ['thigh.L', 'thigh.R'],
          ['guard thigh.L', 'guard thigh.R'],
        ],
      );
      assert.match(first.notes[0], /2 characters.*set "body" to "guard"/);
      assert.equal(rig.nodes[second.body].name, 'guard hips');
      assert.ok(first.mass.points.every(({ node }) => !rig.nodes[node].name.startsWith('guard')));
    });
  }
});

describe('an outfit with a skeleton of its own', () => {
  const rig = buildFigure([...still(again(human(), 'outfit', 0)), ...human()]);
  const character = createCharacter(rig);

  it('is passed over for the legs that move, with a note', () => {
    assert.equal(rig.nodes[character.legs[0].chain[0]].name, 'thigh.L');
    assert.match(character.notes[0], /"outfit" is a second skeleton/);
  });

  it('moves with the body over terrain', () => {
    const simulation = new Simulation(character, buildTerrain('flat', character), {});
    for (let step = 0; step < 30; step++) simulation.step();
    const { world } = simulation.pose.updateWorld();
    assert.notDeepEqual(world[nodeIn(rig, 'foot.L')], new Pose(rig).world[nodeIn(rig, 'foot.L')]);
    assertNear(world[nodeIn(rig, 'outfit foot.L')], world[nodeIn(rig, 'foot.L')]);
  });

  it('moves with the body in a gait', () => {
    const { world } = new Pose(rig).sample(walkOf(character), 0.3).updateWorld();
    assert.notDeepEqual(world[nodeIn(rig, 'foot.L')], new Pose(rig).world[nodeIn(rig, 'foot.L')]);
    for (const name of ['foot.L', 'hand.R'])
      assertNear(world[nodeIn(rig, `outfit ${name}`)], world[nodeIn(rig, name)]);
  });
});

describe('a skeleton with a token mesh', () => {
  it('has its legs found from its bones, and its soles are known to be a guess', () => {
    const bones = human().map((part) =>
      part.name === 'head' ? part : { ...part, to: undefined, boxes: [] },
    );
    const { legs, hasGuessedSoles, legLength } = createCharacter(buildFigure(bones));
    assert.deepEqual([legs.length, hasGuessedSoles, legLength.toFixed(2)], [2, true, '0.95']);
    assert.equal(createCharacter(withExtras()).hasGuessedSoles, false);
  });
});

describe('a rest pose that is no guide', () => {
  const plain = withExtras();
  /** The rig with `change` made to its rest pose alone. */
  const onlyAtRest = (pattern, kind, value) => {
    const keyed = (node) =>
      plain.clips[0].tracks.some((track) => track.target === node && track.kind === kind);
    const nodes = plain.order.filter((node) => pattern.test(plain.nodes[node].name) && !keyed(node));
    return withTracks(
      withRest(plain, pattern, { [kind]: value }),
      ...nodes.map((node) => constantTrack(kind, node, plain.nodes[node][kind])),
    );
  };
  const turn = (x, y, z) => [...quat.fromEuler([], x, y, z)];
  const codesOf = async (rig) => {
    const character = createCharacter(rig);
    return reviewMotion(character, await chooseMotion(character, {}), {}).report.findings.map(
      ({ code }) => code,
    );
  };

  for (const [title, rig] of Object.entries({
    'on tiptoe': onlyAtRest(/^foot/, 'rotation', turn(60, 0, 0)),
    'sunk to the hips': onlyAtRest(/^hips/, 'translation', [0, 0, 0]),
    'sunk to the ankles': onlyAtRest(/^hips/, 'translation', [0, 0.75, 0]),
    'far from the clip': onlyAtRest(/^hips/, 'translation', [5, 0.92, -3]),
    'lying on its face': onlyAtRest(/^hips/, 'rotation', turn(90, 0, 0)),
    'facing another way': onlyAtRest(/^hips/, 'rotation', turn(0, 180, 0)),
    'in mid-stride': frozen(plain, 0.25),
  })) {
    it(`gives way to the clip: ${title}`, async () => {
      const {
        ground,
        forward,
        legs: [left, right],
      } = createCharacter(rig);
      assertNear(ground, 0, 0.03);
      assertNear(
        [left.tread[0], left.tread[1] - right.tread[1], left.tread[2] - right.tread[2]],
        [0.1, 0, 0],
        0.02,
      );
      assert.deepEqual(
        [forward, (await codesOf(rig)).filter((code) => /limp|backward/.test(code))],
        ['+z', []],
      );
    });
  }

  it('is not misled by a bind-pose frame, a late start or a held end', () => {
    const rig = onlyAtRest(/^hips/, 'rotation', turn(90, 0, 0));
    const [clip] = rig.clips;
    const tracks = clip.tracks.map((track) => {
      const times = track.times.length > 1 ? [...track.times] : [0];
      const values = [...rig.nodes[track.target][track.kind], ...track.values];
      return {
        ...track,
        times: Float32Array.of(5, ...times.map((time) => time + 5.03)),
        values: Float32Array.from(values),
      };
    });
    const { legs, ground } = createCharacter({ ...rig, clips: [{ ...clip, duration: 16, tracks }] });
    assertNear([legs.length, ground, legs[0].tread[2] - legs[1].tread[2]], [2, 0, 0], 0.05);
  });

  it('is kept when one walk floats or sinks, and given up when the idle agrees', () => {
    for (const lift of [0.15, -0.15]) {
      const raised = constantTrack('translation', nodeIn(plain, 'hips'), [0, 0.92 + lift, 0]);
      const rig = withTracks(plain, raised);
      assertNear(createCharacter(rig).ground, 0);
      assertNear(createCharacter(placed(rig, { shift: [0, 3, 0] })).ground, 3);
      const idle = { ...rig.clips[0], name: 'idle', tracks: [raised] };
      assertNear(createCharacter({ ...rig, clips: [...rig.clips, idle] }).ground, lift, 0.03);
    }
  });
});

describe('a file with z up', () => {
  const layDown = (document) => {
    const scene = document.getRoot().listScenes()[0];
    const top = document.createNode('top').setRotation([Math.SQRT1_2, 0, 0, Math.SQRT1_2]);
    for (const child of scene.listChildren()) top.addChild(child);
    scene.addChild(top);
  };
  const outcomeOf = ({ rig, clips }) => [
    rig.legs.length,
    rig.forward,
    clips.map(({ verdict, speed }) => [verdict, speed]),
  ];

  it('is stood up and judged, with a note', async () => {
    const [upright, lying] = await Promise.all(
      [undefined, layDown].map(async (edit) => check({ bytes: await exportedBiped({}, edit) })),
    );
    assert.deepEqual(outcomeOf(lying), outcomeOf(upright));
    assert.match(lying.warnings[0], /z up/);
  });

  it('is baked in its own axes, and reopens alike', async () => {
    const bytes = await exportedBiped({}, layDown);
    const { files, report } = await bake({ bytes }, { gait: 'walk', name: 'stroll' });
    await assertValid(files[0].bytes);
    assert.deepEqual(jsonOf(files[0].bytes).nodes, jsonOf(bytes).nodes);
    const { clips, warnings } = await check({ bytes: files[0].bytes }, { clip: 'stroll' });
    assert.equal(clips[0].verdict, report.verdict);
    assertNear(clips[0].speed, report.speed, 0.01 * report.speed);
    assert.match(warnings[0], /z up/);
  });

  it('has a reactive run baked along its own floor', async () => {
    const { files } = await bake(
      { bytes: await exportedBiped({}, layDown) },
      { gait: 'reactive', terrain: 'flat', duration: 0.5 },
    );
    const { rig } = await readFiles(files[0].bytes);
    const top = nodeIn(rig, 'top');
    const [from, to] = [0, 1].map((phase) => new Pose(rig).sample(rig.clips.at(-1), phase).translations[top]);
    assert.ok(Math.abs(to[2] - from[2]) < 0.2 * Math.hypot(to[0] - from[0], to[1] - from[1]));
  });
});
