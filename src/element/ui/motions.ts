/** The entries of the menu of clips, parts of clips and gaits. */
import type { Settings } from '../../options/table.js';
import type { TimeRange } from '../../rig/clip.js';
import type { Choice, ControlProps } from './state.js';

/** Plays one motion, and drops the settings that named the last, and a viewer's fix of it. */
export function chooseMotion(
  { settings, commands }: ControlProps,
  motion: Pick<Settings, 'clip' | 'clipRange' | 'gait'>,
): void {
  commands.choose({
    clip: null,
    gait: null,
    ...(settings.clipRange && { clipRange: null }),
    ...(settings.fix && { fix: undefined }),
    ...motion,
  });
}

/** By the title of their group. */
export function motionChoices(props: ControlProps): Record<string, Choice[]> {
  const { clips, settings, solution, say } = props;
  const playing = solution?.gait && settings.gait === 'auto' ? 'auto' : solution?.gait;
  return {
    [say('clips')]: clips.flatMap((clip) => clipChoices(props, clip)),
    [say('gaits')]: (solution?.gaits ?? []).map((gait) => ({
      label: gait,
      detail: gait === 'auto' && gait === playing ? solution?.gait : undefined,
      isCurrent: gait === playing,
      pick: () => chooseMotion(props, { gait }),
    })),
  };
}

function clipChoices(props: ControlProps, clip: string): Choice[] {
  const { solution, settings, say } = props;
  const isPlaying = !solution?.gait && clip === solution?.name;
  const playing = isPlaying ? solution.report.clips![0].range : undefined;
  const ranges: (TimeRange | undefined)[] = (solution?.parts ?? [])
    .filter((part) => part.clip === clip)
    .map(({ range }) => range);
  // A clip that is cut by default has only that entry.
  if (ranges.length === 0 && (!playing || settings.clipRange)) ranges.push(undefined);
  if (isPlaying && !ranges.map(String).includes(String(playing))) ranges.push(playing);
  return ranges.map((range) => {
    const [from, to] = (range ?? []).map((time) => Number(time.toFixed(2)));
    return {
      label: clip,
      detail: range && say('clipRange', { from, to }),
      isCurrent: isPlaying && String(range) === String(playing),
      pick: () => chooseMotion(props, { clip, ...(range && { clipRange: range }) }),
    };
  });
}
