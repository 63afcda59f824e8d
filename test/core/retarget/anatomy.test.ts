import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { describeFile } from '../../../src/cli/text-report.js';
import { withClipsFrom } from '../../../src/pipeline/borrow-clips.js';
import { checkModel } from '../../../src/pipeline/check.js';
import { chooseMotion } from '../../../src/pipeline/motion.js';
import { characterOf } from '../../../src/pipeline/open.js';
import { Pose } from '../../../src/rig/pose.js';
import { buildFigure, clipless, frozen, hungFromRoot, placed } from '../../support/figures.js';
import { formulaWalk } from '../../support/formula-walk.js';
import { beast, block, blockMan, both, box, crawler, human, run } from '../../support/menagerie.js';
import { assertNear } from '../../support/model-files.js';
import { dwarf, renamed, reoriented, tall, walkerOf, walking } from '../../support/people.js';

const PHASES = Array.from({ length: 24 }, (_, step) => step / 24);
const walk = walking(tall());

const lend = (source, rig, settings = {}) =>
  withClipsFrom(walkerOf(rig, 'rig'), walkerOf(source, 'source'), settings);

function judge(source, rig, settings = {}) {
  const open = async () => ({ ...walkerOf(rig), openOther: async () => walkerOf(source, 'source') });
  return checkModel('rig', open, { settings: { clipSrc: 'source', ...settings } });
}

/** A reader of joints' places by name, in the first clip. */
function posed(rig, phase, clip = rig.clips[0]) {
  const { world } = new Pose(rig).sample(clip, phase).updateWorld();
  return (name) => world[rig.nodes.findIndex((node) => node.name === name)].slice(12, 15);
}

const wayOf = (at, from, to) => vec3.normalize([], vec3.subtract([], at(to), at(from)));
const degreesBetween = (first, second) => (vec3.angle(first, second) * 180) / Math.PI;
const pairsOf = ({ retarget }) =>
  Object.fromEntries(retarget.pairs.map((pair) => [pair.target, pair.source]));

/** The tall rig with one clip, which goes from rest to these rotations, in degrees, and this shift of the hips. */
function acting(turns, shift = [0, 0, 0]) {
  const rig = tall();
  const track = (kind, name, value) => {
    const target = rig.nodes.findIndex((node) => node.name === name);
    const values = Float64Array.from([...rig.nodes[target][kind], ...value]);
    return { kind, target, interpolation: 'linear', times: Float64Array.of(0, 1), values };
  };
  const tracks = [
    ...Object.entries(turns).map(([name, angles]) => track('rotation', name, quat.fromEuler([], ...angles))),
    track('translation', 'hips', vec3.add([], [0, 0.92, 0], shift)),
  ];
  return {
    ...rig,
    clips: [{ name: 'act', duration: 1, looping: true, autoPlay: false, tracks }, ...rig.clips],
  };
}

test('bones are paired by role, and both reports list them', async () => {
  const report = await judge(walk, dwarf());
  const sides = (target, source) => ['.L', '.R'].map((side) => [target + side, source + side]);
  const limbs = {
    Humerus: 'arm',
    Ulna: 'forearm',
    Fist: 'hand',
    Femur: 'thigh',
    Tibia: 'shin',
    Boot: 'foot',
  };
  assert.deepEqual(pairsOf(report), {
    Pelvis: 'hips',
    Ribs: 'chest',
    Skull: 'head',
    ...Object.fromEntries(Object.entries(limbs).flatMap((pair) => sides(...pair))),
  });
  assert.match(describeFile(report, {}), /paired by anatomy[^]*leg L +thigh\.L:Femur\.L, shin\.L:Tibia\.L\n/);
});

test('an arm points where the source’s does, from an A-pose as from a T-pose', async () => {
  const { rig } = await lend(acting({ 'arm.L': [0, -90, 0], 'forearm.L': [0, -90, 0] }), dwarf());
  const at = posed(rig, 1);
  assert.ok(degreesBetween(wayOf(at, 'Humerus.L', 'Ulna.L'), [0, 0, 1]) < 1);
  assert.ok(degreesBetween(wayOf(at, 'Ulna.L', 'Fist.L'), [-1, 0, 0]) < 15);
  assert.ok(degreesBetween(wayOf(at, 'Humerus.R', 'Ulna.R'), [-1, 0, 0]) < 15);
});

test('the path is scaled by leg length, and a clip that is no walk is not planted', async () => {
  const walker = await lend(acting({ 'thigh.L': [-90, 0, 0] }, [0, 0.4, 2]), dwarf());
  const at = posed(walker.rig, 1);
  assertNear([at('Femur.L'), at('Boot.L')], [0.13, 0.73, 1, 0.13, 0.73, 1.43], 0.01);
  assert.equal((await chooseMotion(characterOf(walker, {}), { clip: 'act' })).fix, undefined);
});

test('a source that rests in mid-stride gives the same knees', async () => {
  const [plain, caught] = await Promise.all(
    [walk, frozen(walk, 0.05)].map((source) => lend(source, dwarf())),
  );
  for (const phase of PHASES) {
    const [first, second] = [plain, caught].map(({ rig }) => posed(rig, phase));
    for (const name of ['Tibia.L', 'Tibia.R', 'Fist.L']) assertNear(second(name), first(name), 0.04);
  }
});

test('hips that rest turned, as in a fighting stance, do not turn the walk, on either rig', async () => {
  const stance = (rig, name) => ({
    ...rig,
    nodes: rig.nodes.map((node) =>
      node.name === name ? { ...node, rotation: quat.fromEuler([], 0, 25, 0) } : node,
    ),
  });
  for (const [source, target] of [
    [stance(walk, 'hips'), dwarf()],
    [walk, stance(walking(dwarf()), 'Pelvis')],
  ]) {
    const { rig } = await lend(source, target);
    const across = [0, 0, 0];
    for (const phase of PHASES) vec3.add(across, across, wayOf(posed(rig, phase), 'Femur.R', 'Femur.L'));
    assert.ok(degreesBetween(across, [1, 0, 0]) < 2);
    assert.ok(Math.abs((await judge(source, target)).clips[0].heading) < 2);
  }
});

const slipping = formulaWalk({ moveFoot: ([x, y, z], { leg }) => [x, y, z * (leg ? 0.7 : 1)] }).rig;
const slideIn = ({ clips: [{ legs }] }) => Math.max(...legs.map(({ slide }) => slide));

for (const [what, source, rig] of [
  ['a person of another build', slipping, dwarf()],
  ['feet that hang off the root', slipping, clipless(hungFromRoot(dwarf(), /Boot/))],
  ['legs of one piece', slipping, clipless(buildFigure(blockMan(), 'rigid'))],
  ['hinges', walking(dwarf()), clipless(formulaWalk().rig)],
  ['four legs of other lengths and joints', formulaWalk({ legs: 4 }).rig, clipless(buildFigure(beast()))],
]) {
  test(`a walk is planted on ${what}`, async () => {
    const report = await judge(source, rig);
    const [{ locomotion, heading, findings }] = report.clips;
    assert.deepEqual([locomotion, Math.round(heading / 10) + 0], [true, 0]);
    assert.ok(slideIn(report) < 0.02, `slide ${slideIn(report)}`);
    assert.deepEqual(
      findings.filter(({ code }) => /float|penetration/.test(code)),
      [],
    );
  });
}

test('a foot that hangs off the root stays on the end of its shin', async () => {
  const { rig } = await lend(walk, hungFromRoot(dwarf(), /Boot/));
  for (const at of PHASES.map((phase) => posed(rig, phase)))
    assertNear([vec3.distance(at('Tibia.L'), at('Boot.L'))], [Math.hypot(0.15, 0.01)], 1e-3);
});

test('a staff in one hand does not move that arm’s elbow', async () => {
  const fist = both([block('wrist', 'hand.*', [0.8, 1.45, 0], box([0.83, 1.45, 0], [0.06, 0.06, 0.06]))]);
  const staff = block('staff', 'wrist.L', [0.85, 0.6, 0], box([0.85, 1.2, 0], [0.03, 1.4, 0.03]));
  const pairs = pairsOf(await judge(walking(dwarf()), buildFigure(human({ extras: [...fist, staff] }))));
  assert.deepEqual([pairs['forearm.L'], pairs['hand.L'], pairs.staff], ['Ulna.L', 'Fist.L', undefined]);
});

test('a palp is not taken for a neck', async () => {
  const palp = run('segment0', { palp: [0.08, 0.3, 0.2], palpTip: [0.08, 0.4, 0.6] }, [0.08, 0.4, 0.9], 0.04);
  const headless = crawler(4).filter(({ name }) => !/head|mandible/.test(name));
  const spider = walkerOf(buildFigure([...headless, ...both(palp)]));
  assert.deepEqual(characterOf(spider, { forward: '+z' }).upperBody.neck, []);
});

test('a head that is skinned to a neck between the shoulders follows the source’s', async () => {
  const neck = block('neck', 'chest', [0, 1.35, 0.1], box([0, 1.38, 0.15], [0.1, 0.1, 0.1]));
  const parts = [...human().filter(({ name }) => name !== 'head'), neck];
  assert.equal(pairsOf(await judge(walking(dwarf()), buildFigure(parts))).neck, 'Skull');
});

test('a source with no legs is paired by name, and a warning says so', async () => {
  const torso = buildFigure(human({ leg: [] }));
  const { warnings } = await lend({ ...torso, clips: [{ ...acting({}).clips[0] }] }, tall());
  assert.match(warnings.join(), /No legs were found in source/);
});

test('a sword on a hand’s control stays in the hand', async () => {
  const grip = [0.722, 1.45, 0];
  const extras = both([{ ...block('grip', 'root', grip, box(grip, [0.04, 0.04, 0.3])), isProp: true }]);
  const { rig } = await lend(walking(dwarf()), buildFigure(human({ extras })));
  for (const at of PHASES.map((phase) => posed(rig, phase))) assertNear(at('grip.L'), at('hand.L'), 1e-3);
});

test('hinges stay within their limits, and a walk that travels is held in place on them', async () => {
  const machine = clipless(formulaWalk().rig);
  const joints = machine.joints.map((joint) =>
    joint.node === 0 ? { ...joint, min: -0.1, max: 0.1 } : joint,
  );
  const { rig } = await lend(acting({ hips: [0, 15, 0] }, [0, 0, 5]), { ...machine, joints });
  const { tracks } = rig.clips[0];
  assert.deepEqual([...new Set(tracks.map(({ kind }) => kind))], ['joint']);
  const widest = (kind) =>
    Math.max(
      ...tracks.flatMap(({ target, values }) =>
        joints[target].node === 0 && joints[target].kind === kind ? [...values] : [],
      ),
    );
  assertNear([widest('rotation')], [0.1]);
  assert.ok(widest('translation') < 0.09);
});

test('planting is reported as a fix only when one was asked for', async () => {
  const [plain, asked] = [await judge(slipping, dwarf()), await judge(slipping, dwarf(), { fix: ['all'] })];
  assert.deepEqual([plain.clips[0].fix, asked.clips[0].fix.mended], [undefined, ['foot-slide']]);
});

test('the same skeleton keeps a clip’s faults, and one with the same names does not', async () => {
  const same = await judge(slipping, clipless(slipping));
  assert.deepEqual([same.retarget.by, same.clips[0].fix], ['name', undefined]);
  assert.ok(slideIn(same) > 0.05);
  const other = await judge(slipping, clipless(formulaWalk({ kneeAhead: 0.1 }).rig));
  assert.ok(slideIn(other) < 0.02);
});

test('a humanoid map says which bones are the arms', async () => {
  const rig = tall();
  const nodeOf = (name) => rig.nodes.findIndex((node) => node.name === name);
  const legs = { UpperLeg: 'thigh', LowerLeg: 'shin', Foot: 'foot' };
  const arms = { UpperArm: 'clavicle', LowerArm: 'arm', Hand: 'hand' };
  const limbs = Object.entries({ left: '.L', right: '.R' }).flatMap(([side, suffix]) =>
    Object.entries({ ...legs, ...arms }).map(([bone, name]) => [side + bone, nodeOf(name + suffix)]),
  );
  const humanoid = { hips: nodeOf('hips'), ...Object.fromEntries(limbs) };
  const pairs = pairsOf(await lend({ ...rig, humanoid }, dwarf()));
  assert.deepEqual([pairs['Humerus.L'], pairs['Ulna.R']], ['clavicle.L', 'arm.R']);
});

test('clip-map takes names with colons and spaces, and changes the motion', async () => {
  const source = renamed(acting({ head: [0, 60, 0], 'thigh.L': [-90, 0, 0] }), (name) => `mixamorig:${name}`);
  const target = renamed(dwarf(), (name) => name.replace('Ribs', 'rib cage'));
  const clipMap = 'mixamorig:head:rib cage mixamorig:thigh.L:Femur.R, :Skull';
  const walker = await lend(source, target, { clipMap });
  const pairs = pairsOf(walker);
  assert.deepEqual(
    ['rib cage', 'Tibia.R', 'Tibia.L', 'Skull'].map((name) => pairs[name]),
    ['mixamorig:head', 'mixamorig:shin.L', 'mixamorig:shin.R', undefined],
  );
  const at = posed(walker.rig, 1);
  assertNear(wayOf(at, 'Humerus.R', 'Humerus.L'), [0.5, 0, -Math.sqrt(0.75)], 0.01);
  assert.ok(at('Boot.R')[2] > 0.35 && Math.abs(at('Boot.L')[2]) < 0.05);
});

test('clip-map names what it does not know, and in which file', async () => {
  for (const [clipMap, code, message] of [
    ['head:Skull, hed:Ribs', 'unknown-node', /source has no node named "hed".*"head"/],
    ['head:Skul chest:Ribs', 'unknown-node', /rig has no node named "Skul".*"Skull"/],
    ['head', 'invalid-setting', /source:target/],
  ])
    await assert.rejects(lend(walk, dwarf(), { clipMap }), { code, message });
});

test('another number of legs is refused, by the legs that the settings give', async () => {
  const dog = clipless(buildFigure(beast()));
  const { error } = await judge(walk, dog);
  assert.equal(error.code, 'unmatched-clips');
  assert.match(error.message, /source has 2 legs and rig has 4/);
  const legs = characterOf(walkerOf(dog), {})
    .legs.slice(2)
    .map(({ foot }) => ({ foot: dog.nodes[foot].name }));
  assert.equal(pairsOf(await judge(walk, dog, { legs }))['thigh.L'], 'thigh.L');
});

test('a source that stands askew walks straight ahead on the rig', async () => {
  const { clips } = await judge(placed(walk, { turn: 30 }), dwarf());
  assert.ok(Math.abs(clips[0].heading) < 1);
});

test('of a long take, whole strides from the middle are planted', async () => {
  const take = formulaWalk({ strides: 26, keysPerStride: 24 }).rig;
  const { clips } = await judge(take, dwarf());
  assert.deepEqual([clips.length, clips[0].strides, clips[0].range[0] > 10], [1, 4, true]);
  assertNear([clips[0].duration], [5], 0.05);
});

test('a creature’s run is planted on a machine, which is told that it flies', async () => {
  const run = walking(tall(), { gait: 'run' });
  const report = await judge(run, clipless(formulaWalk().rig), { speed: 2 });
  assert.ok(slideIn(report) < 0.02);
  assert.ok(report.clips[0].findings.some(({ code }) => code === 'unsupported'));
});

test('forward turns the walk round', async () => {
  const { rig } = await lend(acting({}, [0, 0, 2]), dwarf(), { forward: '-z' });
  assert.ok(posed(rig, 1)('Pelvis')[2] < -0.8);
});

test('only the clip that is shown is worked out', async () => {
  let reads = 0;
  const [idle] = acting({ head: [0, 20, 0] }).clips;
  const counted = { ...idle.tracks[0] };
  Object.defineProperty(counted, 'times', { get: () => (reads++, idle.tracks[0].times) });
  const walker = await lend({ ...walk, clips: [{ ...idle, tracks: [counted] }, ...walk.clips] }, dwarf());
  reads = 0;
  assert.equal((await chooseMotion(characterOf(walker, {}), {})).clip.name, 'walk');
  assert.equal(reads, 0);
  assert.ok(walker.rig.clips[0].tracks.length > 0 && reads > 0);
});

test('renaming, re-orienting, turning or scaling the source changes nothing', async () => {
  const { rig: expected } = await lend(walk, dwarf());
  const angles = fc.array(fc.integer({ min: -180, max: 180 }), { minLength: 7, maxLength: 7 });
  const disguise = fc.record({
    angles,
    turn: fc.constantFrom(0, 90, 180, 270),
    scale: fc.constantFrom(0.01, 1, 2.54, 100),
  });
  const property = fc.asyncProperty(disguise, async ({ angles, turn, scale }) => {
    const turnOf = (node) => quat.fromEuler([], ...[0, 1, 2].map((axis) => angles[(3 * node + axis) % 7]));
    const source = placed(
      reoriented(
        renamed(walk, (_, index) => `n${index}`),
        turnOf,
      ),
      { turn, scale },
    );
    const { rig } = await lend(source, dwarf());
    for (const phase of [0.1, 0.45, 0.8]) {
      const [first, second] = [expected, rig].map((each) => posed(each, phase));
      for (const { name } of rig.nodes) assertNear(second(name), first(name), 1e-3);
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 10 });
});
