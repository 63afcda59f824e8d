/** Numbers each repeat, as in `walk`, `walk (2)`, so that every clip can be asked for by name. */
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

/** Without percent-encoding, unless the percent sign turns out to be part of the name. */
export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The same for the spellings of one file name that systems and tools exchange for each other. */
export function foldName(name: string): string {
  return decodePath(name).normalize().toLowerCase();
}
