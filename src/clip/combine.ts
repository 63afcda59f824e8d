// Joins the clips of a file that has one for each node, as Blender exports animated objects.
import { highest } from '../math/series.js';
import type { Clip } from '../rig/clip.js';
import { isMoving } from './keys.js';

/**
 * Clips that each move one node play together: all of them, or where a node has several, those of one length.
 * None are given for a file in which any clip moves more.
 */
export function groupsByNode(clips: Clip[]): Clip[][] {
  const nodesOf = (clip: Clip): number[] => [
    ...new Set(clip.tracks.filter(isMoving).map(({ target }) => target)),
  ];
  if (clips.some((clip) => nodesOf(clip).length > 1)) return [];
  const moving = clips.filter((clip) => nodesOf(clip).length === 1);
  const areApart = (group: Clip[]): boolean =>
    group.length > 1 && new Set(group.flatMap(nodesOf)).size === group.length;
  if (areApart(moving)) return [moving];
  const lengths = new Set(moving.map(({ duration }) => duration));
  return [...lengths].map((length) => moving.filter(({ duration }) => duration === length)).filter(areApart);
}

export function combineClips(group: Clip[], name: string): Clip {
  // A clip may also hold the nodes of the others still.
  const tracks = group.flatMap((clip) => clip.tracks);
  const [moving, still] = [true, false].map((moves) => tracks.filter((track) => isMoving(track) === moves));
  const byChannel = new Map([...still, ...moving].map((track) => [track.kind + track.target, track]));
  const duration = highest(group, (clip) => clip.duration);
  return {
    name,
    duration,
    fps: group[0].fps,
    looping: true,
    autoPlay: false,
    tracks: [...byChannel.values()],
  };
}
