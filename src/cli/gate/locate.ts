// Finds where the models of a report are now, though it was made in another folder or on another machine.
import { posix, resolve } from 'node:path';

/** A built-in or a URL. One letter and a colon is a drive. */
const NOT_A_PATH = /^[a-z]{2,}:/i;
/** What a path starts from. Only paths that start alike are known to lie in one tree. */
const ANCHOR = /^(\/|[a-z]:\/|(\.\.\/)*)/i;

/** One spelling for each model on this machine. */
export function addressOf(source: string): string {
  return NOT_A_PATH.test(source) ? source : slashed(resolve(source));
}

/** The address that each of `recorded` would have among `present`. A tree with none of them is left out. */
export function locate(recorded: string[], present: string[]): Map<string, string> {
  const addresses = new Map<string, string>();
  const trees = new Map<string, string[]>();
  for (const source of recorded) {
    const [anchor] = ANCHOR.exec(slashed(source))!;
    if (NOT_A_PATH.test(source)) addresses.set(source, source);
    else if (trees.has(anchor)) trees.get(anchor)!.push(source);
    else trees.set(anchor, [source]);
  }
  const here = present.map((source) => addressOf(source).split('/'));
  for (const sources of trees.values()) {
    const paths = sources.map((source) => slashed(source).split('/'));
    const folder = paths.map((steps) => steps.slice(0, -1)).reduce(commonStart);
    const inner = paths.map((steps) => steps.slice(folder.length).join('/'));
    const root = findRoot(folder, new Set(inner), here);
    if (root !== undefined) sources.forEach((source, at) => addresses.set(source, `${root}/${inner[at]}`));
  }
  return addresses;
}

/**
 * The present folder that stands for `folder`, in which the report had the paths `inner`. The whole tree moves
 * as one, or any rig.json could be taken for any other.
 */
function findRoot(folder: string[], inner: Set<string>, present: string[][]): string | undefined {
  const matches = new Map<string, number>();
  for (const steps of present) {
    for (let cut = 1; cut < steps.length; cut++) {
      const root = steps.slice(0, cut).join('/');
      if (inner.has(steps.slice(cut).join('/'))) matches.set(root, (matches.get(root) ?? 0) + 1);
    }
  }
  const likeness = (root: string): number =>
    commonStart(root.split('/').reverse(), folder.toReversed()).length;
  return [...matches.keys()].sort(
    (one, other) =>
      likeness(other) - likeness(one) || matches.get(other)! - matches.get(one)! || one.length - other.length,
  )[0];
}

function commonStart(one: string[], other: string[]): string[] {
  const end = one.findIndex((step, at) => step !== other[at]);
  return end < 0 ? one : one.slice(0, end);
}

/** Windows writes backslashes, and macOS may store accents apart from their letters. */
function slashed(path: string): string {
  return posix.normalize(path.normalize().replaceAll('\\', '/'));
}
