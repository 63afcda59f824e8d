const DOC = /\bdoc:\s*(['"])(?:(?!\1)[^\\]|\\.)*\1,?/g;

/** Drops each setting's description from a build for pages. Only `--help` and the manual show those. */
export function trimOptions() {
  return {
    name: 'trim-options',
    transform: (code, id) =>
      /options[\\/]table\.ts$/.test(id) ? { code: code.replace(DOC, ''), map: null } : null,
  };
}
