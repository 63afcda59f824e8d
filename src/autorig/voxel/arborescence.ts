// The maximum spanning arborescence of a directed graph.

export interface Link<Node> {
  parent: Node;
  child: Node;
  score: number;
}

interface Candidate<Original> extends Link<unknown> {
  original: Original;
}

/**
 * One link into each child, with no cycle and the greatest score in all (Chu, Liu and Edmonds). Every
 * child must be reachable from a node that is nobody's child. It recurses at most once for each node.
 */
export function maximumArborescence<Given extends Link<unknown>>(links: readonly Given[]): Given[] {
  const best = new Map<unknown, Given>();
  for (const link of links) {
    if (link.score > (best.get(link.child)?.score ?? -Infinity)) best.set(link.child, link);
  }
  const cycleOf = findCycles(best);
  if (cycleOf.size === 0) return [...best.values()];

  // Each cycle becomes one node. A way into it is worth what it gains over the link that it displaces.
  const shrunk: Candidate<Given>[] = [];
  for (const link of links) {
    const parent = cycleOf.get(link.parent) ?? link.parent;
    const child = cycleOf.get(link.child) ?? link.child;
    if (parent === child) continue;
    shrunk.push({ parent, child, score: link.score - best.get(link.child)!.score, original: link });
  }
  for (const { original } of maximumArborescence(shrunk)) best.set(original.child, original);
  return [...best.values()];
}

/** For each node on a cycle, one member that stands for that cycle. */
function findCycles(linkInto: Map<unknown, Link<unknown>>): Map<unknown, unknown> {
  const cycleOf = new Map<unknown, unknown>();
  const reachedFrom = new Map<unknown, unknown>();
  for (const start of linkInto.keys()) {
    let node = start;
    for (; linkInto.has(node) && !reachedFrom.has(node); node = linkInto.get(node)!.parent) {
      reachedFrom.set(node, start);
    }
    if (reachedFrom.get(node) !== start) continue;
    for (let member = node; !cycleOf.has(member); member = linkInto.get(member)!.parent) {
      cycleOf.set(member, node);
    }
  }
  return cycleOf;
}
