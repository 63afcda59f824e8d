// Files that exist only in the page, under URLs that an element's `resolve` can answer.
// `samples/<walker>/<flaw>/rig.json` is made when it is first asked for; `shelve` adds a viewer's own files.

const ROOT = new URL('./', import.meta.url).href;
/** By the two folder names that follow ROOT: a map of blobs by path, or a promise of one. */
const sets = new Map();
let worker;

function ask(...task) {
  worker ??= new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(task, [port2]);
  return new Promise((succeed, fail) => {
    port1.onmessage = ({ data: { value, problem } }) => (problem ? fail(new Error(problem)) : succeed(value));
  });
}

async function find(url) {
  const [first, second, ...steps] = url.slice(ROOT.length).split('/').map(decodeURIComponent);
  const name = `${first}/${second}`;
  if (!sets.has(name)) sets.set(name, ask('sample', first, second));
  return { files: await sets.get(name), path: steps.join('/') };
}

/** `flaw` is the code of a finding, or `sound`. */
export function sampleUrl(walker, flaw) {
  return `${ROOT}${walker}/${flaw}/rig.json`;
}

/** Takes a map of blobs by path, and gives a function from those paths to URLs. */
export function shelve(files) {
  const name = `own/${sets.size}`;
  sets.set(name, files);
  return (path) => `${ROOT}${name}/${path.split('/').map(encodeURIComponent).join('/')}`;
}

export async function resolve(url) {
  if (!url.startsWith(ROOT)) return undefined;
  const { files, path } = await find(url);
  return files.get(path) ?? null;
}

/** The report on every locomotion clip of a shelved model. */
export async function judge(url) {
  const { files, path } = await find(url);
  return ask('judge', files, path);
}
