import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import { browserFlags, ensureBrowser } from './scripts/project/browser.mjs';
import { ensureFirefox, firefoxOptions } from './scripts/project/firefox.mjs';
import { browserTally } from './scripts/project/tally.mjs';
import { WEBKIT_MODES, webKitLauncher } from './scripts/project/webkit.mjs';
import { middleware, plugins } from './test/browser/server/index.mjs';

const MINUTE = 60_000;
const { TALLY_FILE, TEST_BROWSER = 'chromium' } = process.env;

const withPuppeteer = (options) => [chromeLauncher({ launchOptions: { ...options, timeout: 2 * MINUTE } })];
const BROWSERS = {
  chromium: async () => withPuppeteer({ args: browserFlags, executablePath: await ensureBrowser() }),
  firefox: () => withPuppeteer({ ...firefoxOptions, executablePath: ensureFirefox() }),
  webkit: () => Object.keys(WEBKIT_MODES).map(webKitLauncher),
};

export default {
  files: 'test/browser/**/*.test.js',
  nodeResolve: true,
  // The runner adds the plugins for sendMouse, sendKeys, setViewport and emulateMedia by itself.
  plugins,
  middleware,
  browsers: await BROWSERS[TEST_BROWSER](),
  // Software WebGL takes every core, and only the front tab gets focus and animation frames.
  concurrency: 1,
  concurrentBrowsers: 1,
  browserStartTimeout: 2 * MINUTE,
  testsStartTimeout: 2 * MINUTE,
  testsFinishTimeout: 15 * MINUTE,
  // On a busy machine, WebKitGTK's software WebGL now and then gives no context, or a canvas that is a frame behind.
  testFramework: { config: { timeout: MINUTE, retries: TEST_BROWSER === 'webkit' ? 2 : 0 } },
  reporters: [defaultReporter(), ...(TALLY_FILE ? [browserTally(TALLY_FILE)] : [])],
};
