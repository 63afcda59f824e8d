import { mat3, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Vec3 } from '../math/core.js';
import type { Clip } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { INSTANT, type NodeTrack } from './node-tracks.js';

export interface Repetition {
  /** One cycle. */
  clip: Clip;
  cycles: number;
  /** Seconds before the first key. */
  start: number;
  /** How far the body gets in one cycle, in model space; zero without root motion. */
  travel: Vec3;
}

/** Of a track's largest value: what 32-bit keys cannot tell apart, and what an exporter's rounding leaves. */
const NO_CHANGE = 2e-7;
const CLOSED_SEAM = 1e-5;
/** A node that ends at least this fraction of the body's travel away carries that travel. */
const CARRIER_FRACTION = 0.25;
/** About 60 MB. */
const MOST_KEYS = 4_000_000;

/** Lays one cycle's tracks end to end from `start`. A track that never changes gets just two keys. */
export function* repeatTracks(
  rig: Rig,
  tracks: Iterable<NodeTrack>,
  repetition: Repetition,
  onProgress?: (fraction: number) => void,
): Generator<NodeTrack> {
  const { clip, cycles, start, travel } = repetition;
  // A single cycle may be long, and is never held whole.
  const all = cycles > 1 ? [...tracks] : undefined;
  if (all)
    checkRepeats(
      cycles,
      all.reduce((sum, { times }) => sum + times.length, 0),
      MOST_KEYS,
    );
  let done = 0;
  const pose = new Pose(rig).sample(clip, 0).updateWorld();
  for (const given of all ?? tracks) {
    if (all) onProgress?.(done++ / all.length);
    const track = given.kind === 'rotation' ? { ...given, values: withSteadySign(given.values) } : given;
    const [first] = track.values;
    const size = track.values.reduce((most, value) => Math.max(most, Math.hypot(...value)), 0);
    if (track.values.every((value) => distance(value, first) <= NO_CHANGE * size)) {
      const times = clip.duration > 0 ? [start, start + cycles * clip.duration] : [start];
      yield { ...track, times, values: times.map(() => first) };
      continue;
    }
    const repeated = repeat(track, repetition, advanceOf(track, pose, travel), CLOSED_SEAM * size);
    yield track.kind === 'rotation' ? { ...repeated, values: withSteadySign(repeated.values) } : repeated;
  }
}

/** Call before repeating a cycle of `keys` keys. One cycle is always allowed: it is in memory already. */
export function checkRepeats(cycles: number, keys: number, mostKeys: number): void {
  const most = Math.max(1, Math.floor(mostKeys / keys));
  if (cycles > most)
    throw new WalkerError('too-large', `${cycles} cycles need too many keys, and at most ${most} fit`);
}

function repeat(
  track: NodeTrack,
  repetition: Repetition,
  advance: Vec3 | undefined,
  seam: number,
): NodeTrack {
  const { clip, cycles, start } = repetition;
  const last = track.times.length - 1;
  const [first, final] = [track.values[0], track.values[last]];
  const gap = distance(first, track.kind === 'rotation' ? withSteadySign([first, final])[1] : final);
  const isClosed = !!advance || gap <= seam;
  const times: number[] = [];
  const values: number[][] = [];
  const add = (cycle: number, time: number, value: number[]): void => {
    times.push(start + cycle * clip.duration + time);
    values.push(advance ? value.map((component, axis) => component + cycle * advance[axis]) : value);
  };
  for (let cycle = 0; cycle < cycles; cycle++) {
    for (let key = 0; key < last; key++) add(cycle, track.times[key], track.values[key]);
    // A clip that does not close keeps its jump, as it would if a game looped it.
    if (!isClosed) add(cycle, clip.duration - (cycle < cycles - 1 ? INSTANT : 0), final);
  }
  if (isClosed) add(cycles, 0, first);
  return { ...track, times, values };
}

/** Under root motion, what a node that carries the travel gains in a cycle, in its parent's space. */
function advanceOf({ kind, target, values }: NodeTrack, pose: Pose, travel: Vec3): Vec3 | undefined {
  if (kind !== 'translation' || vec3.length(travel) === 0) return undefined;
  const gain = vec3.subtract(newVec3(), values[values.length - 1] as Vec3, values[0] as Vec3);
  const parent = pose.world[pose.skeleton.nodes[target].parent] ?? newMat4();
  const inModel = vec3.transformMat3(newVec3(), gain, mat3.fromMat4(mat3.create(), parent));
  return vec3.dot(inModel, travel) >= CARRIER_FRACTION * vec3.squaredLength(travel) ? gain : undefined;
}

/** q and -q are one rotation, but a player that blends keys component by component would go the long way round. */
function withSteadySign(rotations: number[][]): number[][] {
  let previous = rotations[0];
  return rotations.map((rotation) => {
    const agreement = rotation.reduce((sum, value, component) => sum + value * previous[component], 0);
    return (previous = agreement < 0 ? rotation.map((value) => -value) : rotation);
  });
}

function distance(first: number[], second: number[]): number {
  return first.reduce((most, value, component) => Math.max(most, Math.abs(value - second[component])), 0);
}
