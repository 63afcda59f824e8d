import { uniqueNames } from '../formats/names.js';
import { quote, warnOf } from '../formats/problems.js';
import { nodeTracksOf } from '../clip/node-tracks.js';
import type { Clip, SampledTrack, Track } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { fitSkeletons, type NodeRetarget } from './fit.js';
import { onHinges } from './hinges.js';
import { matchJoints, matchNodes, type Matches } from './match.js';
import { fitJointTrack, fitNodeTrack, restTracksOf } from './tracks.js';
import { characterOf, type Walker } from '../pipeline/open.js';

/**
 * The walker with the donor's clips, matched by name, before its own. Each of them has `isBorrowed` set.
 * The result's `own` is the walker as it was, whose clips are those of its file.
 */
export function withClipsFrom(walker: Walker, donor: Walker): Walker {
  const { rig } = walker;
  if (donor.rig.clips.length === 0)
    throw new WalkerError('unmatched-clips', `${donor.source} has no clips to lend.`);
  const nodes = matchNodes(donor.rig, rig);
  const moved = new Set(
    donor.rig.clips.flatMap(({ tracks }) => tracks.map((track) => nodeOf(donor.rig, track))),
  );
  const fit = fitSkeletons(
    donor.rig,
    rig,
    new Map([...nodes].filter(([node]) => moved.has(node))),
    legsOf(walker),
  );
  const strays = new Set<string>();
  const joints = matchJoints(donor.rig, rig, nodes);
  const fitted = donor.rig.clips.map((clip) => ({
    ...clip,
    isBorrowed: true,
    tracks:
      rig.joints.length > 0 && donor.rig.joints.length > 0
        ? byJoint(clip, donor.rig, joints, fit.size, strays)
        : byNode(clip, donor.rig, rig, fit, strays),
  }));
  const borrowed = fitted.filter(({ tracks }) => tracks.length > 0);
  if (borrowed.length === 0) {
    const example = strays.size > 0 ? `; they move names such as ${[...strays].slice(0, 3).join(', ')}` : '';
    throw new WalkerError(
      'unmatched-clips',
      `The clips of ${donor.source} match nothing in ${walker.source}${example}.`,
    );
  }

  const warnings = [...walker.warnings];
  warnOf(warnings, `The clips of ${donor.source} move names that this rig lacks`, strays);
  const lost = fitted.filter(({ tracks }) => tracks.length === 0).map(({ name }) => quote(name));
  warnOf(warnings, 'Borrowed clips that move nothing here are left out', lost);
  if (rig.joints.length > 0 && donor.rig.joints.length === 0)
    warnings.push(`The bones of ${donor.source} turn freely, and this rig follows as far as its joints can.`);
  const clips = [...borrowed, ...rig.clips];
  const names = uniqueNames(clips.map(({ name }) => name));
  const named = clips.map((clip, index) =>
    clip.name === names[index] ? clip : { ...clip, name: names[index] },
  );
  return { ...walker, rig: { ...rig, clips: named }, warnings, own: walker.own ?? walker };
}

/** The nodes below the hips. Stride goes with their length, whatever the rest of the body does. */
function legsOf(walker: Walker): Set<number> {
  const { nodes, order } = walker.rig;
  const hips = new Set(characterOf(walker, {}).legs.map(({ chain }) => chain[0]));
  const below = new Set<number>();
  for (const node of order) {
    if (hips.has(nodes[node].parent) || below.has(nodes[node].parent)) below.add(node);
  }
  return below;
}

function byJoint(clip: Clip, donor: Rig, joints: Matches, size: number, strays: Set<string>): Track[] {
  return clip.tracks.flatMap((track) => {
    const { name, kind } = donor.joints[track.target];
    const target = joints.get(track.target);
    if (target === undefined) strays.add(quote(name));
    return target === undefined ? [] : [fitJointTrack(track, target, kind === 'translation' ? size : 1)];
  });
}

function byNode(clip: Clip, donor: Rig, rig: Rig, fit: NodeRetarget, strays: Set<string>): Track[] {
  const tracks = freeTracksOf(donor, clip).flatMap((track) => {
    const node = fit.nodes.get(track.target);
    const { name, morphWeights } = donor.nodes[track.target];
    const fits =
      node &&
      (track.kind !== 'weights' || rig.nodes[node.target].morphWeights?.length === morphWeights?.length);
    if (!fits) strays.add(quote(name));
    return fits ? [fitNodeTrack(track, node)] : [];
  });
  if (tracks.length === 0) return [];
  const keyed = new Set(tracks.map(({ kind, target }) => kind + target));
  const held = [...fit.nodes.values()]
    .flatMap(restTracksOf)
    .filter(({ kind, target }) => !keyed.has(kind + target));
  return rig.joints.length > 0 ? onHinges(rig, tracks.concat(held), clip.duration) : tracks.concat(held);
}

function freeTracksOf(donor: Rig, clip: Clip): SampledTrack[] {
  if (donor.joints.length === 0) return clip.tracks as SampledTrack[];
  return Array.from(nodeTracksOf(donor, clip), ({ times, values, ...track }) => ({
    ...track,
    times: Float64Array.from(times),
    values: Float64Array.from(values.flat()),
  }));
}
