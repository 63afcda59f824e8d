// The flags of `render`, and what they ask for.
import { extname, normalize } from 'node:path';
import { between, listOf, oneOf, type Kind } from '../../options/kinds.js';
import { attributeOf, OPTIONS, OVERLAYS, VIEWS, type Settings } from '../../options/table.js';
import type { RenderJob } from '../../render/job.js';
import { WalkerError } from '../../rig/errors.js';
import type { Flag, Invocation } from '../flags.js';

type Format = RenderJob['options']['format'];

/** The display settings that bear on an exported picture. */
const DISPLAY_SETTINGS = ['view', 'camera', 'phase', 'loopRange', 'overlays', 'compare', 'finding'] as const;
/** `stats` is text beside the element's picture, and no part of it. */
const DRAWN_OVERLAYS = OVERLAYS.filter((name) => name !== 'stats');

/** Pixels, of one picture. All the frames of a GIF or a sheet are in memory at once. */
const SIZES: Record<Format, { usualWidth: number; longestSide: number }> = {
  png: { usualWidth: 1280, longestSide: 4096 },
  gif: { usualWidth: 480, longestSide: 1920 },
  sheet: { usualWidth: 320, longestSide: 1024 },
};
const ASPECT = 4 / 3;
/** The limit of the element's `export()`, which would clamp to it in silence. */
const MOST_FRAMES = 150;
/** Seconds. */
const USUAL_TIMEOUT = 120;
const LONGEST_TIMEOUT = 86400;

function byFormat(size: keyof (typeof SIZES)[Format]): string {
  return `${SIZES.png[size]} for a PNG, ${SIZES.gif[size]} for a GIF, ${SIZES.sheet[size]} in a sheet`;
}

export const FLAGS: Record<string, Flag> = {
  output: { value: 'PATH', short: 'o', doc: 'The file to write: .png or .gif. Folders are created.' },
  sheet: { doc: 'Makes the PNG a sheet of evenly spaced phases, four to a row.' },
  width: { value: 'PIXELS', doc: `Of one picture. Automatic: ${byFormat('usualWidth')}.` },
  height: { value: 'PIXELS', doc: `One side alone gives 4:3. Either is at most ${byFormat('longestSide')}.` },
  frames: {
    value: 'N',
    doc: `How many phases, from 1 to ${MOST_FRAMES}. Automatic: 12 in a sheet, 25 a second in a GIF.`,
  },
  background: { value: 'COLOUR', doc: "A CSS colour, such as transparent. Automatic: the theme's." },
  theme: { value: 'NAME', doc: 'light or dark. Automatic: light, unless the background is dark.' },
  'no-floor': { doc: 'Leaves out the floor and its shadow.' },
  view: { value: 'NAME', doc: `One of ${VIEWS.join(', ')}. ${OPTIONS.view.doc}` },
  camera: {
    value: 'NUMBERS',
    doc: `The ${OPTIONS.camera.kind.expected}. Automatic: "52 19 1".`,
  },
  overlays: { value: 'NAMES', doc: `Any of ${DRAWN_OVERLAYS.join(', ')}.` },
  phase: { value: 'PHASE', doc: 'The moment of a single picture, from 0 to 1. Automatic: 0.' },
  'loop-range': { value: 'PHASES', doc: 'The part of the cycle for a GIF or a sheet, as "0.2 0.6".' },
  finding: { value: 'CODE', doc: 'Marks a finding, as foot-slide:L. A single picture is of its moment.' },
  compare: { value: 'MODEL', doc: 'Draws a second version as a ghost. It may end as in old.glb#clip=Run.' },
  force: { doc: 'Replaces a file that is not an earlier render, though never an input.' },
  browser: { value: 'PATH', doc: 'The browser to use. Automatic: CHROME_PATH, else one that is installed.' },
  'no-sandbox': { doc: "Turns the browser's sandbox off, for a container that cannot run it." },
  timeout: {
    value: 'SECONDS',
    doc: `How long the browser may go without progress. Automatic: ${USUAL_TIMEOUT}.`,
  },
};

/** Flags that only some outputs can obey. */
const ONLY_FOR: [flags: string[], formats: Format[], outputs: string][] = [
  [['sheet'], ['sheet'], 'a .png'],
  [['phase'], ['png'], 'a single picture; --loop-range picks part of the cycle'],
  [['frames', 'loop-range'], ['sheet', 'gif'], 'a .gif or a --sheet'],
];

export interface Request extends Omit<RenderJob, 'attributes'> {
  output: string;
  /** Files are named as the user named them. */
  settings: Partial<Settings>;
  /** Seconds. */
  timeout: number;
}

export function requestOf({ operands, flags, settings }: Invocation): Request {
  if (operands.length !== 1) throw invalid('render needs one file or built-in.');
  const output = normalize(flags.output ?? '');
  const ending = extname(output).toLowerCase();
  if (ending !== '.png' && ending !== '.gif')
    throw invalid('render needs -o with a path that ends in .png or .gif.');
  const format = ending === '.gif' ? 'gif' : flags.sheet === undefined ? 'png' : 'sheet';
  for (const [names, formats, outputs] of ONLY_FOR) {
    const stray = formats.includes(format) ? undefined : names.find((name) => flags[name] !== undefined);
    if (stray) throw invalid(`--${stray} is for ${outputs}.`);
  }
  if (settings.gait === 'reactive' && (format !== 'png' || flags.compare))
    throw invalid('A reactive walker has no cycle for a .gif, a --sheet or --compare. Bake it first.');

  const valueOf = <Value>(name: string, kind: Kind<Value>): Value | undefined => {
    const value = kind.parse(flags[name]);
    if (value !== undefined || flags[name] === undefined) return value;
    throw invalid(`--${name} must be ${kind.expected}, not "${flags[name]}".`);
  };
  const display = Object.fromEntries(
    DISPLAY_SETTINGS.map((name) => [
      name,
      valueOf<unknown>(
        attributeOf(name),
        name === 'overlays' ? listOf(oneOf(...DRAWN_OVERLAYS)) : OPTIONS[name].kind,
      ),
    ]),
  );
  const { usualWidth, longestSide } = SIZES[format];
  const [width, height] = ['width', 'height'].map((name) => valueOf(name, between(1, longestSide)));
  const across = width ?? (height ? Math.min(height * ASPECT, longestSide) : usualWidth);
  return {
    output,
    settings: { ...display, ...settings },
    theme: valueOf('theme', oneOf('light', 'dark')),
    timeout: valueOf('timeout', between(1, LONGEST_TIMEOUT)) ?? USUAL_TIMEOUT,
    options: {
      format,
      width: across,
      height: height ?? across / ASPECT,
      frames: valueOf('frames', between(1, MOST_FRAMES)),
      floor: flags['no-floor'] === undefined,
      background: flags.background,
    },
  };
}

function invalid(message: string): WalkerError {
  return new WalkerError('invalid-setting', message);
}
