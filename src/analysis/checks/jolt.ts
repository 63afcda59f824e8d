// Finds a break in velocity where a clip repeats.
import { vec3 } from 'gl-matrix';
import { newVec3, toRadians, type Vec3 } from '../../math/core.js';
import { between } from '../../math/vector.js';
import { isMoving, keyTimes } from '../../clip/keys.js';
import { highest, maxBy, phaseGap } from '../../math/series.js';
import type { CheckContext, Fault } from './check.js';
import type { PoseCache } from './pose-cache.js';
import { driftOf, legOf, type Probe } from './probes.js';

/** Of the clip: a shorter wait for the first key is rounding. */
const LATE = 0.004;
/** Leg lengths a stride: a smaller change of velocity cannot be seen. */
const VISIBLE_JOLT = 0.3;
/** Of a stride: a touch-down this near the seam is on it. */
const ON_SEAM = 0.04;
/** The start of a long take shows well enough how it moves inside. */
const MOST_FRAMES = 512;

export function findJolt(context: CheckContext): Fault | undefined {
  const { rig, character, clip, measurement, poses, rest, limits, generated } = context;
  // A generated gait is periodic by construction: any kink on its seam is one it has elsewhere too.
  if (generated) return undefined;
  const lands = (leg: number): boolean =>
    measurement.legs[leg].contacts
      .flat()
      .some((phase) => Math.abs(phaseGap(0, phase)) * measurement.strides < ON_SEAM);
  const feet = character.legs.map(({ foot, tread }) => ({ node: foot, point: rest.pointIn(foot, tread) }));
  const trunk = character.mass.points
    .filter(({ node }) => legOf(context, node) === undefined)
    .map(({ node, centre }) => ({ node, point: centre }));
  // A hard landing may stop the foot and the body abruptly, but only vertically.
  const isThump = character.legs.some((_, leg) => lands(leg));
  const yaw = toRadians(driftOf(context).yaw);
  const visible = (VISIBLE_JOLT * character.legLength * measurement.strides) / poses.frames;
  const ratios = [...feet, ...trunk].flatMap((probe) => {
    const arriving = stepOf(poses, probe, poses.frames - 1, isThump);
    const seam = vec3.distance(
      stepOf(poses, probe, 0, isThump),
      vec3.rotateY(arriving, arriving, newVec3(), yaw),
    );
    if (seam <= visible) return [];
    // Feet do the same things in turn, so what one does inside the clip another may do on the seam.
    const peers = feet.includes(probe) ? feet : [probe];
    const inside = highest(peers.map((peer) => largestJoltInside(poses, peer, isThump)));
    return [{ node: probe.node, value: seam / Math.max(inside, visible / limits.velocityJump) }];
  });
  const worst = maxBy(ratios, ({ value }) => value);
  if (!worst || worst.value <= limits.velocityJump) return undefined;
  const starts = clip.tracks.filter(isMoving).map((track) => keyTimes(track)[0]);
  return {
    leg: legOf(context, worst.node),
    phase: 0,
    value: worst.value,
    limit: limits.velocityJump,
    message: `"${rig.nodes[worst.node].name}" jolts where the clip repeats: the pose matches, but the velocity does not.`,
    hint:
      highest(starts) > LATE * clip.duration
        ? 'The first key is late on some tracks, and they hold still until it comes. Key every track at time 0.'
        : 'Give each track the same slope at its last key as at its first.',
    kind: 'velocity',
    form: 'hitch',
  };
}

/** In rig units a frame. It is taken across two frames, so that a kink between frames counts in full. */
function largestJoltInside(poses: PoseCache, probe: Probe, levelOnly: boolean): number {
  const length = Math.min(poses.frames, MOST_FRAMES);
  const steps = Array.from({ length }, (_, frame) => stepOf(poses, probe, frame, levelOnly));
  return highest(steps.slice(2).map((step, index) => vec3.distance(step, steps[index])));
}

function stepOf(poses: PoseCache, { point, node }: Probe, frame: number, levelOnly: boolean): Vec3 {
  const step = between(poses.place(point, node, frame), poses.place(point, node, frame + 1));
  if (levelOnly) step[1] = 0;
  return step;
}
