// Finds an installed browser of the Chromium family.
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { WalkerError } from '../../rig/errors.js';
import { entryAt } from '../disk.js';

const PROGRAMS = [
  'google-chrome-stable',
  'google-chrome',
  'chromium',
  'chromium-browser',
  'chrome',
  'microsoft-edge-stable',
  'microsoft-edge',
  'msedge',
];

const HOW_TO_INSTALL: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install --cask google-chrome',
  win32: 'winget install Google.Chrome',
  linux: 'apt install chromium',
};

function usualPlaces(): string[] {
  const within = (folders: (string | undefined)[], paths: string[]): string[] =>
    paths.flatMap((path) => folders.flatMap((folder) => (folder ? join(folder, path) : [])));
  if (process.platform === 'darwin') {
    return within(
      ['/Applications', join(homedir(), 'Applications')],
      ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`),
    );
  }
  if (process.platform === 'win32') {
    return within(
      ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) => process.env[name]),
      [
        'Google/Chrome/Application/chrome.exe',
        'Chromium/Application/chrome.exe',
        'Microsoft/Edge/Application/msedge.exe',
      ],
    );
  }
  return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium'];
}

/** Relative entries are left out, or a downloaded folder of models could supply the program. */
function onPath(name: string): string[] {
  const file = process.platform === 'win32' && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => (isAbsolute(folder) ? join(folder, file) : []));
}

function isFile(path: string): boolean {
  return entryAt(path)?.isFile() ?? false;
}

/** `flag` is the value of `--browser`: a path, or the name of a program on PATH. */
export function findBrowser(flag: string | undefined): string {
  const named = flag || process.env.CHROME_PATH;
  const candidates = named
    ? [...(named === basename(named) ? onPath(named) : []), resolve(named)]
    : [...PROGRAMS.flatMap(onPath), ...usualPlaces()];
  const found = candidates.find(isFile);
  if (found && !/^(firefox|safari)/i.test(basename(found))) return found;

  const install = HOW_TO_INSTALL[process.platform];
  const cause = named
    ? `${flag ? '--browser' : 'CHROME_PATH'} is ${named}, which is ${found ? 'none of them' : 'not a file'}`
    : 'none was found';
  throw new WalkerError(
    'not-found',
    `render needs Chrome, Chromium or Edge, and ${cause}. Install one${install ? `, as with "${install}"` : ''}, or give its program in --browser or CHROME_PATH.`,
  );
}
