/** Lists a rig's nodes for a user who corrects its feet. */
import { legNameScore } from '../anatomy/names.js';
import type { Character } from '../character/character.js';
import { originOf } from '../math/core.js';
import { highest, lowest } from '../math/series.js';
import { namesByNode } from '../rig/names.js';
import { nodeOf } from '../rig/rig.js';

export interface FootChoices {
  /** The likeliest feet first. `name` is what `legs` calls the node, and `parent` tells apart those that share a name. */
  nodes: { node: number; name: string; parent: string | undefined }[];
  /** The names of the character's own feet, in the order of its legs. */
  found: string[];
}

/** What counts against a node, in the same unit as its height above the floor: the height of the model. */
const PENALTY = { empty: 1, carriesLowerPart: 0.5, still: 0.15, name: 0.2 };

export function footChoicesOf({ rig, rest, nodePoints, legs, hasGuessedSoles }: Character): FootChoices {
  const nameOf = namesByNode(rig);
  // A bare skeleton has only its joints to go by.
  const points = hasGuessedSoles ? rest.world.map((matrix) => [originOf(matrix)]) : nodePoints;
  const all = rig.order.flatMap((node) => points[node]);
  const floor = lowest(all, (point) => point[1]);
  const height = highest(all, (point) => point[1]) - floor || 1;
  const bottoms = points.map((own) => lowest(own, (point) => point[1]));
  const lowestBelow = bottoms.map(() => Infinity);
  for (const node of rig.order.toReversed()) {
    const { parent } = rig.nodes[node];
    if (parent >= 0) lowestBelow[parent] = Math.min(lowestBelow[parent], lowestBelow[node], bottoms[node]);
  }
  const moved = new Set(rig.clips.flatMap(({ tracks }) => tracks.map((track) => nodeOf(rig, track))));

  const penalties = rig.nodes.map(
    ({ name }, node) =>
      (points[node].length > 0 ? (bottoms[node] - floor) / height : 1 + PENALTY.empty) +
      (lowestBelow[node] < bottoms[node] ? PENALTY.carriesLowerPart : 0) +
      (moved.has(node) || moved.has(rig.nodes[node].parent) ? 0 : PENALTY.still) -
      PENALTY.name * legNameScore(name),
  );
  const repeated = new Set(
    rig.order.filter((node) => nameOf.get(node) !== rig.nodes[node].name).map((node) => rig.nodes[node].name),
  );
  return {
    nodes: rig.order
      .toSorted((first, second) => penalties[first] - penalties[second])
      .map((node) => ({
        node,
        name: nameOf.get(node)!,
        parent: repeated.has(rig.nodes[node].name) ? nameOf.get(rig.nodes[node].parent) : undefined,
      })),
    found: legs.map(({ foot }) => nameOf.get(foot)!),
  };
}
