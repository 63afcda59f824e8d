// Selects the bones that the stand-in draws as its body.
import { vec3 } from 'gl-matrix';
import type { StandInBone, StandInFrame } from './frame.js';

/** A bone that is drawn, outside the legs; or a hip, which stands for its whole leg. */
export interface BodyBone {
  bone: StandInBone;
  /** Absent for a root of the body, whose own pivot may be anywhere. */
  parent?: BodyBone;
  children: BodyBone[];
  isHip: boolean;
  /** The total length of the bones below it, in leg lengths. */
  subtreeLength: number;
}

/** Leg lengths. A root lower than this is a handle on the floor, as exporters add, and not a body. */
const HANDLE_HEIGHT = 0.2;
/** Leg lengths. Root controls, IK targets and knee poles lie below this; heads, arms and tails start above it. */
const CONTROL_HEIGHT = 0.75;
/** A control is a lone node, or a node and the marker of its end. */
const CONTROL_SIZE = 2;

/** The body, parents first, without the armature roots, IK controls and cameras that files also hold. */
export function bodyBonesOf({ bones, legs }: StandInFrame): BodyBone[] {
  const hips = new Set(legs.map(({ chain }) => chain[0]));
  const ankles = new Set(legs.map(({ ankle }) => ankle));
  const sizes = new Map<StandInBone, number>();
  const aboveLegs = new Set<StandInBone | undefined>();
  for (const bone of bones.toReversed()) {
    sizes.set(
      bone,
      bone.children.reduce((sum, child) => sum + sizes.get(child)!, 1),
    );
    if (hips.has(bone) || aboveLegs.has(bone)) aboveLegs.add(bone.parent);
  }
  const isHandle = (bone: StandInBone): boolean =>
    bone.pivot[1] < (aboveLegs.has(bone) && !bone.hinge ? CONTROL_HEIGHT : HANDLE_HEIGHT) &&
    !bone.children.some((child) => hips.has(child)) &&
    bone.children.some((child) => 2 * sizes.get(child)! >= sizes.get(bone)! && child.children.length > 0);
  const isControl = (bone: StandInBone, isLoose: boolean): boolean =>
    sizes.get(bone)! <= CONTROL_SIZE &&
    !(bone.hinge || bone.slide || hips.has(bone) || aboveLegs.has(bone)) &&
    (isLoose || (aboveLegs.has(bone.parent) && bone.pivot[1] < CONTROL_HEIGHT));

  const members = new Map<StandInBone | undefined, BodyBone>();
  const handles = new Set<StandInBone | undefined>([undefined]);
  for (const bone of bones) {
    const parent = members.get(bone.parent);
    const isLoose = handles.has(bone.parent);
    if (!(isLoose || parent) || parent?.isHip || ankles.has(bone) || isControl(bone, isLoose)) continue;
    if (isLoose && !hips.has(bone) && isHandle(bone)) handles.add(bone);
    else members.set(bone, join(bone, parent, hips.has(bone)));
  }
  // A rig of nothing but loose nodes still shows that it is there.
  if (!members.size) return bones.slice(0, 1).map((bone) => join(bone, undefined, false));
  const figure = [...members.values()];
  for (const { bone, parent, subtreeLength } of figure.toReversed()) {
    if (parent) parent.subtreeLength += subtreeLength + vec3.distance(parent.bone.pivot, bone.pivot);
  }
  return figure;
}

function join(bone: StandInBone, parent: BodyBone | undefined, isHip: boolean): BodyBone {
  const member: BodyBone = { bone, parent, children: [], isHip, subtreeLength: isHip ? 1 : 0 };
  parent?.children.push(member);
  return member;
}
