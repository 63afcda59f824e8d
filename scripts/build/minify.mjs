import { minify as minifyScript } from 'rolldown/utils';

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
