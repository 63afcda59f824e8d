import { basename } from 'node:path';
import { rewrite } from './rewrite.mjs';

/** The two places where Lit touches the DOM as it is imported, by file name. */
const GUARDS = {
  'reactive-element.js': ['extends HTMLElement', 'extends(globalThis.HTMLElement??Object)'],
  'lit-html.js': ['=document,', '=globalThis.document??{createTreeWalker(){}},'],
};

/** Lets the element be imported on a server. Lit's own build for Node would add globals to the host's. */
export function serverSafeLit() {
  return {
    name: 'server-safe-lit',
    transform(code, id) {
      const guard = GUARDS[basename(id)];
      if (!guard) return null;
      const [bare, guarded] = guard;
      if (!code.includes(bare)) this.error(`Lit has changed: "${bare}" is no longer in ${id}.`);
      return rewrite(code, [bare, guarded]);
    },
  };
}
