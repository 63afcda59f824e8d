// Has a browser draw one job, and cleans up however that ends.
import { WalkerError } from '../../rig/errors.js';
import { showProgress } from '../progress.js';
import { SIGNALS } from '../write-files.js';
import { startBrowser, type Browser, type BrowserOptions } from './browser.js';
import { startServer, type Site } from './server.js';

/** `timeout` is the seconds that the browser may go without progress. */
export async function draw(site: Site, options: BrowserOptions, timeout: number): Promise<Buffer> {
  let end!: (outcome: Buffer | WalkerError) => void;
  const ending = new Promise<Buffer | WalkerError>((resolve) => (end = resolve));
  const progress = showProgress(process.stderr);
  const server = await startServer(site, {
    progressed(fraction) {
      watchdog.refresh();
      progress.onProgress('Rendering', fraction);
    },
    finished: end,
    failed: end,
  });
  const silence = `The browser made no progress for ${timeout} s; --timeout allows it longer.`;
  const watchdog = setTimeout(() => end(new WalkerError('stalled', silence)), 1000 * timeout);

  let received: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    received = signal;
    end(new WalkerError('stalled', 'The render was interrupted.'));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  let browser: Browser | undefined;
  try {
    browser = startBrowser(options, server.url);
    const outcome = await Promise.race([ending, browser.ended]);
    if (outcome instanceof WalkerError) throw outcome;
    return outcome;
  } finally {
    server.close();
    clearTimeout(watchdog);
    progress.end();
    await browser?.close();
    for (const signal of SIGNALS) process.off(signal, interrupt);
    // The shell must still see that the signal ended this program.
    if (received) process.kill(process.pid, received);
  }
}
