import { mat4, vec3, vec4 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import { memoize } from '../../rig/memo.js';
import { nodesByName } from '../../rig/names.js';
import { Pose } from '../../rig/pose.js';
import { fitCamera } from '../../scene/camera.js';
import type { CourseFrame } from '../../scene/course.js';
import { followCamera, poseOnCourse } from '../../scene/follow.js';
import type { Frame, StageModel, StageMotion } from '../../scene/frame.js';
import { poseFrame } from '../../scene/posing.js';

export const nodesOf = memoize(({ skeleton }: StageModel) => nodesByName(skeleton));

const poseOf = memoize(({ skeleton }: StageModel) => new Pose(skeleton));

/** The pose and the camera of a frame, worked out by the code that drew it. */
export class ShownFrame {
  /** Per node, from its space to model space. */
  readonly world: Mat4[];
  /** From model space to clip space. */
  readonly toClip: Mat4;
  readonly aspect: number;
  readonly walker: Pick<StageMotion, 'legLength' | 'legNodes'>;

  constructor(readonly frame: Frame | CourseFrame) {
    const pose = poseOf(frame.model);
    const [toStage, camera, walker] =
      'course' in frame
        ? [poseOnCourse(pose, frame), followCamera(frame), frame.course]
        : [poseFrame(pose, frame), fitCamera(frame), frame.layers.at(-1)!.motion];
    // Other elements with this model use the same pose.
    this.world = pose.world.map((matrix) => [...matrix]);
    this.toClip = mat4.multiply(newMat4(), camera.viewProjection, toStage);
    this.aspect = frame.width / frame.height;
    this.walker = walker;
  }

  /** A point of a node's space, in model space. With no node it is there already. */
  place(local: Vec3, node: number | undefined): Vec3 {
    return node === undefined ? local : vec3.transformMat4(newVec3(), local, this.world[node]);
  }

  /** From -1 to 1 across the picture and up it, and then a depth. Behind the camera all are NaN. */
  project(position: Vec3): Vec3 {
    const [x, y, z, w] = vec4.transformMat4([0, 0, 0, 0], [...position, 1], this.toClip);
    return [x, y, z].map((value) => (w > 0 ? value / w : NaN)) as Vec3;
  }
}

export const shownFrameOf = memoize((frame: Frame | CourseFrame) => new ShownFrame(frame));
