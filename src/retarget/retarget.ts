import type { Character } from '../character/character.js';
import { jointTracksOf } from '../clip/joint-tracks.js';
import { scaleValues } from '../clip/keys.js';
import { quote, warnOf } from '../formats/problems.js';
import { withoutJoints } from '../clip/node-tracks.js';
import type { Clip, Track } from '../rig/clip.js';
import { WalkerError } from '../rig/errors.js';
import { nodeOf, type Rig } from '../rig/rig.js';
import { fitSkeletons, type NodeRetarget } from './fit.js';
import { matchJoints, matchNodes, type Matches } from './match.js';
import { fitNodeTrack, restTracksOf } from './tracks.js';

/** A rig, and what messages call it. */
export interface NamedRig {
  rig: Rig;
  name: string;
}

/** The clips of `source`, matched by name and made to play on `character`. Each has `isBorrowed` set. */
export function retargetClips(
  source: NamedRig,
  character: Character,
  name: string,
): { clips: Clip[]; warnings: string[] } {
  const { rig } = character;
  if (source.rig.clips.length === 0)
    throw new WalkerError('unmatched-clips', `${source.name} has no clips to lend.`);
  const nodes = matchNodes(source.rig, rig);
  const moved = new Set(
    source.rig.clips.flatMap(({ tracks }) => tracks.map((track) => nodeOf(source.rig, track))),
  );
  const fit = fitSkeletons(
    source.rig,
    rig,
    new Map([...nodes].filter(([node]) => moved.has(node))),
    legsOf(character),
  );
  const unmatched = new Set<string>();
  const joints = matchJoints(source.rig, rig, nodes);
  const fitted = source.rig.clips.map((clip) => ({
    ...clip,
    isBorrowed: true,
    tracks:
      rig.joints.length > 0 && source.rig.joints.length > 0
        ? byJoint(clip, source.rig, joints, fit.size, unmatched)
        : byNode(clip, source.rig, rig, fit, unmatched),
  }));
  const borrowed = fitted.filter(({ tracks }) => tracks.length > 0);
  if (borrowed.length === 0) {
    const example =
      unmatched.size > 0 ? `; they move names such as ${[...unmatched].slice(0, 3).join(', ')}` : '';
    throw new WalkerError(
      'unmatched-clips',
      `The clips of ${source.name} match nothing in ${name}${example}.`,
    );
  }

  const warnings: string[] = [];
  warnOf(warnings, `The clips of ${source.name} move names that this rig lacks`, unmatched);
  const lost = fitted.filter(({ tracks }) => tracks.length === 0).map(({ name }) => quote(name));
  warnOf(warnings, 'Borrowed clips that move nothing here are left out', lost);
  if (rig.joints.length > 0 && source.rig.joints.length === 0)
    warnings.push(`The bones of ${source.name} turn freely, and this rig follows as far as its joints can.`);
  return { clips: borrowed, warnings };
}

/** The nodes below the hips. Stride goes with their length, whatever the rest of the body does. */
function legsOf({ rig, legs }: Character): Set<number> {
  const { nodes, order } = rig;
  const hips = new Set(legs.map(({ chain }) => chain[0]));
  const below = new Set<number>();
  for (const node of order) {
    if (hips.has(nodes[node].parent) || below.has(nodes[node].parent)) below.add(node);
  }
  return below;
}

function byJoint(clip: Clip, source: Rig, joints: Matches, size: number, unmatched: Set<string>): Track[] {
  return clip.tracks.flatMap((track) => {
    const { name, kind } = source.joints[track.target];
    const target = joints.get(track.target);
    if (target === undefined) unmatched.add(quote(name));
    return target === undefined ? [] : [{ ...scaleValues(track, kind === 'translation' ? size : 1), target }];
  });
}

function byNode(clip: Clip, source: Rig, rig: Rig, fit: NodeRetarget, unmatched: Set<string>): Track[] {
  const tracks = withoutJoints(source, clip).flatMap((track) => {
    const node = fit.nodes.get(track.target);
    const { name, morphWeights } = source.nodes[track.target];
    const fits =
      node &&
      (track.kind !== 'weights' || rig.nodes[node.target].morphWeights?.length === morphWeights?.length);
    if (!fits) unmatched.add(quote(name));
    return fits ? [fitNodeTrack(track, node)] : [];
  });
  if (tracks.length === 0) return [];
  const keyed = new Set(tracks.map(({ kind, target }) => kind + target));
  const held = [...fit.nodes.values()]
    .flatMap(restTracksOf)
    .filter(({ kind, target }) => !keyed.has(kind + target));
  return rig.joints.length > 0 ? jointTracksOf(rig, tracks.concat(held), clip.duration) : tracks.concat(held);
}
