// Pairs the nodes and joints of two rigs by name.
import { isWithin, type Joint, type Rig } from '../rig/rig.js';
import { groupBy } from '../math/series.js';

/** From an index in the source to one in the rig that borrows. No two lead to the same. */
export type Matches = Map<number, number>;

/** Namespaces and paths, and what is left of the usual two when a tool drops the colon or the bar. */
const PREFIX = /^.*[:|](?=.)|^(mixamorig\d*|armature[\s._-])(?=.)/;
/** What the glTF reader calls a node without a name. */
const UNNAMED = /^Node_\d+$/;
/** Namesakes tried for one node, which keeps a rig of thousands of them from taking quadratic time. */
const MOST_NAMESAKES = 256;

function plainName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(PREFIX, '')
    .replace(/[\s._-]/g, '');
}

export function matchNodes(source: Rig, rig: Rig): Matches {
  // An index says nothing across two different trees.
  const isNamed = (node: number): boolean =>
    source.nodes.length === rig.nodes.length || !UNNAMED.test(source.nodes[node].name);
  const matches: Matches = new Map();
  const [from, to] = [new Set(source.order.filter(isNamed)), new Set(rig.order)];
  for (const spell of [String, plainName]) {
    pairUnique(matches, from, to, [source, rig], ({ nodes }, node) => spell(nodes[node].name));
  }

  // Namesakes are told apart by what they hang from, so parents go first.
  const namesakes = groupBy(to, (node) => plainName(rig.nodes[node].name));
  const anchors = new Map<number, number | undefined>();
  for (const node of source.order) {
    const { name, parent } = source.nodes[node];
    const anchor = anchors.get(parent);
    const free = (from.has(node) && namesakes.get(plainName(name))) || [];
    const below = free
      .slice(0, MOST_NAMESAKES)
      .filter((other) => anchor === undefined || isWithin(rig.nodes, other, anchor));
    const found = below.find((other) => rig.nodes[other].parent === anchor) ?? below[0];
    if (found !== undefined) matches.set(node, free.splice(free.indexOf(found), 1)[0]);
    anchors.set(node, matches.get(node) ?? anchor);
  }
  return matches;
}

/** By name, and failing that by being the same motion of the same part. */
export function matchJoints(source: Rig, rig: Rig, nodes: Matches): Matches {
  const matches: Matches = new Map();
  const [from, to] = [new Set(source.joints.keys()), new Set(rig.joints.keys())];
  const keys: ((joint: Joint, side: number) => string)[] = [
    ({ name }) => name,
    ({ name }) => plainName(name),
    ({ node, axis }, side) => `${side === 0 ? nodes.get(node) : node} ${axis}`,
  ];
  for (const keyOf of keys) {
    pairUnique(matches, from, to, [source, rig], ({ joints }, index, side) => {
      return `${joints[index].kind} ${keyOf(joints[index], side)}`;
    });
  }
  return matches;
}

/** Moves into `matches` each pair that is alone, on both sides, in having its key. */
function pairUnique(
  matches: Matches,
  from: Set<number>,
  to: Set<number>,
  rigs: [source: Rig, rig: Rig],
  keyOf: (rig: Rig, index: number, side: number) => string,
): void {
  const [sources, targets] = [from, to].map((indices, side) =>
    groupBy(indices, (index) => keyOf(rigs[side], index, side)),
  );
  for (const [key, group] of sources) {
    const others = targets.get(key);
    if (group.length !== 1 || others?.length !== 1) continue;
    matches.set(group[0], others[0]);
    from.delete(group[0]);
    to.delete(others[0]);
  }
}
