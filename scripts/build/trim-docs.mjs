import { rewrite } from './rewrite.mjs';

/** By the end of a table's path: the fields that only `--help` and the manual show. */
const FIELDS = { 'options/table.ts': 'doc', 'analysis/codes.ts': 'meaning|measure|reason' };

/** Drops those from a build for pages. */
export function trimDocs() {
  return {
    name: 'trim-docs',
    transform(code, id) {
      const fields = FIELDS[id.split(/[\\/]/).slice(-2).join('/')];
      const pattern = new RegExp(String.raw`\b(${fields}):\s*(['"])(?:(?!\2)[^\\]|\\.)*\2,?`, 'g');
      return fields ? rewrite(code, [pattern, '']) : null;
    },
  };
}
