import { hash } from 'node:crypto';
import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { attributeOf, MOTION_OPTION_NAMES, type MotionSettings } from '../options/table.js';
import { WalkerError } from '../rig/errors.js';
import type { Command } from './flags.js';
import { EXIT, plain, print } from './output.js';
import { filesNamedBy, pathWithin } from './review-models.js';
import { Catalog } from './serve/catalog.js';
import { locate } from './serve/folder.js';
import { createReviewServer } from './serve/server.js';

const LOOPBACK = '127.0.0.1';
const HIGHEST_PORT = 65535;
/** Below those that systems hand out by chance, and above those that browsers refuse. */
const FOLDER_PORTS = { first: 20000, count: 10000, tries: 20 };

export const serve: Command = {
  usage: 'serve <folder> [flags]',
  summary: 'Serves a page, to this machine only, for reviewing every model in a folder.',
  flags: {
    port: { value: 'N', doc: 'The port to listen on. Automatic: the same free one for each folder.' },
  },
  settings: MOTION_OPTION_NAMES,

  async run({ operands, flags, settings }) {
    const root = await folderOf(operands);
    const ports = flags.port === undefined ? portsFor(root) : [portOf(flags.port)];
    const catalog = new Catalog(root, await withServedFiles(settings, root));
    await catalog.open();
    const port = await listen(createReviewServer(catalog), ports);
    print(`Reviewing ${plain(operands[0])} at http://${LOOPBACK}:${port}/\nPress Ctrl+C to stop.\n`);
    catalog.judgeAll();
    return EXIT.fine;
  },
};

/** A browser keeps reviews by port, so a folder gets the same one every time. */
function portsFor(root: string): number[] {
  const { first, count, tries } = FOLDER_PORTS;
  const start = first + (hash('sha1', root, 'buffer').readUInt32BE() % count);
  return Array.from({ length: tries }, (_, index) => start + index);
}

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new WalkerError('invalid-setting', `--port must be a whole number up to ${HIGHEST_PORT}.`);
}

/** Gives the first of the ports that can be used. */
async function listen(server: Server, [port, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    const { code } = error as NodeJS.ErrnoException;
    throw new WalkerError('invalid-setting', `Port ${port} cannot be used (${code}); try another.`);
  }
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

/** The settings that name a file become paths within the folder: nothing else is read. */
async function withServedFiles(settings: MotionSettings, root: string): Promise<MotionSettings> {
  const served = { ...settings };
  for (const [name, file] of filesNamedBy(settings)) {
    served[name] = pathWithin(root, await realpath(file).catch(() => resolve(file)));
    if (!(await locate(root, served[name])))
      throw new WalkerError(
        'invalid-setting',
        `--${attributeOf(name)} must name a file in the folder served.`,
      );
  }
  return served;
}
