// Reports what an export has put around a cycle: waits, a bind pose, or part of a further stride.
import { keySpacing } from '../../clip/keys.js';
import { readName } from '../clip-name.js';
import { significant } from '../report.js';
import type { CheckContext, Fault } from './check.js';

/** Seconds: a shorter wait is rounding. */
const ROUNDING = 0.005;
/** Seconds: a frame at the slowest usual rate. Keys further apart than the second are not frames. */
const FILM_FRAME = 1 / 24;
const LONGEST_FRAME = 0.1;

/** `isOpen` says that the cycle does not close either. Phases are those of the cycle, so each lies just outside it. */
export function findPadding({ clip, padding }: CheckContext, isOpen: boolean): Fault[] {
  const { before, after, opening, ending } = padding;
  const spacing = keySpacing(clip);
  const frame = Math.max(FILM_FRAME, spacing <= LONGEST_FRAME ? spacing : 0);
  const whole = before + clip.duration + after;
  const seconds = (time: number): string => `${significant(time, 3)} s`;
  const faultOf = (
    time: number,
    kind: string,
    fields: Pick<Fault, 'phase' | 'message' | 'hint' | 'form'>,
  ): Fault[] => {
    const form = time < frame + ROUNDING ? 'slight' : 'small';
    return time > ROUNDING ? [{ value: time / whole, limit: ROUNDING / whole, kind, form, ...fields }] : [];
  };
  const [start, end] = [seconds(before), seconds(whole - after)];

  if (ending === 'stride') {
    return faultOf(before + after, 'end', {
      phase: 1,
      message: 'The clip stops part of the way through a stride, so only its whole strides are judged.',
      hint: `To loop it, keep only the keys from ${start} to ${end}.`,
      // A take that is not named as a walk may never have been meant to loop.
      form: readName(clip.name).travels ? 'small' : 'slight',
    });
  }
  const phase = -before / clip.duration;
  const first = opening
    ? {
        message: `The clip opens with ${before < frame + ROUNDING ? 'a first frame' : start} of another pose, such as the bind pose, which flashes in every loop.`,
        hint: `Delete the keys before ${start}, or start the export's frame range there.`,
        form: 'hitch' as const,
      }
    : {
        message: `The walker freezes for ${start} at the start of every loop.`,
        hint: `The first key is late: move every key ${start} earlier. Blender's glTF export does that with "Set all glTF Animation starting at 0".`,
      };
  const shorten = `End the clip at ${end}: set its length, or the export's frame range, to the cycle. In Blender's glTF export, see "Limit to Playback Range".`;
  const last = ending
    ? {
        message: 'The clip ends in the bind pose, which flashes in every loop.',
        hint: shorten,
        form: 'hitch' as const,
      }
    : {
        message: `The last pose is held for ${seconds(after)} at the end of every loop.`,
        hint: isOpen
          ? `If the cycle should last ${seconds(whole)}, key its first pose again there. Otherwise: ${shorten}`
          : shorten,
      };
  return [...faultOf(before, 'start', { phase, ...first }), ...faultOf(after, 'end', { phase: 1, ...last })];
}
