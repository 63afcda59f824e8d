// Finds a jump in the pose where a clip repeats, and weighs it by how much of the body makes it.
import { vec3 } from 'gl-matrix';
import { directionOf, newVec3, type Vec3 } from '../../math/core.js';
import { between } from '../../math/vector.js';
import { keySpacing, movedNodesOf } from '../../clip/keys.js';
import { highest, sum } from '../../math/series.js';
import { percent, type CheckContext, type Fault } from './check.js';
import { driftOf, legOf, sizeUnitOf, type Drift, type Probe } from './probes.js';

/** Leg lengths from a part's centre to its probes, so that a part that turns on the spot is seen too. */
const PROBE_ARM = 0.1;
/** Of the body's surface: a jump counts in full when a foot makes it, or this much of the body. */
const SEEN_SHARE = 0.04;
/** Of the pose gap: what may be left after carrying on for a frame or two, if only the closing key is missing. */
const UNEXPLAINED_GAP = 0.6;

export function findPoseGap(context: CheckContext): Fault | undefined {
  const { rig, character, clip, poses, rest, limits } = context;
  // A floor or a spare control that the clip never moves is not left behind by root motion.
  const moved = movedNodesOf(rig, clip);
  for (const node of rig.order) if (moved.has(rig.nodes[node].parent)) moved.add(node);
  const parts = character.mass.points.filter(({ node }) => moved.has(node));
  const probes = parts.flatMap(({ node, centre, fraction }) =>
    [0, 1, 2].map((axis) => {
      const point = vec3.transformMat4(newVec3(), centre, rest.world[node]);
      point[axis] += PROBE_ARM * character.legLength;
      const isFoot = character.legs.some(({ ankle, foot }) => node === (ankle < 0 ? foot : ankle));
      return { node, point: rest.pointIn(node, point), share: isFoot ? 1 : fraction };
    }),
  );
  const gapsAfter = (drift: Drift): Vec3[] =>
    probes.map((probe) =>
      between(placeAtEnd(context, drift, probe, 0), poses.place(probe.point, probe.node, 0)),
    );
  const widest = (gaps: Vec3[]): number => highest(gaps, vec3.length);
  // Travel is for `root-drift` to report. But a body that alone fails to return must not be blamed on the feet.
  const drifts = [driftOf(context), { start: newVec3(), end: newVec3(), yaw: 0 }];
  const [drift, gaps] = drifts
    .map((candidate): [Drift, Vec3[]] => [candidate, gapsAfter(candidate)])
    .sort((first, second) => widest(first[1]) - widest(second[1]))[0];
  const jumps = parts
    .map((_, part) => ({
      ...probes[3 * part],
      value: widest(gaps.slice(3 * part, 3 * part + 3)) / character.legLength,
    }))
    .sort((first, second) => second.value - first.value);
  if (!(jumps[0]?.value > limits.poseGap)) return undefined;

  let share = 0;
  const weighty = jumps.find((jump) => (share += jump.share) >= SEEN_SHARE);
  const weight = (weighty?.value ?? 0) / sizeUnitOf(character);
  const { node, value } = weighty && weight > limits.seenGap ? weighty : jumps[0];
  const jump = `"${rig.nodes[node].name}" jumps ${percent(value)} of the leg length`;
  const fault = { leg: legOf(context, node), phase: 1, value, limit: limits.poseGap, kind: 'pose' };
  const isSlight = weight <= limits.seenGap;
  if (lacksClosingKey(context, drift, probes, gaps)) {
    return {
      ...fault,
      message: `The loop stops about a frame short: ${jump} where it repeats.`,
      hint: 'The closing key is missing: repeat the first pose one frame after the last key.',
      kind: 'closing',
      form: isSlight ? 'slight' : 'hitch',
    };
  }
  return {
    ...fault,
    message: `The last pose is not the first: ${jump} where the clip repeats.`,
    hint: 'End every track on the value it starts with.',
    form: isSlight ? 'slight' : weight <= limits.grossGap ? 'small' : undefined,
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
