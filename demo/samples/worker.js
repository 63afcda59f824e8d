// Bakes the samples with `walker-preview/core`, away from the page's thread.
import { bake } from '../../dist/core.js';
import { withFlaw } from './flaws.js';

const baked = new Map();

async function sample(walker, flaw) {
  if (!baked.has(walker)) baked.set(walker, bake(`builtin:${walker}`, { clip: 'walk', format: 'rig-json' }));
  const { files } = await baked.get(walker);
  return new Map(withFlaw(files, flaw).map(({ path, bytes }) => [path, new Blob([bytes])]));
}

onmessage = ({ data: [walker, flaw], ports: [port] }) =>
  sample(walker, flaw).then(
    (files) => port.postMessage({ files }),
    ({ message }) => port.postMessage({ problem: message }),
  );
