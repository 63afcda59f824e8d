// Lowers the hips and all that they carry: by their nodes, or on a rig with joints by the slide that bobs them.
import { vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { trunkOf } from '../character/trunk-nodes.js';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { clamp } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { JointAxis } from '../rig/rest-pose.js';
import { withAncestors } from '../rig/rig.js';

/** Leg lengths: any lower, and it is no longer the same walk. */
const LOWEST = 0.15;
/** The least part of a slide's travel that must be upward. */
const UPRIGHT = 0.9;

export class Hips {
  readonly nodes: number[] = [];
  readonly channels: PoseChannel[];
  private readonly slide?: JointAxis;

  constructor(private readonly character: Character) {
    const { rig, rest, body } = character;
    if (rig.joints.length === 0) this.nodes = trunkOf(character);
    else
      this.slide = [...withAncestors(rig, [body])]
        .flatMap((node) => rest.jointAxes(node))
        .find(({ slides, axis }) => slides && Math.abs(axis[1]) > UPRIGHT * vec3.length(axis));
    this.channels = this.slide
      ? [{ kind: 'joint', target: this.slide.joint }]
      : this.nodes.map((target) => ({ kind: 'translation', target }));
  }

  /** Rig units by which they can go down from `pose`. */
  roomIn({ jointValues }: Pose): number {
    const { slide, nodes, character } = this;
    const most = LOWEST * character.legLength;
    if (!slide) return nodes.length > 0 ? most : 0;
    const { joint, axis, rest, min, max } = slide;
    return clamp((jointValues[joint] - rest - (axis[1] > 0 ? min : max)) * axis[1], 0, most);
  }

  /** Leaves `world` stale. */
  lower(pose: Pose, drop: number): Pose {
    if (this.slide) {
      const { joint, axis, rest, min, max } = this.slide;
      const limited = (value: number): number => clamp(value, rest + min, rest + max);
      pose.jointValues[joint] = limited(limited(pose.jointValues[joint]) - drop / axis[1]);
    }
    for (const node of this.nodes) pose.shift(node, [0, -drop, 0]);
    return pose;
  }
}
