// Samples that exist only in the page, under URLs that an element's `resolve` can answer.
// `samples/<walker>/<flaw>/rig.json` is made when it is first asked for.

const ROOT = new URL('./', import.meta.url).href;
const samples = new Map();
let worker;

function bake(walker, flaw) {
  worker ??= new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([walker, flaw], [port2]);
  return new Promise((succeed, fail) => {
    port1.onmessage = ({ data: { files, problem } }) => (problem ? fail(new Error(problem)) : succeed(files));
  });
}

/** A promise of a map of blobs by path, with rig.json first. `flaw` is the code of a finding, or `sound`. */
export function sampleFiles(walker, flaw) {
  const name = `${walker}/${flaw}`;
  if (!samples.has(name)) samples.set(name, bake(walker, flaw));
  return samples.get(name);
}

export async function resolve(url) {
  if (!url.startsWith(ROOT)) return undefined;
  const [walker, flaw, ...steps] = url.slice(ROOT.length).split('/').map(decodeURIComponent);
  return (await sampleFiles(walker, flaw)).get(steps.join('/')) ?? null;
}
