// The figures as Markdown, beside their targets.
import { PEERS, VIEWERS } from './contenders.js';
import type { Activity } from './idle.js';
import { DISTANT } from './line.js';
import { MODEL_TITLES } from './models.js';

interface Target {
  words: string;
  /** `peers` holds every peer's value, or none. Undefined when there is no telling. */
  isMet(value, peers: number[]): boolean | undefined;
}

/** It is printed once for each model. */
interface Row {
  title: string;
  /** Undefined when it was not measured. */
  read(figures): unknown;
  show(value): string;
  target?: Target;
  /** By model, where they differ. */
  targets?: Record<string, Target>;
}

export const kilobytes = (bytes: number) => `${(bytes / 1000).toFixed(1)} kB`;
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const milliseconds = (time: number) => `${Math.round(time).toLocaleString('en')} ms`;
const task = (time: number) => (time > 0 ? milliseconds(time) : 'none over 50 ms');
const activity = ({ frames, workerTicks }: Activity) => `${frames}, ${workerTicks}`;

const under = (limit: number): Target => ({
  words: `under ${kilobytes(limit)}`,
  isMet: (bytes) => bytes < limit,
});
const exactly = (wanted: number, words: string): Target => ({ words, isMet: (value) => value === wanted });
const shareOfFastest = (share: number): Target => ({
  words: `${share}× the fastest peer`,
  isMet: (time, peers) => (peers.length > 0 ? time <= share * Math.min(...peers) : undefined),
});
const multipleOfBest = (multiple: number): Target => ({
  words: `${multiple}× the best peer`,
  isMet: (rate, peers) => (peers.length > 0 ? rate >= multiple * Math.max(...peers) : undefined),
});
const STILL: Target = { words: '0, 0', isMet: ({ frames, workerTicks }) => frames + workerTicks === 0 };

const idleRow = (state: string, words: string, target?: Target): Row => ({
  title: `Frames asked for, worker ticks: ${words}`,
  read: (figures) => figures.activity?.[state],
  show: activity,
  target,
});

const TABLE: Row[] = [
  {
    title: 'Script to first frame',
    read: (figures) => figures.scriptBytes,
    show: kilobytes,
    targets: { voxel: under(150_000), skinned: under(179_000) },
  },
  {
    title: 'First frame',
    read: (figures) => figures.firstFrame,
    show: milliseconds,
    target: shareOfFastest(0.6),
  },
  {
    title: `First frame at ${DISTANT.roundTrip} ms and ${DISTANT.megabits} Mbit/s`,
    read: (figures) => figures.distant?.firstFrame,
    show: milliseconds,
    target: shareOfFastest(0.35),
  },
  {
    title: 'Script before an element nears the viewport',
    read: (figures) => figures.entryBytes,
    show: kilobytes,
    target: under(30_000),
  },
  { title: 'Main-thread blocking while loading', read: (figures) => figures.blocking, show: milliseconds },
  {
    title: 'Longest task while loading',
    read: (figures) => figures.longestTask,
    show: task,
    target: exactly(0, 'none over 50 ms'),
  },
  { title: 'Longest task in the second after', read: (figures) => figures.longestTaskAfter, show: task },
  {
    title: '24 tiles, a URL each, 6 visible: frames per second per tile',
    read: (figures) => figures.frameRate,
    show: (rate) => rate.toFixed(1),
    target: multipleOfBest(3),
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
    target: exactly(24, 'all'),
  },
  {
    title: '100 tiles: how many draw',
    read: (figures) => figures.drawnOfHundred,
    show: String,
    target: exactly(100, 'all'),
  },
  { title: 'CPU with all off screen, of one core', read: (figures) => figures.offScreenShare, show: percent },
  idleRow('playing', 'playing'),
  idleRow('offScreen', 'off screen', STILL),
  idleRow('paused', 'paused', STILL),
  idleRow('hidden', 'tab hidden', STILL),
];

function verdictOf(target: Target | undefined, valueOf: (viewer: string) => unknown): string {
  if (!target || valueOf('ours') === undefined) return '';
  const isMeasured = (viewer: string) => valueOf(viewer) !== undefined;
  const peers = Object.keys(VIEWERS).filter((viewer) => VIEWERS[viewer].peer && isMeasured(viewer));
  const isMet = target.isMet(valueOf('ours'), PEERS.every(isMeasured) ? peers.map(valueOf) : []);
  return isMet === undefined ? '' : isMet ? 'yes' : '**no**';
}

/** `titles` are by viewer, and `results` by model and then viewer. Rows that were not measured are left out. */
export function tableOf(titles: Record<string, string>, results): string {
  const viewers = Object.keys(titles);
  const head = [
    'Drawn in software; script is gzipped, workers included',
    ...Object.values(titles),
    'Target',
    'Met',
  ];
  const body = TABLE.flatMap((row) =>
    Object.keys(results).flatMap((model) => {
      const valueOf = (viewer: string) => row.read(results[model][viewer] ?? {});
      const cells = viewers.map(valueOf).map((value) => (value === undefined ? '' : row.show(value)));
      if (!cells.some(Boolean)) return [];
      const target = row.targets?.[model] ?? row.target;
      return [
        [`${row.title} (${MODEL_TITLES[model]})`, ...cells, target?.words ?? '', verdictOf(target, valueOf)],
      ];
    }),
  );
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
