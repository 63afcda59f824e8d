import type { Label } from '../labels.js';
import { phaseAfterFootfalls, phaseAfterFrames } from '../playback/step.js';
import type { Screen } from '../ui/state.js';

function holdAt({ player, change }: Screen, phase: number): void {
  if (!player.isPaused) change({ paused: true });
  player.time.seek(phase);
}

function setRangeEnd({ player, settings, change }: Screen, end: 0 | 1): void {
  const range = (settings.loopRange ?? [0, 1]).with(end, Number(player.time.phase.toFixed(3)));
  if (range[0] !== range[1]) change({ loopRange: range });
}

export interface Action {
  key: string;
  run(screen: Screen): void;
}

/** What a reviewer can do, each with a key and a button. */
export const ACTIONS = {
  togglePlay: { key: ' ', run: ({ player, change }) => change({ paused: !player.isPaused }) },
  previousFrame: { key: ',', run: (screen) => holdAt(screen, phaseAfterFrames(screen.player, -1)) },
  nextFrame: { key: '.', run: (screen) => holdAt(screen, phaseAfterFrames(screen.player, 1)) },
  previousFootfall: { key: '[', run: (screen) => holdAt(screen, phaseAfterFootfalls(screen.player, -1)) },
  nextFootfall: { key: ']', run: (screen) => holdAt(screen, phaseAfterFootfalls(screen.player, 1)) },
  rangeStart: { key: 'i', run: (screen) => setRangeEnd(screen, 0) },
  rangeEnd: { key: 'o', run: (screen) => setRangeEnd(screen, 1) },
  rangeClear: { key: 'x', run: ({ change }) => change({ loopRange: undefined }) },
  toggleOnion: {
    key: 'g',
    run: ({ settings: { overlays }, change }) =>
      change({
        overlays: overlays.includes('onion')
          ? overlays.filter((name) => name !== 'onion')
          : [...overlays, 'onion'],
      }),
  },
  resetCamera: { key: '0', run: ({ orbit }) => orbit.goHome() },
  fullscreen: {
    key: 'f',
    // A frame that lacks the permission refuses, and there is nothing more to be done.
    run: ({ element }) =>
      void (
        element.matches(':fullscreen')
          ? element.ownerDocument.exitFullscreen()
          : element.requestFullscreen?.()
      )?.catch(() => undefined),
  },
  tools: { key: '?', run: ({ inspection }) => inspection.toggle('tools') },
} satisfies Partial<Record<Label, Action>>;
