// Reads `clip-map`. Names may hold colons, commas and spaces, so only the two rigs can say where one ends.
import { quote } from '../formats/problems.js';
import { WalkerError } from '../rig/errors.js';
import { findNode } from '../rig/find-node.js';
import { nodesByName } from '../rig/names.js';
import type { Rig } from '../rig/rig.js';

/** A rig, and what messages call it. */
export interface NamedRig {
  rig: Rig;
  name: string;
}

/** From a node of the rig to the source's node that it is to follow; -1 for none. */
export type Corrections = Map<number, number>;

const SEPARATORS = /^[\s,]+/;

export function readClipMap(text: string, source: NamedRig, target: NamedRig): Corrections {
  const [sources, targets] = [source, target].map(({ rig }) =>
    [...nodesByName(rig)].sort(([first], [second]) => second.length - first.length),
  );
  sources.push(['', -1]);
  const corrections: Corrections = new Map();
  const readPair = (rest: string): string => {
    const starts = sources.filter(([name]) => rest.startsWith(`${name}:`));
    for (const [name, from] of starts) {
      const after = rest.slice(name.length + 1).trimStart();
      const end = targets.find(
        ([other]) => after.startsWith(other) && /^([\s,]|$)/.test(after.slice(other.length)),
      );
      if (!end) continue;
      corrections.set(end[1], from);
      return after.slice(end[0].length);
    }
    const [pair] = rest.split(',');
    if (starts.length > 0)
      return refuse(
        target,
        pair
          .slice(starts[0][0].length + 1)
          .trim()
          .replace(/\s+\S*:.*/, ''),
      );
    if (!pair.includes(':'))
      throw new WalkerError(
        'invalid-setting',
        `clip-map must be source:target pairs, and ${quote(pair)} is none.`,
      );
    const known = targets.map(([name]) => pair.indexOf(`:${name}`)).filter((at) => at > 0);
    return refuse(source, pair.slice(0, known.length > 0 ? Math.min(...known) : pair.indexOf(':')));
  };
  for (let rest = text.replace(SEPARATORS, ''); rest;) rest = readPair(rest).replace(SEPARATORS, '');
  return corrections;
}

function refuse({ rig, name }: NamedRig, node: string): never {
  let cause = `The pair with ${quote(node)} cannot be read.`;
  try {
    findNode(rig, node);
  } catch (error) {
    cause = (error as Error).message.replace('The rig', () => name);
  }
  throw new WalkerError('unknown-node', `clip-map: ${cause}`);
}
