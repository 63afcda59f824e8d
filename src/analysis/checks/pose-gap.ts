// Finds a jump in the pose where a clip repeats.
import { vec3 } from 'gl-matrix';
import type { Clip } from '../../rig/clip.js';
import { directionOf, newVec3, type Vec3 } from '../../math/core.js';
import { nodeOf } from '../../rig/rig.js';
import { between } from '../../math/vector.js';
import { isMoving, keyTimes } from '../../clip/keys.js';
import { highest, sum } from '../../math/series.js';
import { percent, type CheckContext, type Fault } from './check.js';
import { driftOf, legOf, type Drift, type Probe } from './probes.js';

/** Leg lengths from a part's centre to its probes, so that a part that turns on the spot is seen too. */
const PROBE_ARM = 0.1;
/** Of the pose gap: what may be left after carrying on for a frame or two, if only the closing key is missing. */
const UNEXPLAINED_GAP = 0.6;

export function findPoseGap(context: CheckContext): Fault | undefined {
  const { rig, character, clip, poses, rest, limits } = context;
  // A floor or a spare control that the clip never moves is not left behind by root motion.
  const moved = new Set<number>();
  for (const track of clip.tracks) {
    const node = nodeOf(rig, track);
    if (moved.has(node) || moved.has(rig.nodes[node].parent) || isMoving(track)) moved.add(node);
  }
  for (const node of rig.order) if (moved.has(rig.nodes[node].parent)) moved.add(node);
  const parts = character.mass.points.filter(({ node }) => moved.has(node));
  const probes = parts.flatMap(({ node, centre }) =>
    [0, 1, 2].map((axis): Probe => {
      const point = vec3.transformMat4(newVec3(), centre, rest.world[node]);
      point[axis] += PROBE_ARM * character.legLength;
      return { node, point: rest.pointIn(node, point) };
    }),
  );
  const gapsAfter = (drift: Drift): Vec3[] =>
    probes.map((probe) =>
      between(placeAtEnd(context, drift, probe, 0), poses.place(probe.point, probe.node, 0)),
    );
  const widest = (gaps: Vec3[]): number => highest(gaps.map((gap) => vec3.length(gap)));
  // Travel is for `root-drift` to report. But a body that alone fails to return must not be blamed on the feet.
  const drifts = [driftOf(context), { start: newVec3(), end: newVec3(), yaw: 0 }];
  const [drift, gaps] = drifts
    .map((candidate): [Drift, Vec3[]] => [candidate, gapsAfter(candidate)])
    .sort((first, second) => widest(first[1]) - widest(second[1]))[0];
  const value = widest(gaps) / character.legLength;
  if (!(value > limits.poseGap)) return undefined;

  const { node } = probes[gaps.findIndex((gap) => vec3.length(gap) === widest(gaps))];
  const fault = { leg: legOf(context, node), phase: 1, value, limit: limits.poseGap, kind: 'pose' };
  const jump = `"${rig.nodes[node].name}" jumps ${percent(value)} of the leg length`;
  if (!lacksClosingKey(context, drift, probes, gaps)) {
    const hint = 'End every track on the value it starts with.';
    return { ...fault, message: `The last pose is not the first: ${jump} where the clip repeats.`, hint };
  }
  const hint = 'The closing key is missing: repeat the first pose one frame after the last key.';
  return {
    ...fault,
    message: `The loop stops about a frame short: ${jump} where it repeats.`,
    hint,
    isMild: true,
  };
}

/** Where a probe is at a frame near the end, once the body is put back where it began. */
function placeAtEnd(
  { poses }: CheckContext,
  drift: Drift,
  { point, node }: Probe,
  framesEarly: number,
): Vec3 {
  const [x, y, z] = poses.place(point, node, poses.frames - framesEarly);
  const [backX, , backZ] = directionOf([x - drift.end[0], 0, z - drift.end[2]], -drift.yaw);
  return [drift.start[0] + backX, y, drift.start[2] + backZ];
}

/** Whether the gap is what a frame or two more of the same motion would close. */
function lacksClosingKey(context: CheckContext, drift: Drift, probes: Probe[], gaps: Vec3[]): boolean {
  const { clip, poses } = context;
  const steps = probes.map((probe) => {
    const leaving = between(
      ...([0, 1].map((on) => poses.place(probe.point, probe.node, on)) as [Vec3, Vec3]),
    );
    const arriving = between(placeAtEnd(context, drift, probe, 1), placeAtEnd(context, drift, probe, 0));
    return vec3.lerp(leaving, leaving, arriving, 0.5);
  });
  const dot = (first: Vec3[], second: Vec3[]): number =>
    sum(first.map((one, index) => vec3.dot(one, second[index])));
  const sampledFrames = dot(gaps, steps) / dot(steps, steps);
  const explained = (sampledFrames * dot(gaps, steps)) / dot(gaps, gaps);
  const keyFrames = ((sampledFrames / poses.frames) * clip.duration) / keySpacing(clip);
  return explained > 1 - UNEXPLAINED_GAP ** 2 && keyFrames > 0.4 && keyFrames < 2.5;
}

/** Seconds between the keys of the densest track. */
function keySpacing(clip: Clip): number {
  const keys = highest(clip.tracks.map((track) => keyTimes(track).length));
  return clip.duration / (keys - 1);
}
