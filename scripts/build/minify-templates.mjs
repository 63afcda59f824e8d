import { transformSync } from 'esbuild';

/** Minifies the element's `css` and `html` templates, which are only text to the script's minifier. */
export function minifyTemplates() {
  const minify = (_, sheet) => {
    const values = [];
    const plain = sheet.replace(/\$\{.*?\}/g, (value) => `value-${values.push(value) - 1}`);
    const { code } = transformSync(plain, { loader: 'css', minifyWhitespace: true, charset: 'utf8' });
    return `css\`${code.trim().replace(/value-(\d+)/g, (_, index) => values[index])}\``;
  };
  return {
    name: 'minify-templates',
    transform: (code, id) =>
      /src[\\/](element|review)[\\/]/.test(id)
        ? { code: code.replace(/\bcss`([^`]*)`/g, minify).replace(/^ +/gm, ''), map: null }
        : null,
  };
}
