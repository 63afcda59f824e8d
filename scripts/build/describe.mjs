// Writes what describes the package to other tools: its types, and then the custom-elements manifest.
import { writeFileSync } from 'node:fs';
import { manifestOf } from './manifest.mjs';
import { writeTypes } from './types.mjs';

await writeTypes('dist/types');
const manifest = manifestOf('dist/types/walker-preview.d.ts');
writeFileSync('dist/custom-elements.json', `${JSON.stringify(manifest, null, 2)}\n`);
