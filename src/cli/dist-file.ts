/** A file of the built package, such as `check-thread.js`. Node has resolved any link to the program already. */
export function distFile(name: string): URL {
  // The build may put this module in an entry, or in a chunk one folder down.
  return new URL(name, new URL('.', import.meta.url).href.replace(/\/chunks\/$/, '/'));
}
