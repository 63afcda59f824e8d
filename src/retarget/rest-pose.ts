import { mat3, vec3 } from 'gl-matrix';
import { transformOf } from '../clip/node-tracks.js';
import { newQuat, newVec3, originOf, type Quat, type Vec3 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { productOf } from '../math/rotation.js';

/** A node's rest transform in its parent's space, hinges included. */
export interface Rest {
  translation: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** A rig at rest. Node -1 stands for model space. */
export class BindPose {
  readonly locals: Rest[];
  private readonly world;
  private readonly turns: Quat[] = [];

  constructor(readonly rig: Rig) {
    const pose = new Pose(rig);
    this.world = pose.world;
    this.locals = rig.nodes.map((node, index) =>
      rig.joints.length > 0 ? { ...node, ...transformOf(pose, index) } : node,
    );
    for (const node of rig.order)
      this.turns[node] = productOf(this.turn(this.parent(node)), this.locals[node].rotation);
  }

  parent(node: number): number {
    return this.rig.nodes[node].parent;
  }

  turn(node: number): Quat {
    return this.turns[node] ?? newQuat();
  }

  /** Rotation and scale. */
  basis(node: number): number[] {
    return (node < 0 ? mat3.identity([]) : mat3.fromMat4([], this.world[node])) as number[];
  }

  /** In model space. */
  bone(from: number, to: number): Vec3 {
    return vec3.subtract(newVec3(), originOf(this.world[to]), originOf(this.world[from]));
  }
}
