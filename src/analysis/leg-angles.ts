import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS, type Anatomy, type Leg } from '../anatomy/anatomy.js';
import type { Clip } from '../rig/clip.js';
import { directionOf, newMat4, newVec3, toDegrees, wrapDegrees, type Vec3 } from '../rig/math.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { angleAbout, directionIn, segmentsOf, turned, type Segment } from './leg-shape.js';
import { createPoser } from './poser.js';

/** Degrees; entry i is at phase i / length. Both rise as the part's far end swings forward and up. */
export interface AngleTrace {
  /** The name of the part's node. */
  name: string;
  /** How far the part has turned against the one above it, since the rest pose. */
  local: Float32Array;
  /** Its pitch in the scene: 0 is level and ahead, -90 straight down. A flat foot reads 0. */
  world: Float32Array;
}

const SAMPLES = 120;

/** One trace for each segment of a leg, from the hip down, and one for its foot if it has an ankle. */
export function traceLegAngles(rig: Rig, anatomy: Anatomy, clip: Clip, legIndex: number): AngleTrace[] {
  const leg = anatomy.legs[legIndex];
  const rest = new Pose(rig);
  const segments = segmentsOf(rig, leg, rest);
  const ahead = aheadOf(leg, segments, AXIS_VECTORS[anatomy.forward], anatomy.legLength);
  const across = directionOf(ahead, 90);
  const parts = [...segments, ...(leg.ankle < 0 ? [] : [{ node: leg.ankle, span: ahead }])];
  const nodes = [rig.nodes[leg.chain[0]].parent, ...parts.map((part) => part.node)];
  // What each node does to these two directions of the rest pose tells its pitch.
  const [aheads, acrosses] = [ahead, across].map((direction) =>
    nodes.map((node) => (node < 0 ? direction : directionIn(direction, node, rest))),
  );
  const traces = parts.map(({ node }) => ({
    name: rig.nodes[node].name,
    local: new Float32Array(SAMPLES),
    world: new Float32Array(SAMPLES),
  }));

  const poseAt = createPoser(rig, clip, nodes);
  for (let sample = 0; sample < SAMPLES; sample++) {
    const { world } = poseAt(sample / SAMPLES);
    const matrices = nodes.map((node) => world[node] ?? newMat4());
    const pointing = matrices.map((matrix, index) => turned(aheads[index], matrix));
    parts.forEach(({ span }, index) => {
      const hinge = turned(acrosses[index + 1], matrices[index + 1]);
      const level = vec3.normalize(newVec3(), directionOf(hinge, -90)) as Vec3;
      const pitch = angleAbout(ahead, span, across) + angleAbout(level, pointing[index + 1], hinge);
      record(traces[index].world, sample, pitch);
      record(traces[index].local, sample, angleAbout(pointing[index], pointing[index + 1], hinge));
    });
  }
  return traces;
}

/** A leg under the body folds fore and aft; a sprawled one folds in the upright plane through its foot. */
function aheadOf({ hip, tread }: Leg, segments: Segment[], forward: Vec3, legLength: number): Vec3 {
  const outward = newVec3(tread[0] - hip[0], 0, tread[2] - hip[2]);
  const sideways = Math.abs(vec3.dot(outward, directionOf(forward, 90)));
  const isSprawled = segments.length > 1 && sideways > legLength / 2;
  return isSprawled ? (vec3.normalize(outward, outward) as Vec3) : forward;
}

/** Keeps each value within half a turn of the one before, so that a graph has no jumps. */
function record(trace: Float32Array, sample: number, radians: number): void {
  const before = sample > 0 ? trace[sample - 1] : -45;
  trace[sample] = before + wrapDegrees(toDegrees(radians) - before);
}
