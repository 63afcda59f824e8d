// Finds the walks and runs on a timeline that holds several actions.
import { vec3 } from 'gl-matrix';
import { AXIS_VECTORS } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { cutClip } from '../clip/cut.js';
import { densestKeys } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { withoutStops } from '../clip/stop-motion.js';
import { transformDirection } from '../math/affine.js';
import { headingOf, lerp, newVec3, toRadians } from '../math/core.js';
import { highest, likeness, lowest, percentile } from '../math/series.js';
import { centroidOf, ORIGIN } from '../math/vector.js';
import type { Clip, TimeRange } from '../rig/clip.js';
import { keepsCourse } from './course.js';
import { isLocomotion } from './locomotion.js';

/** Seconds: the shortest and longest stride. */
const STRIDE = { shortest: 0.2, longest: 4 };
/** Seconds between the frames looked at. They lie on keys, where an animator closes a loop. */
const FRAME = { shortest: 1 / 40, longest: 1 / 20 };
/** Seconds: no more of a clip is searched. */
const LONGEST_SEARCH = 1200;
/** Leg lengths: the least that the feet go from where they began. */
const LEAST_EXCURSION = 0.08;
/** Of that excursion: how near they must come back, and a miss that is only rounding. */
const CLOSED = 0.15;
/** The same for a capture, in which no two strides are alike. */
const ROUGHLY_CLOSED = 0.3;
const EXACT = 0.003;
/** Of a foot's range: how far from its partner's the middle may be. In half a stride, it is a whole range off. */
const LOPSIDED = 0.4;
/** A frame's step that is this many times those on either side is a cut to another action. */
const CUT = 3;
/** In a capture, feet that take this many times the usual stride to come back have stopped or turned round. */
const LINGERING = 1.6;
/** Strides of one walk are at least this alike in time and in size. */
const ALIKE = 0.85;

/** One frame: x, y and z of each foot from the hips, ahead along z, in leg lengths. */
type Feet = number[];

/** From one frame to another. */
interface Stretch {
  start: number;
  end: number;
  /** Seconds a stride, and the feet's mean range along the way. */
  period: number;
  size: number;
  /** How far the feet end from where they began, as a fraction of their excursion. */
  miss: number;
}

/** Each stretch of alike strides that is locomotion, in order. Its cost is in line with the clip's length. */
export function findWalks(
  character: Character,
  whole: Clip,
  isWalk = (range: TimeRange): boolean => isLocomotion(character, { ...cutClip(whole, range), name: '' }),
): TimeRange[] {
  const clip = withoutStops(whole);
  const times = frameTimes(clip);
  const frames = followFeet(character, clip, times);
  const closed = whole.isCapture ? ROUGHLY_CLOSED : CLOSED;
  const steps = frames.map((feet, frame) => gapBetween(feet, frames[frame + 1] ?? feet));
  const isCut = (frame: number): boolean =>
    steps[frame] > LEAST_EXCURSION &&
    steps[frame] > CUT * Math.max(steps[frame - 1] ?? 0, steps[frame + 1] ?? 0);

  /** The first return of the feet to where they are at `start`, after a whole stride. */
  function strideFrom(start: number): Stretch | undefined {
    let excursion = 0;
    for (let end = start + 1; end < times.length && !isCut(end - 1); end++) {
      const period = times[end] - times[start];
      if (period > STRIDE.longest || steps[end - 1] + steps[end] === 0) break;
      const gap = gapBetween(frames[start], frames[end]);
      excursion = Math.max(excursion, gap);
      if (
        period < STRIDE.shortest ||
        excursion < LEAST_EXCURSION ||
        gap > closed * excursion + steps[end - 1] / 2
      )
        continue;
      if (end + 1 < times.length && gapBetween(frames[start], frames[end + 1]) < gap) continue;
      const size = strideSize(character, frames.slice(start, end + 1));
      if (size !== undefined) return { start, end, period, size, miss: gap / excursion };
    }
    return undefined;
  }

  const strides = times.map((_, start) => (steps[start] > 0 ? strideFrom(start) : undefined));
  // A loop that was closed by hand comes first, then whatever closes best with the fullest swing, then the earliest.
  const merit = ({ size, miss }: Stretch): number =>
    Number(size.toPrecision(2)) * (miss < EXACT ? 2 : 1 - 2 * miss);
  const isTaken = new Uint8Array(times.length);
  const isFree = ({ start, end }: Stretch): boolean =>
    !isTaken[start] && !isTaken.subarray(start, end).includes(1);
  const found = strides.filter((stride) => !!stride);
  const longest = whole.isCapture
    ? LINGERING *
      percentile(
        found.map(({ period }) => period),
        0.5,
      )
    : Infinity;
  const merits = new Map(found.map((stride) => [stride, merit(stride)]));
  const ranked = found
    .filter(({ period }) => period <= longest)
    .sort((first, second) => merits.get(second)! - merits.get(first)!);
  const endingAt = new Map(ranked.toReversed().map((stride) => [stride.end, stride]));
  const isOnCourse = whole.isCapture && keepsCourse(character, clip);
  const walks: TimeRange[] = [];
  const isClosedByHand = ({ miss }: Stretch): boolean => miss < EXACT && !whole.isCapture;

  /** The frames that part the strides which `seed` is joined to, in order. */
  function grow(seed: Stretch): number[] {
    const joins = (next?: Stretch): next is Stretch =>
      !!next &&
      isFree(next) &&
      // Beside a loop that was closed by hand, a stride that only nearly closes is the blend to another action.
      (!isClosedByHand(seed) || isClosedByHand(next)) &&
      likeness(next.period, seed.period) > ALIKE &&
      likeness(next.size, seed.size) > ALIKE;
    const goesOn = (frames: number[]): boolean =>
      !isOnCourse || isOnCourse(frames.map((frame) => times[frame]));
    const ends = [seed.start, seed.end];
    for (let next = strides[seed.end]; joins(next) && goesOn([...ends, next.end]); next = strides[next.end])
      ends.push(next.end);
    for (
      let next = endingAt.get(seed.start);
      joins(next) && goesOn([next.start, ...ends]);
      next = endingAt.get(next.start)
    )
      ends.unshift(next.start);
    return ends;
  }

  // In a take, the odd stride sets off, stops or turns. One is judged only for want of two in a row.
  for (const fewest of whole.isCapture ? [2, 1] : [1]) {
    for (const seed of walks.length === 0 ? ranked : []) {
      if (!isFree(seed)) continue;
      const ends = grow(seed);
      if (ends.length <= fewest) continue;
      const [start, end] = [ends[0], ends[ends.length - 1]];
      isTaken.fill(1, start, end);
      // One stride that only nearly closes is a blend between actions, unless cuts set it apart.
      const isAlone = ends.length === 2 && !isClosedByHand(seed);
      const isApart = (start === 0 || isCut(start - 1)) && (end === times.length - 1 || isCut(end));
      const range: TimeRange = [times[start], times[end]];
      if ((!isAlone || isApart || walks.length === 0) && isWalk(range)) walks.push(range);
    }
  }
  return walks.sort(([first], [second]) => first - second);
}

function frameTimes(clip: Clip): number[] {
  const times = [0];
  for (const key of [...densestKeys(clip), clip.duration].filter(
    (time) => time <= Math.min(LONGEST_SEARCH, clip.duration),
  )) {
    const last = times[times.length - 1];
    const count = key - last < FRAME.shortest ? 0 : Math.ceil((key - last) / FRAME.longest);
    for (let frame = 1; frame <= count; frame++) times.push(lerp(last, key, frame / count));
  }
  return times;
}

function followFeet({ rig, rest, legs, legLength, forward }: Character, clip: Clip, times: number[]): Feet[] {
  const pelvis = rig.nodes[legs[0].chain[0]].parent;
  const poseAt = createPoser(
    rig,
    clip,
    legs.flatMap(({ foot, chain }) => [foot, chain[0]]),
  );
  const ahead = pelvis < 0 ? undefined : rest.vectorIn(pelvis, AXIS_VECTORS[forward]);
  const treads = legs.map(({ foot, tread }) => rest.pointIn(foot, tread));
  const hips = legs.map(({ chain, hip }) => rest.pointIn(chain[0], hip));
  return times.map((time) => {
    const { world } = poseAt(time / clip.duration);
    const placed = legs.map(({ chain }, leg) => vec3.transformMat4(newVec3(), hips[leg], world[chain[0]]));
    const middle = centroidOf(placed);
    const facing = headingOf(
      [0, 0, 1],
      ahead ? transformDirection(world[pelvis], ahead) : AXIS_VECTORS[forward],
    );
    return legs.flatMap(({ foot }, leg) => {
      const point = vec3.transformMat4(newVec3(), treads[leg], world[foot]);
      vec3.rotateY(point, vec3.subtract(point, point, middle), ORIGIN, toRadians(facing));
      return point.map((value) => value / legLength);
    });
  });
}

/** The root of the mean squared distance between the same feet in two frames. */
function gapBetween(first: Feet, second: Feet): number {
  let squares = 0;
  for (let at = 0; at < first.length; at++) squares += (first[at] - second[at]) ** 2;
  return Math.sqrt((3 * squares) / first.length);
}

/** The feet's middling range, if both feet of every pair cover the same ground. */
function strideSize({ legs }: Character, frames: Feet[]): number | undefined {
  const extentOf = (at: number): [middle: number, range: number] => {
    const [low, high] = [lowest(frames, (feet) => feet[at]), highest(frames, (feet) => feet[at])];
    return [(low + high) / 2, high - low];
  };
  const along = legs.map((_, leg) => extentOf(3 * leg + 2));
  const ranges = along.map(([, range], leg) => Math.hypot(range, extentOf(3 * leg)[1]));
  const isWhole = legs.every(({ pair }, leg) => {
    const partner = legs.findLastIndex((other) => other.pair === pair);
    return Math.abs(along[leg][0] - along[partner][0]) <= LOPSIDED * ranges[leg];
  });
  return isWhole ? percentile(ranges, 0.5, Math.floor) : undefined;
}
