// Carries keys over between nodes or joints of the same name, as they are.
import type { Character } from '../character/character.js';
import { jointTracksOf } from '../clip/joint-tracks.js';
import { scaleValues } from '../clip/keys.js';
import { withoutJoints } from '../clip/node-tracks.js';
import { quote } from '../formats/problems.js';
import type { Clip, Track } from '../rig/clip.js';
import { isWithin, nodeOf, type Rig } from '../rig/rig.js';
import type { Corrections } from './clip-map.js';
import { fitSkeletons, type NodeRetarget } from './fit.js';
import { matchJoints, matchNodes, type Matches } from './match.js';
import { fitNodeTrack, restTracksOf } from './tracks.js';

/** Of a leg's length: what two exports of one model may differ by. */
const SAME_LENGTH = 0.02;

export class NameMatch {
  /** Of the nodes that some clip moves. */
  readonly nodes: Matches;
  /** What the clips so far have moved and the rig lacks, quoted. */
  readonly unmatched = new Set<string>();
  /** Whether the legs go by the same names, so that no match is a mere accident. */
  readonly sharesLegs: boolean;
  /** Whether the two are one skeleton but for units, bone axes or the rest pose. */
  readonly isSameSkeleton: boolean;
  private readonly joints: Matches;
  private readonly fit: NodeRetarget;

  constructor(
    private readonly source: Character,
    private readonly target: Character,
    corrections: Corrections,
  ) {
    const [from, to] = [source.rig, target.rig];
    const all: Matches = new Map([...matchNodes(from, to)].filter(([, node]) => !corrections.has(node)));
    for (const [node, other] of corrections) if (other >= 0) all.set(other, node);
    const moved = new Set(from.clips.flatMap(({ tracks }) => tracks.map((track) => nodeOf(from, track))));
    const legs = legsOf(target);
    this.nodes = new Map([...all].filter(([node]) => moved.has(node)));
    this.fit = fitSkeletons(from, to, this.nodes, legs);
    this.joints = matchJoints(from, to, all);

    const back = new Map([...all].map(([node, other]) => [other, node]));
    this.sharesLegs = target.legs.every(({ bones }) => bones.slice(0, 2).every((node) => back.has(node)));
    const framed = new Map([...all].filter(([node, other]) => moved.has(node) || legs.has(other)));
    const hangsAlike = target.legs.every(
      ({ bones: [hip], ankle }) =>
        !back.has(ankle) ||
        isWithin(to.nodes, ankle, hip) === isWithin(from.nodes, back.get(ankle)!, back.get(hip) ?? -1),
    );
    // Where a leg ends in no node, only its mesh says how long it is.
    const isMeasured = [source, target].every(
      ({ legs: own, hasGuessedSoles }) => !hasGuessedSoles && own.some(({ ankle }) => ankle < 0),
    );
    const isAsLong = Math.abs((this.fit.size * source.legLength) / target.legLength - 1) < SAME_LENGTH;
    this.isSameSkeleton =
      this.sharesLegs &&
      hangsAlike &&
      (!isMeasured || isAsLong) &&
      this.fit.isCongruent &&
      fitSkeletons(from, to, framed, legs).isCongruent;
  }

  tracksFor(clip: Clip): Track[] {
    const [from, to] = [this.source.rig, this.target.rig];
    return to.joints.length > 0 && from.joints.length > 0
      ? byJoint(clip, from, this.joints, this.fit.size, this.unmatched)
      : byNode(clip, from, to, this.fit, this.unmatched);
  }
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
