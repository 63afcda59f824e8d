import { withFlaw } from '../demo/samples/flaws.js';

const SAMPLE = /\/flawed\/(\w+)\/([\w-]+)\/(.+)$/;
const made = new Map();

async function makeFiles(walker, flaw) {
  // As with the element, it is the built library that runs.
  const { bake } = await import(/* @vite-ignore */ new URL('dist/core.js', location.href).href);
  const { files } = await bake(`builtin:${walker}`, { clip: 'walk', format: 'rig-json' });
  return withFlaw(files, flaw);
}

async function resolve(url) {
  const [, walker, flaw, wanted] = SAMPLE.exec(url) ?? [];
  if (!wanted) return undefined;
  const name = `${walker}/${flaw}`;
  if (!made.has(name)) made.set(name, makeFiles(walker, flaw));
  return (await made.get(name)).find(({ path }) => path === wanted)?.bytes ?? null;
}

/** The args that show a built-in whose walk earns the finding of that code. */
export function flawed(code, walker = 'strider') {
  return { src: `flawed/${walker}/${code}/rig.json`, resolve };
}
