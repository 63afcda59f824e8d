import { homedir } from 'node:os';
import { join } from 'node:path';
import { Browser, install } from '@puppeteer/browsers';
import { findOnPath, installByApt, isFile, isRoot } from './programs.mjs';
import { fail, root } from './run.mjs';

/** The release that the locked puppeteer-core is made for. */
const DOWNLOADED_VERSION = '148.0.7778.97';
const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export const browserFlags = [
  // Software WebGL gives the same pixels on every machine, and needs no GPU.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // Chromium will not start as root with its sandbox on.
  ...(isRoot ? ['--no-sandbox'] : []),
];

function usualPlaces() {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Chromium'].map((name) => join(folder, `${name}.app/Contents/MacOS`, name)),
    );
  }
  const folders = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) => process.env[name]);
  return folders
    .filter(Boolean)
    .flatMap((folder) =>
      ['Google/Chrome', 'Chromium'].map((name) => join(folder, name, 'Application/chrome.exe')),
    );
}

function findInstalled() {
  return findOnPath(PROGRAM_NAMES) ?? usualPlaces().find(isFile);
}

function installChromium() {
  installByApt(['chromium', 'fonts-liberation']);
  return findInstalled();
}

/** Returns at once when an earlier run has left it in the cache. */
async function download() {
  const cacheDir = join(root, '.cache');
  console.log(`No browser is installed: using Chrome ${DOWNLOADED_VERSION}, downloaded into ${cacheDir}`);
  try {
    return (await install({ browser: Browser.CHROME, buildId: DOWNLOADED_VERSION, cacheDir })).executablePath;
  } catch (error) {
    fail(`Could not download Chrome (${error.message}). Install Chrome or Chromium, or set CHROME_PATH.`);
  }
}

/** The path of a Chrome or Chromium program, installed first if there is none. */
export async function ensureBrowser() {
  const named = process.env.CHROME_PATH;
  if (named && !isFile(named)) fail(`CHROME_PATH is ${named}, which is not a file.`);
  return named || (findInstalled() ?? installChromium() ?? (await download()));
}
