import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../../anatomy/anatomy.js';
import type { Clip } from '../../rig/clip.js';
import { directionOf, headingOf, newVec3, toRadians, type Vec3 } from '../../rig/math.js';
import { isWithin } from '../../rig/rig.js';
import { firstKeyTime, isMoving, keyTimes } from '../keys.js';
import { directionIn, intoNode, turned } from '../leg-shape.js';
import { massOf } from '../mass.js';
import { significant } from '../report.js';
import { highest, lowest, maxBy, phaseGap, sum } from '../series.js';
import { degrees, percent, type Check, type Evidence, type Fault } from './check.js';

/** A point that rides on a node, in its space. */
interface Probe {
  node: number;
  point: Vec3;
}

/** What the body has done by the end of the clip. */
interface Drift {
  start: Vec3;
  end: Vec3;
  /** Degrees clockwise. */
  yaw: number;
}

/** Leg lengths from a part's centre to its probes, so that a part that turns on the spot is seen too. */
const PROBE_ARM = 0.1;
/** Of the clip: a shorter wait for the first key is rounding. */
const LATE = 0.004;
/** Leg lengths a stride: a smaller change of velocity cannot be seen. */
const VISIBLE_JOLT = 0.3;
/** Of a stride: a touch-down this near the seam is on it. */
const ON_SEAM = 0.04;
/** Of the pose gap: what may be left after carrying on for a frame or two, if only the closing key is missing. */
const UNEXPLAINED_GAP = 0.6;

export const checkDrift: Check = (evidence) => {
  const { measurement, anatomy, limits } = evidence;
  const { start, end, yaw } = driftOf(evidence);
  const distance = Math.hypot(end[0] - start[0], end[2] - start[2]);
  const value = distance / (measurement.stride || anatomy.legLength);
  const faults: Fault[] = [];
  if (value > limits.travel) {
    const message = `The body travels ${significant(distance, 3)} units over the loop, so a game must not move it as well.`;
    faults.push({ phase: 1, value, limit: limits.travel, message, kind: 'travel' });
  }
  if (Math.abs(yaw) > limits.yaw) {
    const message = `The body turns ${degrees(Math.abs(yaw))} over the loop.`;
    faults.push({ phase: 1, value: Math.abs(yaw), limit: limits.yaw, message, kind: 'yaw' });
  }
  // A loop that stops a frame short leaves the body a frame of sway from its start.
  const isSway = faults.length > 0 && !measurement.rootMotion && findPoseGap(evidence)?.isMild;
  return isSway ? [] : faults;
};

export const checkSeam: Check = (evidence) => {
  const pose = findPoseGap(evidence);
  const late = findLateStart(evidence);
  const faults = [pose, late ?? (pose ? undefined : findJolt(evidence))];
  return faults.filter((fault) => fault !== undefined);
};

function driftOf({ rig, anatomy, film, rest }: Evidence): Drift {
  const node = anatomy.body >= 0 ? anatomy.body : rig.order[0];
  const { legs, forward } = anatomy;
  const hips = newVec3();
  for (const leg of legs) vec3.scaleAndAdd(hips, hips, leg.hip, 1 / legs.length);
  const point = intoNode(hips, node, rest);
  const ahead = directionIn(AXIS_VECTORS[forward], node, rest);
  const [first, last] = [0, film.frames].map((frame) => turned(ahead, film.matrix(node, frame)));
  return {
    start: film.place(point, node, 0),
    end: film.place(point, node, film.frames),
    yaw: headingOf(first, last),
  };
}

/** Where a probe is at a frame near the end, once the body is put back where it began. */
function placeAtEnd({ film }: Evidence, drift: Drift, { point, node }: Probe, framesEarly: number): Vec3 {
  const [x, y, z] = film.place(point, node, film.frames - framesEarly);
  const [backX, , backZ] = directionOf([x - drift.end[0], 0, z - drift.end[2]], -drift.yaw);
  return [drift.start[0] + backX, y, drift.start[2] + backZ];
}

function findPoseGap(evidence: Evidence): Fault | undefined {
  const { rig, anatomy, film, rest, limits } = evidence;
  const probes = massOf(rig).lumps.flatMap(({ node, centre }) =>
    [0, 1, 2].map((axis): Probe => {
      const point = vec3.transformMat4(newVec3(), centre, rest.world[node]) as Vec3;
      point[axis] += PROBE_ARM * anatomy.legLength;
      return { node, point: intoNode(point, node, rest) };
    }),
  );
  const gapsAfter = (drift: Drift): Vec3[] =>
    probes.map((probe) =>
      between(placeAtEnd(evidence, drift, probe, 0), film.place(probe.point, probe.node, 0)),
    );
  const widest = (gaps: Vec3[]): number => highest(gaps.map((gap) => vec3.length(gap)));
  // Travel is for `root-drift` to report. But a body that alone fails to return must not be blamed on the feet.
  const drifts = [driftOf(evidence), { start: newVec3(), end: newVec3(), yaw: 0 }];
  const [drift, gaps] = drifts
    .map((candidate): [Drift, Vec3[]] => [candidate, gapsAfter(candidate)])
    .sort((first, second) => widest(first[1]) - widest(second[1]))[0];
  const value = widest(gaps) / anatomy.legLength;
  if (!(value > limits.poseGap)) return undefined;

  const { node } = probes[gaps.findIndex((gap) => vec3.length(gap) === widest(gaps))];
  const fault = { leg: legOf(evidence, node), phase: 1, value, limit: limits.poseGap, kind: 'pose' };
  const jump = `"${rig.nodes[node].name}" jumps ${percent(value)} of the leg length`;
  if (!lacksClosingKey(evidence, drift, probes, gaps)) {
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

/** Whether the gap is what a frame or two more of the same motion would close. */
function lacksClosingKey(evidence: Evidence, drift: Drift, probes: Probe[], gaps: Vec3[]): boolean {
  const { clip, film } = evidence;
  const startFrame = Math.min(film.frames - 1, Math.ceil((firstKeyTime(clip) / clip.duration) * film.frames));
  const steps = probes.map((probe) => {
    const leaving = between(
      ...([0, 1].map((on) => film.place(probe.point, probe.node, startFrame + on)) as [Vec3, Vec3]),
    );
    const arriving = between(placeAtEnd(evidence, drift, probe, 1), placeAtEnd(evidence, drift, probe, 0));
    return vec3.lerp(leaving, leaving, arriving, 0.5) as Vec3;
  });
  const dot = (first: Vec3[], second: Vec3[]): number =>
    sum(first.map((one, index) => vec3.dot(one, second[index])));
  const filmFrames = dot(gaps, steps) / dot(steps, steps);
  const explained = (filmFrames * dot(gaps, steps)) / dot(gaps, gaps);
  const keyFrames = ((filmFrames / film.frames) * clip.duration) / keySpacing(clip);
  return explained > 1 - UNEXPLAINED_GAP ** 2 && keyFrames > 0.4 && keyFrames < 2.5;
}

/** Seconds between the keys of the densest track. */
function keySpacing(clip: Clip): number {
  const keys = highest(clip.tracks.map((track) => keyTimes(track).length));
  return (clip.duration - firstKeyTime(clip)) / (keys - 1);
}

function findLateStart({ clip }: Evidence): Fault | undefined {
  const wait = firstKeyTime(clip);
  if (wait <= LATE * clip.duration) return undefined;
  return {
    phase: 0,
    value: wait / clip.duration,
    limit: LATE,
    message: `The walker freezes for ${significant(wait, 2)} s at the start of every loop.`,
    hint: `The first key is late: move every key ${significant(wait, 3)} s earlier, so that the first is at time 0.`,
    kind: 'velocity',
    isMild: true,
  };
}

function findJolt(evidence: Evidence): Fault | undefined {
  const { rig, anatomy, clip, measurement, film, rest, limits, generated } = evidence;
  // A generated gait is periodic by construction: any kink on its seam is one it has elsewhere too.
  if (generated) return undefined;
  const lands = (leg: number): boolean =>
    measurement.legs[leg].contacts
      .flat()
      .some((phase) => Math.abs(phaseGap(0, phase)) * measurement.strides < ON_SEAM);
  const feet = anatomy.legs.map(({ foot, tread }) => ({ node: foot, point: intoNode(tread, foot, rest) }));
  const trunk = massOf(rig)
    .lumps.filter(({ node }) => legOf(evidence, node) === undefined)
    .map(({ node, centre }) => ({ node, point: centre }));
  // A thump stops the foot and the body dead, but only in their fall.
  const isThump = anatomy.legs.some((_, leg) => lands(leg));
  const yaw = toRadians(driftOf(evidence).yaw);
  const jolts = [...feet, ...trunk].map((probe) => ({ ...probe, ...joltsOf(evidence, probe, isThump, yaw) }));
  // Feet do the same things in turn, so what one does inside the clip another may do on the seam.
  const ofFeet = highest(jolts.slice(0, feet.length).map(({ inside }) => inside));
  const least = (VISIBLE_JOLT * anatomy.legLength * measurement.strides) / film.frames / limits.velocityJump;
  const ratios = jolts.map(({ node, seam, inside }, index) => ({
    node,
    value: seam / Math.max(least, index < feet.length ? ofFeet : inside),
  }));
  const worst = maxBy(ratios, ({ value }) => value);
  if (!worst || worst.value <= limits.velocityJump) return undefined;
  const starts = clip.tracks.filter(isMoving).map((track) => -keyTimes(track)[0]);
  return {
    leg: legOf(evidence, worst.node),
    phase: 0,
    value: worst.value,
    limit: limits.velocityJump,
    message: `"${rig.nodes[worst.node].name}" jolts where the clip repeats: the pose matches, but the velocity does not.`,
    hint:
      -lowest(starts) > LATE * clip.duration
        ? 'The first key is late on some tracks, and they hold still until it comes. Key every track at time 0.'
        : 'Give each track the same slope at its last key as at its first.',
    kind: 'velocity',
    isMild: true,
  };
}

/** A probe's change of velocity at the seam, and its largest inside the clip, in rig units a frame. */
function joltsOf(
  { film }: Evidence,
  { point, node }: Probe,
  levelOnly: boolean,
  yaw: number,
): { seam: number; inside: number } {
  const places = [
    ...film.map((frame) => film.place(point, node, frame)),
    film.place(point, node, film.frames),
  ];
  if (levelOnly) for (const place of places) place[1] = 0;
  const steps = film.map((frame) => between(places[frame], places[frame + 1]));
  // Across two frames, so that a kink between frames counts in full.
  const inside = highest(steps.slice(2).map((step, index) => vec3.distance(step, steps[index])));
  const arriving = vec3.rotateY(newVec3(), steps[film.frames - 1], newVec3(), yaw);
  return { seam: vec3.distance(steps[0], arriving), inside };
}

function legOf({ rig, anatomy }: Evidence, node: number): number | undefined {
  const leg = anatomy.legs.findIndex(({ chain, ankle }) =>
    [chain[0], ankle].some((top) => top >= 0 && isWithin(rig.nodes, node, top)),
  );
  return leg < 0 ? undefined : leg;
}

function between(from: Vec3, to: Vec3): Vec3 {
  return vec3.subtract(newVec3(), to, from) as Vec3;
}
