import { newQuat } from '../../math/core.js';
import type { Clip } from '../../rig/clip.js';
import type { Conventions } from '../../rig/conventions.js';
import { uniqueNames } from '../../rig/names.js';
import type { Rig, RigNode } from '../../rig/rig.js';
import { limitChecker } from '../limits.js';
import type { FileSource, ReadResult } from '../source.js';
import { decodeText } from '../text.js';
import { countLeadingFrames, isLoop } from './frames.js';
import { parseHierarchy, type BvhJoint } from './hierarchy.js';
import { Lines } from './lines.js';
import { parseMotion, type Motion } from './motion.js';
import { tracksOf } from './tracks.js';

const CONVENTIONS: Conventions = { forward: '+z', lacksRestPose: true, profile: 'creature' };

/** A JavaScript string holds under 512 MiB. Half of that is twenty minutes of 60 joints at 120 frames a second. */
const checkSize = limitChecker({ 'bytes of text': 256 * 2 ** 20 });

export async function readBvh(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  checkSize('bytes of text', bytes.length);
  const warnings: string[] = [];
  const lines = new Lines(decodeText(bytes));
  const joints = parseHierarchy(lines);
  const motion = parseMotion(lines, joints.flatMap((joint) => joint.channels).length, warnings);
  const names = uniqueNames(joints.map(({ name }) => name));
  const nodes = joints.map(({ parent, offset }, node): RigNode => ({
    name: names[node],
    parent,
    translation: offset,
    rotation: newQuat(),
    scale: [1, 1, 1],
  }));
  const name = source.name.replace(/^.*[/\\]|\.bvh(\.gz)?$/gi, '') || 'take';
  const rig: Rig = {
    format: 'bvh',
    conventions: CONVENTIONS,
    nodes,
    order: [...nodes.keys()],
    joints: [],
    bindings: [],
    meshes: [],
    clips: motion.frames > 0 ? [clipOf(name, joints, motion, warnings)] : [],
  };
  return { rig, warnings };
}

function clipOf(name: string, joints: BvhJoint[], all: Motion, warnings: string[]): Clip {
  const channels = joints.flatMap((joint) => joint.channels);
  const leading = countLeadingFrames(all, channels);
  if (leading > 0)
    warnings.push('The take opens with a pose that it jumps away from, such as a T-pose, which is left out.');
  const motion = { ...all, frames: all.frames - leading, values: all.values.subarray(leading * all.columns) };
  return {
    name,
    duration: (motion.frames - 1) * motion.frameTime,
    looping: true,
    autoPlay: false,
    ...(!isLoop(motion, channels) && { isCapture: true }),
    tracks: tracksOf(joints, motion),
  };
}
