import { copyOf, newQuat } from '../../math/core.js';
import type { Conventions } from '../../rig/conventions.js';
import type { Rig, RigNode } from '../../rig/rig.js';
import type { FileSource, ReadResult } from '../source.js';
import { decodeText } from '../text.js';
import { parseHierarchy } from './hierarchy.js';
import { Lines } from './lines.js';
import { parseMotion } from './motion.js';
import { tracksOf } from './tracks.js';

const CONVENTIONS: Conventions = { forward: '+z', mayBeZUp: true, profile: 'creature' };

export async function readBvh(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const lines = new Lines(decodeText(bytes));
  const joints = parseHierarchy(lines);
  const motion = parseMotion(lines, joints.flatMap((joint) => joint.channels).length, warnings);
  const nodes = joints.map(({ name, parent, offset }): RigNode => ({
    name,
    parent,
    translation: copyOf(offset),
    rotation: newQuat(),
    scale: [1, 1, 1],
  }));
  const name = source.name.replace(/^.*[/\\]|\.bvh(\.gz)?$/gi, '');
  const clips =
    motion.frames > 0
      ? [
          {
            name,
            duration: (motion.frames - 1) * motion.frameTime,
            looping: true,
            autoPlay: false,
            tracks: tracksOf(joints, motion),
          },
        ]
      : [];
  const rig: Rig = {
    format: 'bvh',
    conventions: CONVENTIONS,
    nodes,
    order: [...nodes.keys()],
    joints: [],
    bindings: [],
    meshes: [],
    clips,
  };
  return { rig, warnings };
}
