import { minify as minifyScript } from 'rolldown/utils';
import { minify as compress } from 'terser';

/** Terser inlines more, which takes 2% off a worker's first download, but is too slow for all the chunks. */
export function compressEntry() {
  return {
    name: 'compress-entry',
    renderChunk: (source, { isEntry }) =>
      isEntry
        ? compress(source, { module: true, ecma: 2020, compress: { passes: 2 }, sourceMap: true })
        : null,
  };
}

/** Oxc's minifier, whose output gzips to about 4% less than esbuild's. */
export function minify() {
  return {
    name: 'minify',
    async renderChunk(source, { fileName }) {
      const { code, map, errors } = await minifyScript(fileName, source, {
        module: true,
        sourcemap: true,
        compress: { target: 'es2022' },
      });
      if (errors.length > 0) this.error(`${fileName}: ${errors[0].message}`);
      return { code, map };
    },
  };
}
