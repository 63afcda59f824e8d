import { rewrite } from './rewrite.mjs';

/** Tells a consumer's bundler to leave alone an `import()` of a URL that is known only at run time. */
export function keepImports() {
  const marked = 'import(/*@vite-ignore*//*webpackIgnore:true*/';
  return {
    name: 'keep-imports',
    // After the minifier, which would drop the comments.
    renderChunk: {
      order: 'post',
      handler: (code) => rewrite(code, [/(?<![\w$.])import\((?![`"'])/g, marked]),
    },
  };
}
