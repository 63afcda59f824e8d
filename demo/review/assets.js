import { judge, sampleUrl, shelve } from '../samples/shelf.js';

const RIG = /(^|[/._-])rig\.json$/i;
const MODEL = /\.(glb|gltf|bbmodel|geo\.json|vox|zip|mcpack|mcaddon)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
const WORST_FIRST = ['fail', 'warn', 'unjudged', 'pass'];

/** Each version is a built-in with a flaw, oldest first. */
const SAMPLES = {
  Strider: ['strider', 'unsupported', 'foot-tilt'],
  Fortress: ['fortress', 'shared-pivot', 'sound'],
  Scout: ['strider', 'linear-keys'],
  Hound: ['hound', 'sound'],
};

/** By name, the versions of each asset: `id` outlasts the page, and `report` arrives when it is judged. */
export class Assets extends Map {
  constructor(onJudged) {
    super();
    this.onJudged = onJudged;
    for (const [name, [walker, ...flaws]] of Object.entries(SAMPLES)) {
      for (const flaw of flaws) this.add(name, `${walker}/${flaw}`, sampleUrl(walker, flaw));
    }
  }

  add(name, id, url) {
    const version = { id, url };
    this.set(name, [...(this.get(name) ?? []).filter((other) => other.id !== id), version]);
    judge(url)
      .catch(({ message }) => ({ source: name, error: { code: 'internal', message } }))
      .then((report) => {
        version.report = report;
        this.onJudged();
      });
  }

  /** Adds the models among files that were picked or dropped, and gives their names. */
  async addFiles(given) {
    const files = await gather(given);
    const urlOf = shelve(files);
    return modelsAmong([...files.keys()]).map((path) => {
      const { size, lastModified } = files.get(path);
      // A rig.json is known by its folder.
      const name = path
        .replace(/\/rig\.json$/i, '')
        .split('/')
        .pop();
      this.add(name, `${name}/${size}/${lastModified}`, urlOf(path));
      return name;
    });
  }
}

export function verdictOf({ report }) {
  if (!report) return 'judging';
  if (report.error) return 'unreadable';
  return WORST_FIRST.find((worst) => report.clips.some(({ verdict }) => verdict === worst)) ?? 'unjudged';
}

/** The meshes beside a rig.json are its parts, not models of their own. */
export function modelsAmong(paths) {
  const rigs = paths.filter((path) => RIG.test(path));
  const folders = rigs.map((path) => path.slice(0, path.lastIndexOf('/') + 1));
  const isPart = (path) => folders.some((folder) => path.startsWith(`${folder}mesh`));
  return [...rigs, ...paths.filter((path) => MODEL.test(path) && !isPart(path))].filter(
    (path) => !HIDDEN.test(path),
  );
}

/** Files by path, from an input's list or a drop. */
async function gather(given) {
  if (Array.isArray(given)) return new Map(given.map((file) => [file.webkitRelativePath || file.name, file]));
  const files = new Map();
  const entries = Array.from(given.items, (item) => item.webkitGetAsEntry()).filter(Boolean);
  for (const entry of entries) {
    if (entry.isFile) {
      files.set(entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle)));
      continue;
    }
    // A folder gives its entries in batches, and ends with an empty one.
    const reader = entry.createReader();
    const nextBatch = () => new Promise((...settle) => reader.readEntries(...settle));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) entries.push(...batch);
  }
  return files;
}
