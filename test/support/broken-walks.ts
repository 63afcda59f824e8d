import { constantTrack } from '../../src/clip/keys.js';
import { formulaWalk, pendulum, prism, SOUND, withTracks } from './formula-walk.js';

const onLeft = (move) => (offset, moment) => (moment.leg === 0 ? move(offset, moment) : offset);
/** Rises smoothly from 0 to 1 and back as `at` goes from `from` to `to`. */
const bump = (at, from, to) =>
  at > from && at < to ? Math.sin((Math.PI * (at - from)) / (to - from)) ** 2 : 0;

function withJoints(walker, pattern, range) {
  const joints = walker.rig.joints.map((joint) =>
    pattern.test(joint.name) ? { ...joint, ...range } : joint,
  );
  return { ...walker, rig: { ...walker.rig, joints } };
}

function asGenerated(changes) {
  const walker = formulaWalk();
  const declared = { speed: walker.speed, heading: 0, turn: 0 };
  const generated = {
    ...declared,
    clip: walker.clip,
    gait: 'biped_walk',
    adjustments: [],
    misses: [],
    ...changes,
  };
  return { ...walker, declared, generated };
}

/** The left legs of a quadruped hang from one part, which rocks. */
function onSharedHips() {
  const { rig, anatomy, clip } = formulaWalk({ legs: 4 });
  const bank = rig.nodes.length;
  const nodes = rig.nodes.map((node) => (/^thigh[02]$/.test(node.name) ? { ...node, parent: bank } : node));
  nodes.push({ name: 'bank', parent: 0, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  const joints = [...rig.joints, { ...rig.joints[5], name: 'bank.pitch', node: bank }];
  const values = clip.tracks[0].times.map((time) => 0.1 * Math.sin((2 * Math.PI * time) / clip.duration));
  const tracks = [...clip.tracks, { ...clip.tracks[0], target: rig.joints.length, values }];
  return {
    rig: { ...rig, nodes, joints, order: [0, bank, ...rig.order.slice(1)] },
    anatomy,
    clip: { ...clip, tracks },
  };
}

/** Each side of the walker is one rigid part with a foot fore and a foot aft. */
function withRigidBanks() {
  return formulaWalk({
    bendLeg: pendulum,
    reshape: (mesh, { name }) => {
      if (!name.startsWith('foot')) return [mesh];
      return [-0.6, 0.6].map((z) => ({ ...mesh, ...prism([0, 0, z], [0, -0.1, z], [0.08, 0.12]) }));
    },
  });
}

function rescaled(factor, keepsOriginal) {
  const walker = formulaWalk();
  const scale = constantTrack('scale', 0, [factor, factor, factor]);
  const clip = { ...walker.clip, tracks: [...walker.clip.tracks, scale] };
  return { ...walker, clip, rig: { ...walker.rig, clips: keepsOriginal ? [walker.clip, clip] : [clip] } };
}

/** A tail 1.6 long points back from the hips, which are 1 high, and hangs straight down at phase 0.5. */
function withSwingingTail() {
  const { rig, anatomy, clip } = formulaWalk({ bob: 0 });
  const tail = rig.nodes.length;
  rig.nodes.push({
    name: 'tail',
    parent: 0,
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  });
  rig.order.push(tail);
  rig.bindings.push({ ...rig.bindings[0], node: tail });
  rig.meshes.push({ node: tail, binding: tail, ...prism([0, 0.02, -0.8], [0, -0.02, -0.8], [0.02, 0.8]) });
  rig.joints.push({ ...rig.joints[5], name: 'tail.pitch', node: tail });
  const values = clip.tracks[0].times.map((time) => (-Math.PI / 2) * bump(time / clip.duration, 0, 1));
  const tracks = [...clip.tracks, { ...clip.tracks[0], target: rig.joints.length - 1, values }];
  return { rig, anatomy, clip: { ...clip, tracks } };
}

/** The sound walk broken in one way each: the code, how, the walker, and what the finding must say. */
// prettier-ignore
export const BROKEN_WALKS = [
  ['no-stance', 'stiff legs swing like pendulums', () => formulaWalk({ bendLeg: pendulum }), { hint: /Draw the path/ }],
  ['no-stance', 'the feet never lift', () => formulaWalk({ clearance: 0.005 }), { value: 0.005 }],
  ['foot-slide', 'the stance is eased', () => formulaWalk({
    moveFoot: onLeft(([x, y, z], { progress }) => [x, y, z + 0.14 * bump(progress, 0.02, 0.6)]),
  }), { leg: 'L', hint: /stance keys linear/ }],
  ['foot-slide', 'the game moves it too fast', () => ({ ...formulaWalk(), declared: { speed: 0.85 } }),
    { hint: /would not slide at speed 0\.6(4|39)\b/ }],
  ['foot-slide', 'it skids at the speed of the game', () => ({ ...formulaWalk(), declared: { speed: 0.95 } }),
    { severities: ['error', 'error'], value: 0.3 }],
  ['foot-slide', 'the root outruns the feet', () => formulaWalk({ moveBody: (phase) => ({ z: 1.2 * phase }) }),
    { hint: /speed 0\.6(4|39)\. Move the root/ }],
  ['backward-walk', 'it is played in reverse', () => formulaWalk({ heading: 180 }), { value: 180, hint: /Reverse the keys/ }],
  ['ground-penetration', 'a foot stands too low', () => formulaWalk({
    moveFoot: onLeft(([x, y, z]) => [x, y - 0.12, z]), kneeAhead: 0.4,
  }), { leg: 'L', value: 0.12 }],
  ['swing-scuff', 'a foot dips as it passes', () => formulaWalk({
    moveFoot: onLeft(([x, y, z], { swing }) => [x, y * (1 - bump(swing, 0.2, 0.8)), z]), keysPerStride: 200,
  }), { leg: 'L', phase: 0.81 }],
  ['limp', 'one stance is short', () => formulaWalk({ dutyOf: (leg) => (leg ? 0.56 : 0.74) }), { leg: 'R', value: 0.18 }],
  ['limp', 'one step is short', () => formulaWalk({ moveFoot: onLeft(([x, y, z]) => [x, y, z - 0.12]) }), { leg: 'L', value: 0.3 }],
  ['limp', 'one leg sweeps less far', () => formulaWalk({ moveFoot: onLeft(([x, y, z]) => [x, y, 0.6 * z]) }), { leg: 'L' }],
  ['foot-float', 'a foot stops short', () => formulaWalk({ legs: 6, moveFoot: onLeft(([x, y, z]) => [x, y + 0.1, z]) }),
    { leg: 'L1', value: 0.1 }],
  ['root-drift', 'the body creeps forward', () => formulaWalk({ moveBody: (phase) => ({ z: 0.08 * phase }) })],
  ['root-drift', 'the body turns', () => formulaWalk({ moveBody: (phase) => ({ yaw: 0.07 * phase }) }), { value: 4 }],
  ['loop-seam', 'a foot ends in another pose', () => formulaWalk({
    bendLeg: ({ ankle }, { leg, phase }) => ({ ankle: ankle + (leg ? 0 : 0.24 * Math.max(0, 5 * phase - 4)) }),
  }), { leg: 'L', hint: /End every track/, severities: ['error', 'warning'] }],
  ['loop-seam', 'a leg ends in another pose', () => formulaWalk({
    bendLeg: ({ hip }, { leg, phase }) => ({ hip: hip + (leg ? 0 : 0.25 * Math.max(0, 5 * phase - 4)) }),
  }), { leg: 'L', hint: /End every track/ }],
  ['loop-seam', 'the whole body ends 2% higher', () => formulaWalk({ moveBody: (phase) => ({ y: 0.022 * phase }) }),
    { severities: ['warning', 'info'], value: 0.022 }],
  ['spike', 'a knee has a stray key', () => formulaWalk({
    keysPerStride: 30, bendLeg: ({ knee }, { leg, phase }) => ({ knee: knee + (leg === 1 && phase === 0.8 ? 0.5 : 0) }),
  }), { leg: 'R', phase: 0.8, value: 28 }],
  ['spike', 'a stray key was baked at a finer rate', () => formulaWalk({
    keysPerStride: 150, moveBody: (phase) => ({ yaw: Math.max(0, 0.6 - 18 * Math.abs(phase - 0.4)) }),
  }), { phase: 0.4, value: 34 }],
  ['spike', 'an ankle flickers', () => formulaWalk({
    keysPerStride: 30, bendLeg: ({ ankle }, { leg, phase }) => ({ ankle: ankle + (leg ? 0 : 0.4 * (Math.round(30 * phase) % 2)) }),
  }), { leg: 'L', hint: /pole target/ }],
  ['spike', 'the body doubles in size for a frame', () => {
    const walker = formulaWalk({ keysPerStride: 30 });
    const values = Float64Array.from({ length: 93 }, (_, at) => (Math.floor(at / 3) === 12 ? 2 : 1));
    const scale = { ...walker.clip.tracks[0], kind: 'scale', target: 0, values };
    return { ...walker, clip: { ...walker.clip, tracks: [...walker.clip.tracks, scale] } };
  }, { phase: 0.4, value: 1 }],
  ['legs-still', 'one leg of four has no keys', () => {
    const walker = formulaWalk({ legs: 4 });
    return { ...walker, clip: { ...walker.clip, tracks: walker.clip.tracks.slice(0, -6) } };
  }, { leg: 'RH', severities: ['warning', 'warning'] }],
  ['legs-still', 'only the body is keyed', () => {
    const walker = formulaWalk({ bob: 0.03, moveBody: (phase) => ({ x: 0.05 * Math.sin(2 * Math.PI * phase) }) });
    return { ...walker, clip: { ...walker.clip, tracks: walker.clip.tracks.slice(0, 4) } };
  }, { hint: /bake/ }],
  ['rescaled', 'one clip of two scales the body', () => rescaled(100, true), { value: 100 }],
  ['rescaled', 'a clip shrinks the body to a speck', () => rescaled(0.01, true), { value: 100 }],
  ['rescaled', 'the only clip shrinks it', () => rescaled(0.5, false), { value: 2, severities: ['warning', 'warning'] }],
  ['body-penetration', 'a tail swings through the floor', withSwingingTail, { phase: 0.5, value: 0.6 }],
  ['loop-seam', 'the body sways and bounces back', () => formulaWalk({
    moveBody: (phase) => ({ x: 0.08 * Math.abs(2 * phase - 1) ** 4 }), bob: 0,
  }), { severities: ['error', 'warning'], hint: /same slope/ }],
  ['loop-seam', 'the first key is late', () => withTracks(formulaWalk(),
    ({ times }) => ({ times: times.map((time) => time + 0.1) }), { duration: SOUND.period + 0.1 },
  ), { severities: ['warning', 'warning'], hint: /first key is late/ }],
  ['loop-seam', 'the closing key is missing', () => withTracks(formulaWalk({ keysPerStride: 24 }),
    ({ times, values }) => ({ times: times.slice(0, -1), values: values.slice(0, -1) }), { duration: (SOUND.period * 23) / 24 },
  ), { severities: ['error', 'warning'], hint: /closing key is missing/ }],
  ['unsupported', 'both legs lift together', () => formulaWalk({ touchDowns: [0, 0] }), { phase: 0.81, value: 0.37 }],
  ['unsupported', 'a walk has flights', () => formulaWalk({ duty: 0.38 })],
  ['unsupported', 'a whole side lifts', () => formulaWalk({ legs: 6, touchDowns: [0, 0.5, 0, 0.5, 0, 0.5] })],
  ['foot-tilt', 'a foot tips in its swing', () => formulaWalk({
    bendLeg: ({ ankle }, { leg, swing }) => ({ ankle: ankle + (leg ? 0 : 0.5 * bump(swing, 0, 1)) }),
  }), { leg: 'L', value: 29, phase: 0.81 }],
  ['knee-flip', 'a knee bends inside out', () => formulaWalk({
    bendLeg: ({ hip, knee, ankle }, { leg, swing }) => {
      const flip = leg ? 0 : bump(swing, 0, 1) * 2 * (knee + 1.048);
      return { hip: hip + flip / 2, knee: knee - flip, ankle: ankle + flip / 2 };
    },
  }), { leg: 'L', phase: 0.81 }],
  ['shared-pivot', 'two legs hang from one rocking part', onSharedHips, { value: 5.7 }],
  ['shared-pivot', 'each side is one part with two feet', withRigidBanks],
  ['straight-rest-leg', 'the legs are columns', () => formulaWalk({ kneeAhead: 0.02, stride: 0.4, moveFoot: ([x, y, z]) => [x, y + 0.04, z], moveBody: () => ({ y: -0.04 }) }), { value: 5.1 }],
  ['joint-limit', 'a knee key is clamped', () => withJoints(formulaWalk(), /shin0/, { max: 0.2 }), { leg: 'L', hint: /Set its max/ }],
  ['joint-limit', 'an ankle is too stiff', () => withJoints(
    formulaWalk({ bendLeg: () => ({ ankle: 0 }) }), /foot\d.pitch/, { min: -0.02, max: 0.02 },
  ), { hint: /Widen "foot/ }],
  ['linear-keys', 'there are six linear keys', () => formulaWalk({ keysPerStride: 6 }), { value: 7 }],
  ['ik-miss', 'a target was out of reach', () => asGenerated({ misses: [{ leg: 1, phase: 0.4, distance: 0.05, cause: 'reach' }] }),
    { leg: 'R', phase: 0.4, value: 0.05, hint: /out of reach/ }],
  ['gait-adjusted', 'the frequency was raised', () => asGenerated({ adjustments: [{ kind: 'frequency', from: 1, to: 1.2, message: 'Raised.' }] }),
    { value: 1.2 }],
];
