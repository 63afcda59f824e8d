import { findOnPath, installByApt, isFile } from './programs.mjs';
import { fail } from './run.mjs';

const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  `${process.env.PROGRAMFILES}/Mozilla Firefox/firefox.exe`,
];
/** Mesa draws WebGL in software, and Firefox probes it through EGL. */
const PACKAGES = ['firefox-esr', 'xvfb', 'xauth', 'libgl1-mesa-dri', 'libegl1', 'fonts-liberation'];

/** Headless Firefox has no WebGL 2 on Linux, so there it gets a window on a virtual screen. */
const needsScreen = process.platform === 'linux';

export const firefoxOptions = {
  browser: 'firefox',
  headless: !needsScreen,
  extraPrefsFirefox: {
    'webgl.force-enabled': true,
    // A desktop without a touch screen has them off.
    'dom.w3c_touch_events.enabled': 1,
  },
};

/** The words to put before a command that starts Firefox. */
export const screenCommand = needsScreen ? ['xvfb-run', '-a', '-s', '-screen 0 1280x1024x24'] : [];

function findFirefox() {
  return process.env.FIREFOX_PATH || (findOnPath(['firefox-esr', 'firefox']) ?? USUAL_PLACES.find(isFile));
}

const lacksScreen = () => needsScreen && !findOnPath(['xvfb-run']);

/** The path of Firefox, installed first if it can be. */
export function ensureFirefox() {
  if (!findFirefox() || lacksScreen()) installByApt(PACKAGES);
  const path = findFirefox();
  if (!path || !isFile(path)) fail('Firefox was not found. Install it, or set FIREFOX_PATH.');
  if (lacksScreen()) fail('xvfb-run was not found. Firefox needs it for WebGL 2.');
  return path;
}
