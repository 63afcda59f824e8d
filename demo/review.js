import { localSource, startReview } from '../dist/review-page.js';
import { sampleFiles } from './samples/shelf.js';

/** Each version is a built-in with a flaw, oldest first. */
const SAMPLES = {
  Strider: ['strider', 'unsupported', 'foot-tilt'],
  Fortress: ['fortress', 'shared-pivot', 'sound'],
  Scout: ['strider', 'linear-keys'],
  Hound: ['hound', 'sound'],
};

const samples = Object.entries(SAMPLES).map(([name, [walker, ...flaws]]) => ({
  name,
  versions: flaws.map((flaw) => ({
    id: `${walker}/${flaw}`,
    files: async () => Array.from(await sampleFiles(walker, flaw), ([path, blob]) => ({ path, blob })),
  })),
}));
startReview(localSource(samples));
