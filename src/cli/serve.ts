import { realpath, stat } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { dirname, relative, resolve, sep } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { toAttribute } from '../options/settings.js';
import {
  attributeOf,
  MOTION_OPTION_NAMES,
  OPTIONS,
  type MotionSettings,
  type Settings,
} from '../options/table.js';
import { isBuiltin } from '../pipeline/open.js';
import { WalkerError } from '../rig/errors.js';
import type { Command } from './flags.js';
import { EXIT, plain, print } from './output.js';
import { Catalog } from './serve/catalog.js';
import { locate } from './serve/folder.js';
import { answerAsJudge, Judge } from './serve/judge.js';
import { createReviewServer, urlOf } from './serve/server.js';

const LOOPBACK = '127.0.0.1';
const HIGHEST_PORT = 65535;

export const serve: Command = {
  usage: 'serve <folder> [flags]',
  summary: 'Serves a page, to this machine only, for reviewing every model in a folder.',
  flags: { port: { value: 'N', doc: 'The port to listen on. Automatic: a free one.' } },
  settings: MOTION_OPTION_NAMES,

  async run({ operands, flags, settings }) {
    // The judge's thread runs this same program, which spares the package a second copy of the pipeline.
    if (!isMainThread) return (answerAsJudge(), EXIT.fine);

    const port = portOf(flags.port);
    const root = await folderOf(operands);
    const program = await realpath(process.argv[1]);
    const files = await filesNamedBy(settings, root);
    const catalog = new Catalog(root, new Judge(program, { root, settings: { ...settings, ...files } }));
    const urls = Object.fromEntries(Object.entries(files).map(([name, path]) => [name, urlOf(path)]));
    const attributes = attributesOf({ ...settings, ...urls });
    const server = createReviewServer({ root, dist: dirname(program), catalog, attributes });

    await new Promise<void>((listening, failed) => {
      server.once('error', ({ code }: NodeJS.ErrnoException) =>
        failed(new WalkerError('invalid-setting', `Port ${port} cannot be used (${code}); try another.`)),
      );
      server.listen(port, LOOPBACK, listening);
    });
    const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
    print(`Reviewing ${plain(operands[0])} at ${address}\nPress Ctrl+C to stop.\n`);
    void catalog.refresh();
    return EXIT.fine;
  },
};

function portOf(text = '0'): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new WalkerError('invalid-setting', `--port must be a whole number up to ${HIGHEST_PORT}.`);
}

async function folderOf(operands: string[]): Promise<string> {
  if (operands.length !== 1) throw new WalkerError('invalid-setting', 'serve needs one folder.');
  const [folder] = operands;
  const entry = await stat(folder).catch(() => undefined);
  if (!entry) throw new WalkerError('not-found', `There is no folder ${folder}.`);
  if (!entry.isDirectory())
    throw new WalkerError('invalid-setting', `serve needs a folder, and ${folder} is a file.`);
  return realpath(folder);
}

/** The settings that name a file, as paths within the folder: the page can fetch nothing else. */
async function filesNamedBy(settings: MotionSettings, root: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const name of ['clipSrc', 'terrain'] as const) {
    const value = settings[name];
    if (value === undefined || isBuiltin(value)) continue;
    if (name === 'terrain' && OPTIONS.terrain.inFragment.parse(value)) continue;
    const real = await realpath(value).catch(() => resolve(value));
    files[name] = relative(root, real).replaceAll(sep, '/');
    if (!(await locate(root, files[name]))) {
      throw new WalkerError(
        'invalid-setting',
        `--${attributeOf(name)} must name a file in the folder served.`,
      );
    }
  }
  return files;
}

function attributesOf(settings: MotionSettings): [name: string, text: string][] {
  return MOTION_OPTION_NAMES.flatMap((name) => {
    const text = toAttribute(name, (settings as Settings)[name]);
    return text ? [[attributeOf(name), text]] : [];
  });
}
