import { Pose } from '../../src/rig/pose.js';

/** The walker under a new root that turns it a quarter turn and scales it. */
export function turnedAndScaled({ rig, anatomy, clip }, scale) {
  const root = rig.nodes.length;
  const nodes = rig.nodes.map((node) => (node.parent < 0 ? { ...node, parent: root } : node));
  const rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  nodes.push({ name: 'stand', parent: -1, translation: [0, 0, 0], rotation, scale: [scale, scale, scale] });
  const move = ([x, y, z]) => [z * scale, y * scale, -x * scale];
  return {
    rig: { ...rig, nodes, order: [root, ...rig.order] },
    anatomy: {
      ...anatomy,
      forward: { '+z': '+x', '+x': '-z', '-z': '-x', '-x': '+z' }[anatomy.forward],
      ground: anatomy.ground * scale,
      legLength: anatomy.legLength * scale,
      legs: anatomy.legs.map((leg) => ({ ...leg, hip: move(leg.hip), tread: move(leg.tread) })),
    },
    clip,
  };
}

/** A closed loop keyed afresh: `keys` linear keys a loop, starting at phase `shift`, `repeats` times over. */
export function refilmed({ rig, anatomy, clip }, { shift, keys, repeats }) {
  const pose = new Pose(rig);
  const times = Float64Array.from({ length: keys * repeats + 1 }, (_, key) => (key / keys) * clip.duration);
  const tracks = clip.tracks
    .filter(({ kind }) => kind !== 'weights')
    .map(({ kind, target }) => ({ kind: kind === 'curve' ? 'joint' : kind, target, values: [] }));
  times.forEach((_, key) => {
    pose.sample(clip, (key / keys + shift) % 1);
    for (const { kind, target, values } of tracks) {
      values.push(...(kind === 'joint' ? [pose.jointValues[target]] : pose[`${kind}s`][target]));
    }
  });
  const keyed = tracks.map((track) => ({
    ...track,
    interpolation: 'linear',
    times,
    values: Float64Array.from(track.values),
  }));
  return { rig, anatomy, clip: { ...clip, duration: clip.duration * repeats, tracks: keyed } };
}
