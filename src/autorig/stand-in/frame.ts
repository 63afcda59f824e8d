// Normalises a skeleton into the upright, unit-sized space in which the stand-in is drawn.
import { mat3, mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, originOf, type Mat4, type Vec3 } from '../../math/core.js';
import { Pose, type Skeleton } from '../../rig/pose.js';
import { jointsByNode } from '../../rig/rig.js';
import type { Loft } from './loft.js';

/** What is known of how the rig stands. Positions are in model space, in the rest pose. */
export interface StandInAnatomy {
  legs: readonly StandingLeg[];
  /** A level unit vector. */
  forward: Vec3;
  ground: number;
  legLength: number;
}

interface StandingLeg {
  /** From the hip down, without the ankle. */
  chain: readonly number[];
  /** -1 when the last segment itself stands on the ground. */
  ankle: number;
  tread: Vec3;
}

/** A node at rest, in the drawing's space: +z ahead, +x left, the ground at y = 0 and one leg length to 1. */
export interface StandInBone {
  node: number;
  pivot: Vec3;
  parent?: StandInBone;
  children: StandInBone[];
  /** The axis of its innermost hinge. */
  hinge?: Vec3;
  /** The axis of its innermost slide. */
  slide?: Vec3;
  /** From the drawing's space to the node's. */
  inverseBind: Mat4;
}

export interface StandInFrame {
  /** Parents first. Nodes that are not posed, or are scaled to nothing, are left out. */
  bones: StandInBone[];
  legs: FrameLeg[];
  /** The midpoint of the feet, on the ground. */
  centre: Vec3;
}

export interface FrameLeg {
  chain: StandInBone[];
  ankle?: StandInBone;
  tread: Vec3;
}

export type Draw = (bone: StandInBone, lofts: Loft[]) => void;

/** Ten times a detailed character, and about 200,000 triangles. The deepest nodes are the ones left out. */
const MAX_BONES = 1000;

/** Drawing in one upright space of unit size frees every shape from the file's axes and scales. */
export function frameOf(rig: Skeleton, anatomy: StandInAnatomy): StandInFrame {
  const { forward, ground, legLength } = anatomy;
  const toModel = newMat4();
  mat4.fromTranslation(toModel, [0, ground, 0]);
  mat4.rotateY(toModel, toModel, Math.atan2(forward[0], forward[2]));
  mat4.scale(toModel, toModel, [legLength, legLength, legLength]);
  const toDrawing = newMat4();
  mat4.invert(toDrawing, toModel);

  const bones = bonesOf(rig, toDrawing);
  const legs = anatomy.legs
    .map(({ chain, ankle, tread }): FrameLeg => {
      const [x, , z] = vec3.transformMat4(newVec3(), tread, toDrawing);
      return {
        chain: chain.flatMap((node) => bones.get(node) ?? []),
        ankle: bones.get(ankle),
        tread: [x, 0, z],
      };
    })
    .filter(({ chain }) => chain.length);
  const supports = legs.length
    ? legs.map(({ tread }) => tread)
    : Array.from(bones.values(), ({ pivot }) => pivot);
  const centre = newVec3();
  for (const [x, , z] of supports) vec3.scaleAndAdd(centre, centre, [x, 0, z], 1 / supports.length);
  return { bones: [...bones.values()], legs, centre };
}

function bonesOf(rig: Skeleton, toDrawing: Mat4): Map<number, StandInBone> {
  const pose = new Pose(rig);
  const joints = jointsByNode(rig);
  const bones = new Map<number, StandInBone>();
  for (const node of rig.order.slice(0, MAX_BONES)) {
    const placed = newMat4();
    const inverseBind = newMat4();
    if (!mat4.invert(inverseBind, mat4.multiply(placed, toDrawing, pose.world[node]))) continue;
    const bone: StandInBone = {
      node,
      pivot: originOf(placed),
      parent: bones.get(rig.nodes[node].parent),
      children: [],
      inverseBind,
    };
    for (const joint of joints[node].map((index) => rig.joints[index])) {
      const axis = vec3.transformMat3(newVec3(), joint.axis, mat3.fromMat4([], placed));
      vec3.normalize(axis, axis);
      if (joint.kind === 'translation') bone.slide = axis;
      else {
        bone.hinge = axis;
        vec3.transformMat4(bone.pivot, joint.pivot, placed);
      }
    }
    bone.parent?.children.push(bone);
    bones.set(node, bone);
  }
  return bones;
}
