import { once } from 'node:events';
import { posix } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { FileReport } from '../../analysis/report.js';
import type { FileSource } from '../../formats/source.js';
import type { MotionSettings } from '../../options/table.js';
import { checkModel } from '../../pipeline/check.js';
import { isBuiltin, openBuiltin, openFile, type Walker } from '../../pipeline/open.js';
import { describeError, WalkerError } from '../../rig/errors.js';
import { diskSource } from '../disk-source.js';
import { listPack, locate, stampOf } from './folder.js';

interface Brief {
  root: string;
  settings: MotionSettings;
}

interface Judgement {
  report: FileReport;
  /** By path, every file that was asked for, found or not, as it was just before it was read. */
  stamps: Map<string, string>;
}

/** Judges one model at a time on another thread, so that the server answers meanwhile. */
export class Judge {
  private thread: Worker | undefined;

  constructor(
    private readonly program: string,
    private readonly brief: Brief,
  ) {}

  async judge(path: string): Promise<Judgement> {
    this.thread ??= new Worker(this.program, { argv: ['serve'], workerData: this.brief });
    this.thread.postMessage(path);
    try {
      const [judgement] = await once(this.thread, 'message');
      return judgement;
    } catch (error) {
      // A model can exhaust the thread's memory. The next gets a new one.
      this.thread = undefined;
      return { report: { source: path, error: describeError(error) }, stamps: new Map() };
    }
  }
}

/** What the judge's thread does. */
export function answerAsJudge(): void {
  const { root, settings }: Brief = workerData;
  parentPort!.on('message', async (path: string) => {
    const stamps = new Map<string, string>();
    const open = async (reference: string): Promise<Walker> => ({
      ...(await (isBuiltin(reference) && reference !== path
        ? openBuiltin(reference)
        : openFile(servedSource(root, reference, stamps), reference))),
      openOther: open,
    });
    const report = await checkModel(path, () => open(path), { settings });
    parentPort!.postMessage({ report, stamps } satisfies Judgement);
  });
}

/** Reads what the page will be given and no more, so that both reach the same verdict. */
function servedSource(root: string, path: string, stamps: Judgement['stamps']): FileSource {
  const read = async (wanted: string): Promise<Uint8Array | undefined> => {
    stamps.set(wanted, await stampOf(root, wanted));
    const file = await locate(root, wanted);
    return file ? diskSource(file).readMain() : undefined;
  };
  return {
    name: posix.basename(path),
    async listPack() {
      const folder = `${posix.dirname(path)}/`;
      stamps.set(folder, await stampOf(root, folder));
      return listPack(root, folder);
    },
    async readMain() {
      const bytes = await read(path);
      if (!bytes) throw new WalkerError('not-found', `There is no file ${path}.`);
      return bytes;
    },
    readSidecar: (sidecar) => read(posix.join(posix.dirname(path), sidecar).replace(/\/$/, '')),
  };
}
