import { facingForward } from '../analysis/face-forward.js';
import { withRestPose } from '../anatomy/capture/rest-pose.js';
import { createCharacter } from '../character/character.js';
import type { Rig } from '../rig/rig.js';

/** Seconds: about a stride, over which the sway of the hips evens out. */
const OPENING = 1.2;

/** Stands a skeleton up at the origin, and starts its clips there. */
export function standCapture(read: Rig): Rig {
  const rig = withRestPose(read);
  const character = createCharacter(rig);
  return {
    ...rig,
    clips: rig.clips.map((clip) => facingForward(character, clip, clip.isCapture ? OPENING : undefined)),
  };
}
