// Approximates a Blockbench curve with linear keys.
import { quat } from 'gl-matrix';
import type { SampledTrack } from '../../rig/clip.js';
import { clamp, newQuat, toRadians, type Quat, type Vec3 } from '../../math/core.js';
import { productOf } from '../../math/rotation.js';
import type { RigNode } from '../../rig/rig.js';
import { sampleTrack } from '../../rig/track.js';
import type { Evaluate, CurveSegment } from './curve.js';
import type { KeyChannel, Value } from './keys.js';
import { rotationOf } from './outliner.js';

/** One channel of one group in one clip. */
export interface Curve {
  node: number;
  channel: KeyChannel;
  segments: CurveSegment[];
  /** Degrees, units or a factor: what the keys are added to, or multiply. */
  rest: Vec3;
  /** Per axis, what a key is multiplied by first. */
  gains: Vec3;
  weight: Value;
  /** Whether a rotation follows the rest rotation, instead of adding to its angles. */
  composes: boolean;
  /** Interpolates by slerp between keys, instead of blending each Euler angle. */
  isSpherical: boolean;
}

/** Samples a second along a curve: fine enough that the checks see a speed, and not a row of kinks. */
const RATE = 120;
/** A cubic cut into this many straight pieces strays by about a thousandth of its rise. */
const MOST_CUBIC_PIECES = 32;
/** A clip longer than 20 seconds is sampled more coarsely. */
const MOST_PIECES = 20 * RATE;
/** Radians by which a straight piece may stray from blended angles. */
const ANGLE_TOLERANCE = toRadians(0.25);
/** Degrees: a piece must rotate well under 180°, or slerp could take it the other way round. */
const MAX_PIECE_ANGLE = 120;
/** Seconds that a jump takes. No frame rate shows it, and 32-bit key times can still hold it. */
const INSTANT = 1e-4;
/** A part that is scaled away keeps a matrix that can be inverted. */
const LEAST_SCALE = 1e-5;
const SAME_VALUE = 1e-9;

/** Into how many straight pieces each segment is cut. Cheap, so that limits can be checked first. */
export function piecesOf({ segments, channel, isSpherical, weight }: Curve, duration: number): number[] {
  return segments.map((segment) => {
    const { start, end, shape, expressions } = segment;
    if (end === start) return 1;
    const timed = samplesIn(end - start, duration);
    if (expressions.length > 0 || typeof weight === 'string') return timed;
    if (shape === 'eased') return Math.max(timed, channel === 'rotation' ? turningPieces(segment) : 1);
    if (shape === 'held' || (channel === 'rotation' && isSpherical)) return 1;
    const turning = channel === 'rotation' ? turningPieces(segment) : 1;
    return shape === 'curved' ? Math.max(turning, clamp(timed, 2, MOST_CUBIC_PIECES)) : turning;
  });
}

function samplesIn(span: number, duration: number): number {
  return Math.ceil(span * Math.min(RATE, MOST_PIECES / duration));
}

/** A rotation about one axis is exact in one piece, so sparse linear keys stay as sparse as they were keyed. */
function turningPieces({ start, end, valueAt }: CurveSegment): number {
  const [from, to] = [valueAt(start, Number), valueAt(end, Number)];
  const [x, y, z] = to.map((angle, axis) => Math.abs(angle - from[axis]));
  // Rotations about two axes at once bend the path by an eighth of their product, midway.
  const bend = toRadians(toRadians(x * y + y * z + z * x)) / 8;
  return clamp(
    Math.ceil(Math.max((x + y + z) / MAX_PIECE_ANGLE, Math.sqrt(bend / ANGLE_TOLERANCE))),
    1,
    MOST_PIECES,
  );
}

export function sampleCurve(curve: Curve, pieces: number[], evaluate: Evaluate): SampledTrack {
  const { segments, channel, weight } = curve;
  const isStepped =
    typeof weight === 'number' &&
    segments.length > 2 &&
    segments.every(({ shape, expressions }) => shape === 'held' && expressions.length === 0);
  const times: number[] = [];
  const values: number[][] = [];
  segments.forEach(({ start, end, valueAt }, index) => {
    const steps = isStepped || end === start ? 0 : pieces[index];
    for (let step = 0; step <= steps; step++) {
      const time = step > 0 && step === steps ? end : start + ((end - start) * step) / (steps || 1);
      const value = applied(curve, valueAt(time, evaluate), evaluate(weight, time));
      const last = times.length - 1;
      if (times[last] === time) {
        if (value.every((component, at) => Math.abs(component - values[last][at]) < SAME_VALUE)) continue;
        times[last] -= Math.min(INSTANT, (time - (times[last - 1] ?? time)) / 2);
      }
      times.push(time);
      values.push(value);
    }
  });
  return {
    kind: channel === 'position' ? 'translation' : channel,
    target: curve.node,
    interpolation: isStepped ? 'step' : 'linear',
    times: new Float64Array(times),
    values: new Float32Array(values.flat()),
  };
}

/** The translation, rotation or scale of a node whose channel is keyed to `keyed`. */
function applied({ channel, rest, gains, composes }: Curve, keyed: Vec3, weight: number): number[] {
  if (channel === 'scale') return keyed.map((value) => 1 + weight * (value - 1) || LEAST_SCALE);
  const change = keyed.map((value, axis) => weight * gains[axis] * value) as Vec3;
  if (channel === 'rotation' && composes) return productOf(rotationOf(rest), rotationOf(change));
  const sum = change.map((value, axis) => rest[axis] + value) as Vec3;
  return channel === 'rotation' ? rotationOf(sum) : sum;
}

/** The times at which `globalTrack` and IK sample. */
export function globalTimes(own: SampledTrack | undefined, duration: number): Float64Array {
  const steps = duration > 0 ? samplesIn(duration, duration) : 0;
  const grid = Array.from({ length: steps + 1 }, (_, step) => duration * (step / (steps || 1)));
  return Float64Array.from(new Set([...grid, ...(own?.times ?? [])])).sort();
}

/** The tracks, with the rotation of each of `globalNodes` freed from those of its ancestors. */
export function withGlobalRotations(
  nodes: readonly RigNode[],
  tracks: SampledTrack[],
  globalNodes: readonly number[],
  duration: number,
  reserve: (keys: number) => void,
): SampledTrack[] {
  const isRotation = ({ kind }: SampledTrack): boolean => kind === 'rotation';
  const rotations = new Map(tracks.filter(isRotation).map((track) => [track.target, track]));
  // Parents first, since a global node may lie below another.
  for (const node of globalNodes.toSorted((first, second) => first - second)) {
    const times = globalTimes(rotations.get(node), duration);
    for (let above = node; above >= 0; above = nodes[above].parent) reserve(times.length);
    rotations.set(node, globalTrack(nodes, rotations, node, times));
  }
  return [...tracks.filter((track) => !isRotation(track)), ...rotations.values()];
}

/** A track that holds the node's own rotation in model space, however its ancestors rotate. */
function globalTrack(
  nodes: readonly RigNode[],
  rotations: Map<number, SampledTrack>,
  target: number,
  times: Float64Array,
): SampledTrack {
  const rotationAt = (node: number, time: number): Quat => {
    const rotation: Quat = [...nodes[node].rotation];
    if (rotations.has(node)) sampleTrack(rotations.get(node)!, time, rotation);
    return rotation;
  };
  const values = new Float32Array(4 * times.length);
  times.forEach((time, key) => {
    const inherited = newQuat();
    for (let node = nodes[target].parent; node >= 0; node = nodes[node].parent) {
      quat.multiply(inherited, rotationAt(node, time), inherited);
    }
    values.set(
      quat.multiply(inherited, quat.conjugate(inherited, inherited), rotationAt(target, time)),
      4 * key,
    );
  });
  return { kind: 'rotation', target, interpolation: 'linear', times, values };
}
