// The figures as Markdown, beside their targets.
import { BUDGETS } from './budgets.js';
import { CONTENDERS } from './contenders.js';
import type { Activity } from './idle.js';

interface Row {
  title: string;
  /** Undefined when it was not measured. */
  read(figures): unknown;
  show(value): string;
  target?: string;
  /** `peers` holds both peers' values, or none. Undefined when there is no target, or no telling. */
  meets?(value, name: string, peers: number[]): boolean | undefined;
}

export const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const milliseconds = (time: number) => `${Math.round(time).toLocaleString('en')} ms`;
const task = (time: number) => (time > 0 ? milliseconds(time) : 'none over 50 ms');
const activity = ({ frames, workerTicks }: Activity) => `${frames}, ${workerTicks}`;

const idleRow = (state: string, words: string): Row => ({
  title: `Frames asked for, worker ticks: ${words}`,
  read: (figures) => figures.activity?.[state],
  show: activity,
  ...(state !== 'playing' && { target: '0, 0', meets: (value) => value.frames + value.workerTicks === 0 }),
});

const FIRST_FRAME_SHARES = { voxel: 0.6, gltf: 1 };
const FRAME_RATE_MULTIPLE = 3;

const TABLE: Row[] = [
  {
    title: 'Script to first frame, gzipped, workers included',
    read: (figures) => figures.scriptBytes,
    show: kilobytes,
    target: `voxel rig: under ${kilobytes(BUDGETS.voxel)}; glTF: under ${kilobytes(BUDGETS.gltf)}`,
    meets: (bytes, name) => bytes <= BUDGETS[name],
  },
  {
    title: 'Entry script, before an element nears the viewport',
    read: (figures) => figures.entryBytes,
    show: kilobytes,
    target: `under ${kilobytes(BUDGETS.entry)}`,
    meets: (bytes) => bytes <= BUDGETS.entry,
  },
  {
    title: 'First frame',
    read: (figures) => figures.firstFrame,
    show: milliseconds,
    target: `voxel rig: ${FIRST_FRAME_SHARES.voxel}× the faster peer; glTF: under ${FIRST_FRAME_SHARES.gltf}×`,
    meets: (time, name, peers) =>
      peers.length > 0 ? time < FIRST_FRAME_SHARES[name] * Math.min(...peers) : undefined,
  },
  { title: 'Main-thread blocking while loading', read: (figures) => figures.blocking, show: milliseconds },
  {
    title: 'Longest task while loading',
    read: (figures) => figures.longestTask,
    show: task,
    target: 'none over 50 ms',
    meets: (time) => time === 0,
  },
  { title: 'Longest task in the second after', read: (figures) => figures.longestTaskAfter, show: task },
  {
    title: '24 tiles, 6 visible: frames per second per tile',
    read: (figures) => figures.frameRate,
    show: (rate) => rate.toFixed(1),
    target: `${FRAME_RATE_MULTIPLE}× the faster peer, on a voxel rig`,
    meets: (rate, name, peers) =>
      name === 'voxel' && peers.length > 0 ? rate >= FRAME_RATE_MULTIPLE * Math.max(...peers) : undefined,
  },
  {
    title: 'CPU for one frame of one tile, observer included',
    read: (figures) => figures.frameCost,
    show: milliseconds,
  },
  {
    title: '24 tiles: how many draw',
    read: (figures) => figures.drawn,
    show: String,
    target: 'all',
    meets: (count) => count === 24,
  },
  {
    title: '100 tiles: how many draw',
    read: (figures) => figures.drawnOfHundred,
    show: String,
    target: 'all',
    meets: (count) => count === 100,
  },
  { title: 'CPU with all off screen, of one core', read: (figures) => figures.offScreenShare, show: percent },
  idleRow('playing', 'playing'),
  idleRow('offScreen', 'off screen'),
  idleRow('paused', 'paused'),
  idleRow('hidden', 'tab hidden'),
];

function verdictOf({ read, meets }: Row, results): string {
  const valueOf = (name: string) => read(results[name] ?? {});
  const peers = Object.keys(CONTENDERS)
    .filter((name) => CONTENDERS[name].peer)
    .map(valueOf);
  const knownPeers = peers.includes(undefined) ? [] : peers;
  return ['voxel', 'gltf']
    .filter((name) => valueOf(name) !== undefined)
    .map((name) => [name === 'gltf' ? 'glTF' : name, meets?.(valueOf(name), name, knownPeers)])
    .filter(([, isMet]) => isMet !== undefined)
    .map(([form, isMet]) => `${form}: ${isMet ? 'yes' : '**no**'}`)
    .join('; ');
}

/** `titles` and `results` are both by contender. Rows that were not measured are left out. */
export function tableOf(titles: Record<string, string>, results): string {
  const names = Object.keys(results);
  const head = ['Measured on software GL', ...names.map((name) => titles[name]), 'Target', 'Met'];
  const body = TABLE.flatMap((row) => {
    const values = names.map((name) => row.read(results[name]));
    if (values.every((value) => value === undefined)) return [];
    const cells = values.map((value) => (value === undefined ? '' : row.show(value)));
    return [[row.title, ...cells, row.target ?? '', verdictOf(row, results)]];
  });
  return [head, head.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function describeControls({
  blank,
  frozen,
  two,
  five,
  fastest,
  unwatched,
  watched,
  offScreen,
}): string {
  const list = (...values: number[]) => values.map((value) => value.toFixed(1)).join(', ');
  return [
    `Controls: a blank tile, a frozen one, and tiles at 2 and 5 frames a second read ${list(blank, frozen, two, five)}.`,
    `A tile that moves at every frame reads ${list(fastest)}, the most that the observer can report here.`,
    `That page draws ${list(unwatched.rate)} frames a second unwatched and ${list(watched.rate)} watched,`,
    `for ${list(unwatched.frameCost)} and ${list(watched.frameCost)} ms of CPU a frame. At rest it uses ${percent(offScreen)} of a core.`,
  ].join('\n');
}
