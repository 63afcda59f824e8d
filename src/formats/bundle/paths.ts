/** Forward slashes and no `.`, `..` or empty step. Undefined when the path climbs out of its root. */
export function normalizePath(path: string): string | undefined {
  const steps: string[] = [];
  for (const step of path.split(/[\\/]/)) {
    if (step === '..') {
      if (steps.pop() === undefined) return undefined;
    } else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

/** With its closing slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function fileNameOf(path: string): string {
  return path.slice(folderOf(path).length);
}

/** Whether it is a path of its author's own machine, or a URL. */
export function isForeign(path: string): boolean {
  return /^(\/|[a-z][a-z\d+.-]*:)/i.test(path);
}

/** How many folders it goes up. */
export function climbOf(path: string): number {
  return path.split('../').length - 1;
}

/** The way to `path` from the folder of the file `from`. Both are normalized, and start from one root. */
export function pathFrom(from: string, path: string): string {
  let [folder, climb] = [folderOf(from), ''];
  while (!path.startsWith(folder)) [folder, climb] = [folderOf(folder.slice(0, -1)), `${climb}../`];
  return climb + path.slice(folder.length);
}
