// Takes the legs from a rig's humanoid map, so that no skirt, hair or helper bone is mistaken for one.
import { namesByNode } from '../rig/names.js';
import { isWithin, type Rig } from '../rig/rig.js';
import type { LegHint } from './anatomy.js';
import { findStandingPose, type StandingPose } from './standing-pose.js';
import { subjectOf } from './subject.js';

type Humanoid = NonNullable<Rig['humanoid']>;

const SIDES = ['left', 'right'] as const;

/** A leg that no mesh covers down to the shin is found from the bones, as in a file of clips. */
export function standHumanoid(rig: Rig, bones: Humanoid): StandingPose {
  const subject = subjectOf(rig);
  const isCovered = SIDES.every((side) =>
    rig.order.some(
      (node) => subject.patches[node].length > 0 && isWithin(rig.nodes, node, bones[`${side}LowerLeg`]),
    ),
  );
  const names = namesByNode(rig);
  const hints = SIDES.map((side): LegHint => ({
    hip: names.get(bones[`${side}UpperLeg`]),
    foot: names.get(bones[`${side}Foot`])!,
    side,
  }));
  return findStandingPose(
    isCovered ? subject : { ...subject, patches: subject.patches.map(() => []) },
    hints,
  );
}
