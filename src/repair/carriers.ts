// Finds the nodes by which a whole walker can be moved, and moves them.
import { mat4, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { changed, curveTimes, rekeyed, timesOf } from '../clip/edit-keys.js';
import { constantTrack, isMoving, movedNodesOf, samplerOf, withTracks } from '../clip/keys.js';
import { createPoser } from '../clip/resample.js';
import { inverseOf, transformDirection } from '../math/affine.js';
import { newMat4, newVec3, type Vec3 } from '../math/core.js';
import { UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import { childrenOf, nodeOf, withAncestors } from '../rig/rig.js';

/** The nodes that move the walker's own geometry: joints of its skin, and rigid parts. With no meshes, all of them. */
export function ownNodesOf({ rig, foreign, hasGuessedSoles }: Character): number[] {
  const bound = new Set(rig.bindings.map(({ node }) => node));
  return rig.order.filter((node) => (hasGuessedSoles || bound.has(node)) && !foreign.has(node));
}

/** Where an engine looks for root motion: the top bone, or else the lowest node that holds all the parts and nothing else. */
export function rootsOf(character: Character, clip: Clip): number[] {
  const { rig, foreign } = character;
  const own = new Set(ownNodesOf(character));
  const holders = withAncestors(rig, own);
  const mixed = withAncestors(rig, foreign);
  const moved = movedNodesOf(rig, clip);
  const children = childrenOf(rig.nodes);
  const descend = (node: number): number[] => {
    const below = children[node].filter((child) => holders.has(child));
    const isRoot = own.has(node) || moved.has(node) || (below.length > 1 && !mixed.has(node));
    return isRoot ? [node] : below.flatMap(descend);
  };
  return rig.order.filter((node) => rig.nodes[node].parent < 0 && holders.has(node)).flatMap(descend);
}

/** Takes the origins of `nodes` where `move` puts them in model space, and turns them about the upright at `turn` radians a second. */
export function moveNodes(
  { rig }: Character,
  clip: Clip,
  nodes: number[],
  move: (point: Vec3, time: number) => Vec3,
  turn = 0,
): Clip {
  const parents = nodes.map((node) => rig.nodes[node].parent);
  const above = withAncestors(rig, parents);
  const isStraight =
    turn === 0 && !clip.tracks.some((track) => above.has(nodeOf(rig, track)) && isMoving(track));
  const poseAt = createPoser(rig, clip, parents);
  const kinds = turn === 0 ? (['translation'] as const) : (['translation', 'rotation'] as const);
  const tracks = nodes.flatMap((node, index) =>
    kinds.map((kind) => {
      const own = clip.tracks.find((track) => track.kind === kind && track.target === node);
      // A stepped track that holds one value would jump, where it should glide.
      const track =
        own && isMoving(own)
          ? own
          : constantTrack(kind, node, own ? samplerOf(own, clip)(0) : rig.nodes[node][kind]);
      const valueAt = samplerOf(track, clip);
      return rekeyed(track, timesOf(track, clip, isStraight ? [] : curveTimes(0, clip.duration)), (time) => {
        const parent = poseAt(time / clip.duration).world[parents[index]] ?? newMat4();
        const toParent = inverseOf(parent);
        if (kind === 'rotation') {
          const angle = turn * time * Math.sign(mat4.determinant(parent));
          return changed(track, valueAt(time), transformDirection(toParent, UP), angle);
        }
        const point = move(vec3.transformMat4(newVec3(), valueAt(time) as Vec3, parent), time);
        return vec3.transformMat4(point, point, toParent);
      });
    }),
  );
  return withTracks(clip, tracks);
}
