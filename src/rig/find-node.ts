import { WalkerError } from './errors.js';
import { nodesByName } from './names.js';
import type { Rig } from './rig.js';

const MOST_SUGGESTIONS = 4;

/** The node of that name nearest the root, which is the bone where a bone and its mesh share one. */
export function findNode({ nodes, order }: Pick<Rig, 'nodes' | 'order'>, name: string): number {
  const found = nodesByName({ nodes, order }).get(name);
  if (found !== undefined) return found;
  const names = [...new Set(order.map((node) => nodes[node].name))].filter(Boolean);
  const nearest = names
    .map((other) => ({ other, score: resemblance(name, other) }))
    .sort((first, second) => second.score - first.score)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ other }) => JSON.stringify(other));
  const advice =
    nearest.length > 0 ? `The nearest names are ${nearest.join(', ')}.` : 'Its nodes have no names.';
  throw new WalkerError('unknown-node', `The rig has no node named ${JSON.stringify(name)}. ${advice}`);
}

/** The fraction of letter pairs that two names have in common, whatever their case and punctuation. */
function resemblance(first: string, second: string): number {
  const [ours, theirs] = [first, second].map((name) => {
    const letters = [...` ${name.toLowerCase().replace(/[^\p{L}\d]/gu, '')} `];
    return new Set(letters.slice(1).map((letter, index) => letters[index] + letter));
  });
  return [...ours].filter((pair) => theirs.has(pair)).length / (ours.size + theirs.size);
}
