// What the search for an anatomy starts from: a rig's geometry and motion, less what is not the walker's.
import { vec3 } from 'gl-matrix';
import { newVec3, type Vec3 } from '../math/core.js';
import { percentile } from '../math/series.js';
import type { Rig } from '../rig/rig.js';
import { sampleTrack } from '../rig/track.js';
import { ClipSamples, type ClipWindow } from './clip-samples.js';
import { travelNameScore } from './names.js';
import { patchesByNode, type Patch } from './patches.js';

/** A part that clips shrink to this fraction on two axes cannot be seen. */
const VANISHED = 0.02;
/** A scale at rest that is larger may be a change of units: centimetres, applied twice, give 0.0001. */
const LEAST_UNIT = 1e-5;

export interface Subject {
  rig: Rig;
  motion: ClipSamples;
  /** Per node, the geometry that it carries for the walker. */
  patches: Patch[][];
  /** The nodes whose geometry is no part of the walker's visible body. */
  foreign: ReadonlySet<number>;
  /** The nodes that are scaled to nothing while it walks, each with that scale. */
  hidden: ReadonlyMap<number, Vec3>;
}

export function subjectOf(rig: Rig): Subject {
  const motion = new ClipSamples(rig);
  const patches = patchesByNode(rig);
  const hidden = findHidden(rig, motion);
  const unseen = new Set<number>();
  for (const node of rig.order) if (hidden.has(node) || unseen.has(rig.nodes[node].parent)) unseen.add(node);
  const whole = { rig, motion, patches, foreign: new Set<number>(), hidden: new Map() };
  const isAnyLeft = patches.some((own, node) => own.length > 0 && !unseen.has(node));
  return isAnyLeft ? without({ ...whole, hidden }, unseen) : whole;
}

export function without(subject: Subject, nodes: Iterable<number>): Subject {
  const foreign = new Set([...subject.foreign, ...nodes]);
  return { ...subject, foreign, patches: subject.patches.map((own, node) => (foreign.has(node) ? [] : own)) };
}

/** The walks decide, where any clip is named as one; otherwise most clips do, or the rest pose. */
function findHidden({ nodes, order, clips }: Rig, motion: ClipSamples): Map<number, Vec3> {
  const walks = motion.windows.filter(({ clip }) => travelNameScore(clip.name) !== 0);
  const windows = walks.length > 0 ? walks : motion.windows;
  const scaled = new Set(
    clips.flatMap(({ tracks }) => tracks.filter(({ kind }) => kind === 'scale').map(({ target }) => target)),
  );
  const hidden = new Map<number, Vec3>();
  for (const node of order) {
    const { scale } = nodes[node];
    const scales = scaled.has(node) ? windows.flatMap((window) => scalesIn(window, node, scale)) : [];
    const usual = scales.length > 0 ? usualOf(scales) : scale;
    const isGone = sizeOf(usual) < LEAST_UNIT || sizeOf(usual) < VANISHED * sizeOf(scale);
    if (isGone && !carriesAll(node)) hidden.set(node, usual);
  }
  return hidden;

  /** A clip that shrinks the whole walker hides no part of it. */
  function carriesAll(top: number): boolean {
    const within = new Set([top]);
    for (const node of order) if (within.has(nodes[node].parent)) within.add(node);
    const moved = [...motion.moved];
    return within.size > 2 && moved.filter((node) => within.has(node)).length > 0.75 * moved.length;
  }
}

function scalesIn({ clip, phases }: ClipWindow, node: number, rest: Vec3): Vec3[] {
  const track = clip.tracks.find(({ kind, target }) => kind === 'scale' && target === node);
  return phases
    .filter((_, index) => index % 4 === 2)
    .map((phase) =>
      track?.kind === 'scale' ? (sampleTrack(track, phase * clip.duration, newVec3()) as Vec3) : rest,
    );
}

function usualOf(scales: Vec3[]): Vec3 {
  const size = percentile(scales.map(vec3.length), 0.5);
  return scales.find((scale) => vec3.length(scale) === size) ?? scales[0];
}

/** The middle one of the three: a part that is flattened on one axis still shows. */
function sizeOf(scale: Vec3): number {
  return percentile(scale.map(Math.abs), 0.5);
}
