import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Third-party models that may lie beside the checkout. They are not part of the project. */
export const corpusFolder = fileURLToPath(new URL('../../../shared/corpus', import.meta.url));
const hasCorpus = existsSync(join(corpusFolder, 'expected.json'));

/** Options for a `node:test` suite that needs the corpus. */
export const needsCorpus = { skip: hasCorpus ? false : 'skipped: there is no ../shared/corpus' };

/** What the first release wrote, which may lie beside the checkout too. */
export const releasedFolder = fileURLToPath(new URL('../../../shared/released/220d92d', import.meta.url));
export const needsReleased = {
  skip: existsSync(releasedFolder) ? false : 'skipped: there is no ../shared/released',
};

/** The known facts of each corpus file in one of `formats`; none without the corpus. */
export function corpusFiles(formats = ['glb', 'gltf', 'rig-json']) {
  if (!hasCorpus) return [];
  const { files } = JSON.parse(readFileSync(join(corpusFolder, 'expected.json'), 'utf8'));
  return files.filter((file) => formats.includes(file.format));
}

/** Third-party models that no threshold was fitted to at first. */
const wildFolder = join(corpusFolder, '../wild');
const hasWild = existsSync(join(wildFolder, 'expected.json'));
export const needsWild = { skip: hasWild ? false : 'skipped: there is no ../shared/wild' };

/** Their known facts, and as `file` where each lies. */
export function wildFiles(format) {
  const { files = [] } = hasWild ? JSON.parse(readFileSync(join(wildFolder, 'expected.json'), 'utf8')) : {};
  return files
    .filter((facts) => facts.format === format)
    .map((facts) => ({ ...facts, file: join(wildFolder, facts.path) }));
}

export function corpusSource(path) {
  const main = join(corpusFolder, path);
  return {
    name: basename(main),
    readMain: () => readFile(main),
    readSidecar: (sidecar) => readFile(join(dirname(main), sidecar)).catch(() => undefined),
  };
}
