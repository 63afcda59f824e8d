import type { Rig } from './rig.js';

/** Numbers each repeat, as in `walk`, `walk (2)`, so that each can be asked for by name. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    let number = lastNumbers.get(name);
    if (number === undefined) {
      lastNumbers.set(name, 1);
      return name;
    }
    while (taken.has(`${name} (${++number})`));
    lastNumbers.set(name, number);
    return `${name} (${number})`;
  });
}

/** The posed nodes, by the names that settings call them. Of those with one name, the nearest to the root keeps it. */
export function nodesByName({ nodes, order }: Pick<Rig, 'nodes' | 'order'>): Map<string, number> {
  const names = uniqueNames(order.map((node) => nodes[node].name));
  return new Map(names.map((name, place) => [name, order[place]]));
}

export function namesByNode(rig: Pick<Rig, 'nodes' | 'order'>): Map<number, string> {
  return new Map(Array.from(nodesByName(rig), ([name, node]) => [node, name]));
}
