// Reports the waits and the bind pose that an export has put around a cycle.
import { keySpacing } from '../../clip/keys.js';
import { significant } from '../report.js';
import type { CheckContext, Fault } from './check.js';

/** Seconds: a shorter wait is rounding. */
const ROUNDING = 0.005;
/** Seconds: a frame at the slowest usual rate. Keys further apart than the second are not frames. */
const FILM_FRAME = 1 / 24;
const LONGEST_FRAME = 0.1;

/** The phases are those of the cycle, so each lies just outside it. */
export function findPadding({ clip, padding }: CheckContext): Fault[] {
  const { before, after, hasStrayPose } = padding;
  const spacing = keySpacing(clip);
  const frame = Math.max(FILM_FRAME, spacing <= LONGEST_FRAME ? spacing : 0);
  const whole = before + clip.duration + after;
  const seconds = (time: number): string => `${significant(time, 3)} s`;
  const waitOf = (wait: number): Pick<Fault, 'value' | 'limit' | 'form'> => ({
    value: wait / whole,
    limit: ROUNDING / whole,
    form: wait < frame + ROUNDING ? 'slight' : 'small',
  });
  const start: Fault = hasStrayPose
    ? {
        ...waitOf(before),
        phase: -before / clip.duration,
        message:
          'The first frame is a pose of its own, such as the bind pose, and flashes at the start of every loop.',
        hint: `Delete that frame, or start the export's frame range at ${seconds(before)}.`,
        form: 'hitch',
      }
    : {
        ...waitOf(before),
        phase: -before / clip.duration,
        message: `The walker freezes for ${seconds(before)} at the start of every loop.`,
        hint: `The first key is late: move every key ${seconds(before)} earlier. In Blender's glTF export, turn on "Set all glTF Animation starting at 0".`,
      };
  const end: Fault = {
    ...waitOf(after),
    phase: 1,
    message: `The last pose is held for ${seconds(after)} at the end of every loop.`,
    hint: `End the clip at ${seconds(whole - after)}: set the export's frame range to the cycle, or in Blender's glTF export turn off "Limit to Playback Range".`,
  };
  return [
    ...(before > ROUNDING ? [{ ...start, kind: 'start' }] : []),
    ...(after > ROUNDING ? [{ ...end, kind: 'end' }] : []),
  ];
}
