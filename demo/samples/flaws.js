// Each flaw spoils the walk of a built-in in one way, by editing the rig.json that it bakes to.

const key = (tMs, value, interp = 'linear') => ({ tMs, value, interp });
const jointOf = (rig, name) => rig.joints.find((joint) => joint.name === name);
const trackOf = (walk, name) => walk.tracks.find(({ joint }) => joint === name);
const LEG_JOINT = /^(thigh|shin|foot)_/;

function dropTracks(walk, pattern) {
  walk.tracks = walk.tracks.filter(({ joint }) => !pattern.test(joint));
}

/** A track that swings to either side of `middle`, forward first when `reach` is positive. */
function pendulum(joint, { periodMs }, middle, reach) {
  const values = [middle + reach, middle - reach, middle + reach];
  return { joint, keyframes: values.map((value, half) => key((half * periodMs) / 2, value, 'ease-in-out')) };
}

function addJoint(rig, part, kind, axis, limit) {
  const { pivot } = rig.parts.find(({ name }) => name === part);
  const name = `${part}_${kind}`;
  rig.joints.unshift({ name, part, kind, axis, pivot, min: -limit, max: limit, rest: 0, drive: 'auto' });
  return name;
}

/** Where a foot is, ahead of its hip and above the ground, at `progress` through a stride from touch-down. */
function footAt(progress) {
  const [duty, step, lift] = [5 / 8, 30, 8];
  if (progress <= duty) return [step * (0.5 - progress / duty), 0];
  const angle = (Math.PI * (progress - duty)) / (1 - duty);
  return [(-step * Math.cos(angle)) / 2, lift * Math.sin(angle)];
}

/** Keys the strider's legs anew, with `count` linear keys. `bendAt` gives 1 for its own knee, -1 for the other. */
function solveLegs(rig, walk, count, bendAt) {
  dropTracks(walk, /^(thigh|shin|foot|pelvis)_/);
  for (const [side, landing] of Object.entries({ l: 0, r: 0.5 })) {
    const joints = ['thigh', 'shin', 'foot'].map((part) => jointOf(rig, `${part}_${side}_pitch`));
    const [hip, knee, ankle] = joints;
    const [thigh, shin] = [hip.pivot[1] - knee.pivot[1], knee.pivot[1] - ankle.pivot[1]];
    const height = thigh * Math.cos(hip.rest) + shin * Math.cos(hip.rest + knee.rest);
    const poses = Array.from({ length: count + 1 }, (_, index) => {
      const progress = (index / count + landing) % 1;
      const [ahead, lift] = footAt(progress);
      const reach = Math.hypot(ahead, height - lift);
      const bend = bendAt(progress) * Math.acos((reach ** 2 - thigh ** 2 - shin ** 2) / (2 * thigh * shin));
      const swing = Math.atan2(ahead, height - lift) - Math.asin((shin * Math.sin(bend)) / reach);
      const snaps = bendAt(progress) !== bendAt(progress + 1 / count);
      return { angles: [swing, bend, -swing - bend], interp: snaps ? 'constant' : 'linear' };
    });
    joints.forEach((joint, segment) => {
      Object.assign(joint, { min: -Math.PI, max: Math.PI });
      const keyframes = poses.map(({ angles, interp }, index) =>
        key((index * walk.periodMs) / count, angles[segment], interp),
      );
      walk.tracks.push({ joint: joint.name, keyframes });
    });
  }
}

/** By the code of the finding that each one earns. */
const FLAWS = {
  'no-stance'(rig, walk) {
    dropTracks(walk, /^(thigh|shin|foot|pelvis)_/);
    walk.tracks.push(
      pendulum('thigh_l_pitch', walk, jointOf(rig, 'thigh_l_pitch').rest, 0.55),
      pendulum('thigh_r_pitch', walk, jointOf(rig, 'thigh_r_pitch').rest, -0.55),
    );
  },

  'root-drift'(rig, walk) {
    const joint = addJoint(rig, 'pelvis', 'translation', 'z', 100);
    walk.tracks.push({
      joint,
      keyframes: [key(0, 0), key(walk.periodMs, walk.extras.speed * (walk.periodMs / 1000))],
    });
  },

  'foot-tilt'(rig, walk) {
    dropTracks(walk, /^foot_._pitch/);
  },

  'knee-flip'(rig, walk) {
    const isFlipped = (progress) => progress > 0.68 && progress < 0.92;
    solveLegs(rig, walk, 64, (progress) => (isFlipped(progress) ? -1 : 1));
  },

  'ground-penetration'(rig, walk) {
    for (const frame of trackOf(walk, 'pelvis_lift').keyframes) frame.value -= 5;
  },

  unsupported(rig, walk) {
    dropTracks(walk, /^pelvis_(sway|yaw)|_(roll|yaw)$/);
    for (const track of walk.tracks.filter(({ joint }) => LEG_JOINT.test(joint))) {
      track.keyframes = trackOf(walk, track.joint.replace('_r_', '_l_')).keyframes;
    }
  },

  'loop-seam'(rig, walk) {
    trackOf(walk, 'torso_yaw').keyframes = [key(0, -0.4), key(walk.periodMs, 0.4)];
  },

  'linear-keys'(rig, walk) {
    solveLegs(rig, walk, 8, () => 1);
  },

  'shared-pivot'(rig, walk) {
    const hips = rig.parts.filter(({ name }) => name.startsWith('thigh_'));
    walk.tracks = [];
    for (const sign of [1, -1]) {
      const bank = hips.filter(({ pivot: [x] }) => Math.sign(x) === sign);
      const pivot = [0, 1, 2].map(
        (axis) => bank.reduce((sum, hip) => sum + hip.pivot[axis], 0) / bank.length,
      );
      const name = sign > 0 ? 'bank_l' : 'bank_r';
      rig.parts.push({ name, parent: bank[0].parent, pivot });
      for (const hip of bank) hip.parent = name;
      walk.tracks.push(pendulum(addJoint(rig, name, 'rotation', 'x', 1), walk, 0, 0.2 * sign));
    }
  },
};

/** Takes the files that `bake` gives, and gives them again with only the walk, spoiled by `flaw` if it is one. */
export function withFlaw([main, ...beside], flaw) {
  const rig = JSON.parse(new TextDecoder().decode(main.bytes));
  const partCount = rig.parts.length;
  rig.animations = rig.animations.filter(({ name }) => name === 'walk');
  FLAWS[flaw]?.(rig, rig.animations[0]);
  const file = (path, value) => ({ path, bytes: new TextEncoder().encode(JSON.stringify(value)) });
  // An empty log says that an added part has no shape, rather than a lost one.
  const logs = rig.parts.slice(partCount).map(({ name }) => file(`parts/${name}.actions.json`, []));
  return [file('rig.json', rig), ...beside, ...logs];
}
