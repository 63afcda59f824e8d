import { transformSync } from 'esbuild';
import { rewrite } from './rewrite.mjs';

function minifySheet(sheet) {
  const values = [];
  const plain = sheet.replace(/\$\{.*?\}/g, (value) => `value-${values.push(value) - 1}`);
  const { code } = transformSync(plain, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
  return `css\`${code.trim().replace(/value-(\d+)/g, (_, index) => values[index])}\``;
}

/** Minifies styles, markup and shaders, which are only text to the script's minifier. */
export function minifyTemplates() {
  const sheetOrIndent = /\bcss`([^`]*)`|^ +(?:\/\/ .*)?/gm;
  return {
    name: 'minify-templates',
    transform: (code, id) =>
      /src[\\/](element|review|stage)[\\/]/.test(id)
        ? rewrite(code, [sheetOrIndent, (_, sheet) => (sheet ? minifySheet(sheet) : '')])
        : null,
  };
}
