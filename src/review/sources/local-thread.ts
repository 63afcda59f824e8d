// The worker that judges the viewer's own files, away from the page's thread.
import { sourceAmong } from '../../formats/bundle/source.js';
import { FOREIGN_NAME } from '../../formats/foreign.js';
import { modelsAmong } from '../../formats/model-names.js';
import { localEntries, type LocalFile } from '../../workers/local-file.js';
import { serve, type Port } from '../../workers/rpc.js';
import { judgeVersion } from '../judge.js';

const handlers = {
  sort(paths: string[]) {
    // A lone file is tried whatever it is called, and its error says what is wrong with it.
    const models = paths.length === 1 ? paths : modelsAmong(paths);
    return { models, foreign: paths.filter((path) => FOREIGN_NAME.test(path) && !models.includes(path)) };
  },

  async judge({ path, files }: { path: string; files: LocalFile[] }) {
    const entries = localEntries(files);
    const main = entries.find((entry) => entry.path === path)!;
    const judged = await judgeVersion(path, { settings: {} }, () => sourceAmong(entries, main, path));
    const blobs = Array.from(judged.files, ([id, { bytes }]) => [id, new Blob([bytes as BlobPart])] as const);
    return { judgement: judged.judgement, blobs: Object.fromEntries(blobs) };
  },
};

export type LocalApi = typeof handlers;

serve(globalThis as unknown as Port, handlers);
