import { phaseAfterFootfalls, phaseAfterFrames } from '../playback/frames.js';
import type { ControlLabel } from '../ui/control-labels.js';
import type { ControlProps } from '../ui/state.js';

export interface Action {
  key: string;
  run(props: ControlProps): void;
}

function step(key: string, phaseAfter: typeof phaseAfterFrames, count: number): Action {
  return { key, run: (props) => props.commands.pauseAt(phaseAfter(props, count)) };
}

function setRangeEnd({ playback, settings, commands }: ControlProps, end: 0 | 1): void {
  const range = (settings.loopRange ?? [0, 1]).with(end, Number(playback.phase.toFixed(4)));
  if (range[0] !== range[1]) commands.change({ loopRange: range });
}

/** What a reviewer can do, each with a key and a button. */
export const ACTIONS = {
  togglePlay: { key: ' ', run: ({ commands }) => commands.togglePlay() },
  previousFrame: step(',', phaseAfterFrames, -1),
  nextFrame: step('.', phaseAfterFrames, 1),
  previousFootfall: step('[', phaseAfterFootfalls, -1),
  nextFootfall: step(']', phaseAfterFootfalls, 1),
  rangeStart: { key: 'i', run: (props) => setRangeEnd(props, 0) },
  rangeEnd: { key: 'o', run: (props) => setRangeEnd(props, 1) },
  rangeClear: { key: 'x', run: ({ commands }) => commands.change({ loopRange: undefined }) },
  toggleOnion: {
    key: 'g',
    run: ({ settings: { overlays }, commands }) =>
      commands.change({
        overlays: overlays.includes('onion')
          ? overlays.filter((name) => name !== 'onion')
          : [...overlays, 'onion'],
      }),
  },
  resetCamera: { key: '0', run: ({ commands }) => commands.resetCamera() },
  fullscreen: { key: 'f', run: ({ commands }) => commands.toggleFullscreen() },
  feet: { key: 'l', run: ({ commands }) => commands.togglePanel('feet') },
  tools: { key: '?', run: ({ commands }) => commands.togglePanel('tools') },
} satisfies Partial<Record<ControlLabel, Action>>;
