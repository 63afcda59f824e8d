import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
/** With the package's path, by which its licence is found. */
const ID = `\0${require.resolve('draco3dgltf')}`;

/**
 * Turns Draco's Node package into one lazy chunk that runs anywhere: the decoder alone, with its
 * WebAssembly inside, so that it needs no URL of its own and no file system.
 */
export function inlineDraco() {
  return {
    name: 'inline-draco',
    resolveId: (source) => (source === 'draco3dgltf' ? ID : null),
    load(id) {
      if (id !== ID) return null;
      const read = (file, encoding) => readFileSync(require.resolve(`draco3dgltf/${file}`), encoding);
      // Its polyfills are switched off, because the host page's globals are not ours to patch.
      const wrapper = read('draco_decoder_gltf_nodejs.js', 'utf8')
        .replace(/\$jscomp\.polyfill=function\([^)]*\)\{/, '$&return;')
        .replace('$jscomp.getGlobal(this)', 'globalThis')
        .replaceAll('globalThis.process', 'process');
      return `
        const process = undefined, require = undefined, exports = undefined, define = undefined;
        const __filename = undefined, __dirname = undefined;
        ${wrapper}
        const wasm = '${read('draco_decoder_gltf.wasm', 'base64')}';
        export const createDecoderModule = () =>
          DracoDecoderModule({ wasmBinary: Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0)) });
        export default { createDecoderModule };`;
    },
  };
}
