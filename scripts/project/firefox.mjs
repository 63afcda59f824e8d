import { findOnPath, installByApt, isFile } from './programs.mjs';
import { fail } from './run.mjs';
import { needsScreen, SCREEN_PACKAGES } from './screen.mjs';

const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  `${process.env.PROGRAMFILES}/Mozilla Firefox/firefox.exe`,
];

export const firefoxOptions = {
  browser: 'firefox',
  headless: !needsScreen,
  extraPrefsFirefox: {
    'webgl.force-enabled': true,
    // A desktop without a touch screen has them off.
    'dom.w3c_touch_events.enabled': 1,
  },
};

function findFirefox() {
  return process.env.FIREFOX_PATH || (findOnPath(['firefox-esr', 'firefox']) ?? USUAL_PLACES.find(isFile));
}

const lacksScreen = () => needsScreen && !findOnPath(['xvfb-run']);

/** The path of Firefox, installed first if it can be. */
export function ensureFirefox() {
  if (!findFirefox() || lacksScreen()) installByApt(['firefox-esr', ...SCREEN_PACKAGES]);
  const path = findFirefox();
  if (!path || !isFile(path)) fail('Firefox was not found. Install it, or set FIREFOX_PATH.');
  if (lacksScreen()) fail('xvfb-run was not found. Firefox needs it for WebGL 2.');
  return path;
}
