import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Browser, install } from '@puppeteer/browsers';
import { fail, root, run } from './run.mjs';

/** The release that the locked puppeteer-core is made for. */
const DOWNLOADED_VERSION = '148.0.7778.97';
const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

const isRoot = process.getuid?.() === 0;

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

function placesOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const extension = process.platform === 'win32' ? '.exe' : '';
  return PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name + extension)));
}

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

function isFile(path) {
  return existsSync(path) && statSync(path).isFile();
}

function findInstalled() {
  return [...placesOnPath(), ...usualPlaces()].find(isFile);
}

/** Debian itself only: Ubuntu's package of that name is a stub for a snap. */
function installByApt() {
  const isDebian =
    isFile('/etc/os-release') && /^ID="?debian"?$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (!isRoot || !isDebian) return undefined;
  console.log('Installing Chromium with apt');
  const apt = (...args) => run('apt-get', ['-qq', ...args], { DEBIAN_FRONTEND: 'noninteractive' });
  apt('update');
  apt('install', '-y', '--no-install-recommends', 'chromium', 'fonts-liberation');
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
  return named || (findInstalled() ?? installByApt() ?? (await download()));
}
