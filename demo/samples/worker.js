// Bakes and judges with `walker-preview/core`, away from the page's thread.
import { bake, check } from '../../dist/core.js';
import { withFlaw } from './flaws.js';

const baked = new Map();

const TASKS = {
  async sample(walker, flaw) {
    if (!baked.has(walker))
      baked.set(walker, bake(`builtin:${walker}`, { clip: 'walk', format: 'rig-json' }));
    const { files } = await baked.get(walker);
    return new Map(withFlaw(files, flaw).map(({ path, bytes }) => [path, new Blob([bytes])]));
  },

  async judge(files, path) {
    const read = async (blob) => blob && new Uint8Array(await blob.arrayBuffer());
    const beside = (sidecar) => {
      const steps = path.split('/').slice(0, -1);
      for (const step of sidecar.split('/')) {
        if (step === '..') steps.pop();
        else if (step !== '.') steps.push(step);
      }
      return files.get(steps.join('/'));
    };
    return check({
      name: path,
      bytes: await read(files.get(path)),
      readSidecar: (name) => read(beside(name)),
    });
  },
};

onmessage = ({ data: [task, ...args], ports: [port] }) =>
  TASKS[task](...args).then(
    (value) => port.postMessage({ value }),
    ({ message }) => port.postMessage({ problem: message }),
  );
