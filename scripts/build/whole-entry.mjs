import { readFileSync } from 'node:fs';
import { rewrite } from './rewrite.mjs';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const SHARED = `globalThis[Symbol.for('${name}@${version}')]`;
const EXPORTS = /^export \{(.*)\};$/gm;
const IMPORTS = /^import (?:\{(.*)\} from )?'\.\.\/[^']+';$/gm;

/**
 * Keeps the element's code in the script that a page names, which saves a round trip. A chunk may not import that
 * script: it would run twice on a page that adds a query to its address. So what they share goes through a global,
 * from which a second copy of the script takes the first one's class.
 */
export function wholeEntry() {
  const share = (_, list) =>
    `const { WalkerPreview: registered } = ${SHARED} ??= {${list.replace(/([\w$]+) as ([\w$]+)/g, '$2: $1')}};
    export { registered as WalkerPreview };`;
  const take = (_, list = '') => `const {${list.replaceAll(' as ', ': ')}} = ${SHARED};`;
  return {
    name: 'whole-entry',
    options: (options) => ({ ...options, preserveEntrySignatures: 'allow-extension' }),
    renderChunk: (code, { isEntry }) => rewrite(code, isEntry ? [EXPORTS, share] : [IMPORTS, take]),
  };
}
