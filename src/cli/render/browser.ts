// Runs a headless browser on a profile of its own, and leaves nothing of either behind.
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { WalkerError } from '../../rig/errors.js';
import { quietly } from '../disk.js';
import { causeOfFailure } from '../output.js';

const IS_WINDOWS = process.platform === 'win32';
/** Characters of the browser's log that are kept, to explain an early end. */
const LOG_LENGTH = 8000;

const FLAGS = [
  '--headless',
  '--no-first-run',
  '--no-default-browser-check',
  // Software WebGL needs no GPU, and gives the same pixels each time.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
  '--force-device-scale-factor=1',
  // The switches below leave a few services on. With no name or address to resolve, they reach nobody.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-sync',
  '--disable-breakpad',
  '--disable-features=MediaRouter',
  // A container's /dev/shm is small, and a keychain would ask for a password.
  '--disable-dev-shm-usage',
  '--password-store=basic',
  '--use-mock-keychain',
  // Nothing is sent down the pipe. The browser quits when it closes, so even a SIGKILL here ends it.
  '--remote-debugging-pipe',
];

export interface BrowserOptions {
  program: string;
  hasSandbox: boolean;
}

export interface Browser {
  /** Resolves once it has ended, with the error for when that was too soon. */
  ended: Promise<WalkerError>;
  close(): Promise<void>;
}

export function startBrowser({ program, hasSandbox }: BrowserOptions, url: string): Browser {
  const profile = makeProfile();
  // Chromium will not start as root with its sandbox on.
  const sandbox = hasSandbox && process.getuid?.() !== 0 ? [] : ['--no-sandbox'];
  const child = spawn(program, [...FLAGS, ...sandbox, `--user-data-dir=${profile}`, url], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // In a group of its own, all of its processes can be ended at once.
    detached: !IS_WINDOWS,
    cwd: profile,
    // TMPDIR is relative because the browser makes a socket there, whose path must fit in about 100 bytes.
    env: { ...process.env, TMPDIR: '.', XDG_CONFIG_HOME: profile, XDG_CACHE_HOME: profile },
  });
  let log = '';
  child.stderr!.on('data', (chunk: Buffer) => (log = (log + String(chunk)).slice(-LOG_LENGTH)));
  const ended = new Promise<string>((end) => {
    child.once('error', (error) => end(`could not be started: ${causeOfFailure(error)}.`));
    child.once('exit', (status, signal) =>
      end(`ended (${signal ?? `status ${status}`}) before the picture was done.`),
    );
  }).then((cause) => new WalkerError('stalled', `The browser ${program} ${cause} ${explain(log)}`.trim()));

  return {
    ended,
    async close() {
      const { pid } = child;
      if (pid && !IS_WINDOWS) quietly(() => process.kill(-pid, 'SIGKILL'));
      else if (pid && child.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      child.kill('SIGKILL');
      await ended;
      for (const stream of child.stdio) stream?.destroy();
      // Its other processes may hold files for a moment longer.
      await rm(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

function makeProfile(): string {
  try {
    return mkdtempSync(resolve(tmpdir(), 'walker-render-'));
  } catch (error) {
    throw new WalkerError(
      'unwritable',
      `The browser's profile cannot be made in ${tmpdir()}: ${causeOfFailure(error)}.`,
    );
  }
}

function explain(log: string): string {
  if (/No usable sandbox|SUID sandbox|new namespace/.test(log))
    return 'Its sandbox cannot run here; if you trust the model, pass --no-sandbox.';
  const lines = log.trim().split('\n');
  const line = lines.find((each) => each.includes('FATAL')) ?? lines.at(-1);
  return line ? `It said: ${line.replace(/^\[.*?\] /, '')}` : '';
}
