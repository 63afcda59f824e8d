import { findAnatomy } from '../src/anatomy/find-anatomy.js';
import { buildFigure } from '../test/support/figures.js';
import { both, crawler, human, run } from '../test/support/menagerie.js';
import { median, timed } from './measure.js';

/** A humanoid of about 100 joints and 50,000 vertices, with 76 clips that key every joint. */
function hero() {
  const fingers = Array.from({ length: 10 }, (_, finger) => {
    const joints = [0, 1, 2, 3].map((joint) => [
      `finger${finger}-${joint}`,
      [0.8 + 0.02 * joint, 1.45, 0.01 * finger],
    ]);
    return run('hand', Object.fromEntries(joints), [0.9, 1.45, 0.01 * finger], 0.01);
  });
  const onHand = (part) =>
    part.parent === 'hand' ? { ...part, parent: `hand${part.name.slice(-2)}` } : part;
  const parts = human({ extras: both(fingers.flat()).map(onHand) }).map((part) => ({
    ...part,
    swing: part.swing ?? [0.02, 0],
    points: Array.from({ length: part.to || part.boxes ? 480 : 0 }, (_, index) =>
      part.at.map((value, axis) => value + 0.02 * Math.sin(index * (axis + 1.3))),
    ),
  }));
  const rig = buildFigure(parts);
  return { ...rig, clips: Array.from({ length: 76 }, () => ({ ...rig.clips[0] })) };
}

for (const [title, rig] of Object.entries({ humanoid: hero(), millipede: buildFigure(crawler(100)) })) {
  const [first, ...later] = Array.from({ length: 22 }, () => timed(() => findAnatomy(rig)));
  const vertices = rig.meshes.reduce((sum, mesh) => sum + mesh.positions.length / 3, 0);
  console.log(
    `${title}: ${findAnatomy(rig).legs.length} legs, ${rig.bindings.length} joints, ${vertices} vertices, ${rig.clips.length} clips;`,
    `CPU ${first.toFixed(0)} ms at first, then ${median(later).toFixed(0)} ms`,
  );
}
