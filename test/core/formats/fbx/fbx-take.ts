import { bvhTake } from '../../../support/bvh-take.js';
import { Fbx } from './fbx-file.js';

const FPS = 30;

/** A `bvhTake` as a capture program saves it: no mesh, and each node as it is in the first frame. */
export function fbxTake(options) {
  const [hierarchy, motion] = bvhTake({ ...options, order: 'ZYX' }).split(/Frame Time.*\n/);
  const frames = motion
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const file = new Fbx({ TimeMode: 6, UnitScaleFactor: 1 });
  const [open, channels] = [[0n], []];
  const joints = /(?:ROOT|JOINT|End) (\w+)\s+\{\s+OFFSET (.*)(?:\s+CHANNELS \d (.*))?|\}/g;
  for (const [, name, offset, listed] of hierarchy.matchAll(joints)) {
    if (!name) {
      open.pop();
      continue;
    }
    const pose = { T: offset.split(' ').map(Number), R: [0, 0, 0] };
    const own = (listed?.split(' ') ?? []).map((word, at) => {
      const [kind, column] = [word.endsWith('position') ? 'T' : 'R', channels.length + at];
      pose[kind]['XYZ'.indexOf(word[0])] = frames[0][column];
      return [kind, word[0], frames.map((row, frame) => [frame / FPS, row[column]])];
    });
    open.push(file.node(name, { at: pose.T, turn: pose.R }, open.at(-1)));
    channels.push(...own.map((channel) => [open.at(-1), ...channel]));
  }
  file.take('Take 001', [0, (frames.length - 1) / FPS], channels);
  return { name: 'take.fbx', bytes: file.binary() };
}
