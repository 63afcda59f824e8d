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
