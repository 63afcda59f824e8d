import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { root } from './run.mjs';

const TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.glb': 'model/gltf-binary',
  '.gltf': 'model/gltf+json',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** The file at a URL's path, if it lies within one of the project's `folders`. */
export async function readServed(urlPath, folders) {
  try {
    const path = join(root, decodeURIComponent(urlPath), urlPath.endsWith('/') ? 'index.html' : '');
    if (!folders.some((folder) => path.startsWith(join(root, folder) + sep))) return undefined;
    return { body: await readFile(path), type: TYPES[extname(path)] ?? 'application/octet-stream' };
  } catch {
    // A malformed escape, a folder and a missing file are all "not found".
    return undefined;
  }
}
