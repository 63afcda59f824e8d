import type { Plan } from '../options/plan.js';
import { MOTION_OPTION_NAMES, type MotionSettings } from '../options/table.js';
import { checkBakeOptions, type BakeOptions } from '../pipeline/bake/options.js';
import { defaultClip } from '../pipeline/motion.js';
import { characterOf, type Walker } from '../pipeline/open.js';
import { settingsOfChosen } from '../pipeline/planned.js';
import type { Command } from './flags.js';
import { EXIT, print } from './output.js';
import { hasError } from './json-report.js';
import { describeFile } from './text-report.js';
import { OUTPUT_FLAGS, OUTPUT_USAGE, writeModel } from './write-model.js';

export const bake: Command = {
  usage: `bake <model> [--clip NAME | --gait NAME] [flags] ${OUTPUT_USAGE}`,
  summary: 'Writes the model again, with a gait or a clip as the one that plays by default.',
  flags: {
    ...OUTPUT_FLAGS,
    name: {
      value: 'NAME',
      doc: "Names the animation, replacing any of that name. Automatic: the gait's or the clip's.",
    },
    heading: {
      value: 'DEGREES',
      doc: 'Direction of travel, clockwise from forward. With --gait, a list such as 0,90,180,-90 bakes a clip for each, in step.',
    },
    cycles: { value: 'N', doc: 'How many times the motion repeats.' },
    start: { value: 'SECONDS', doc: 'The time at which the keys begin.' },
    duration: { value: 'SECONDS', doc: 'How much of a reactive walker to record. Automatic: 10.' },
  },
  settings: MOTION_OPTION_NAMES.filter((name) => name !== 'heading'),

  async run(invocation) {
    const { settings } = invocation;
    const { report, written } = await writeModel(
      'bake',
      invocation,
      async (walker, plan, options, context) => {
        const { bakeWalker } = await import('../pipeline/bake.js');
        return bakeWalker(walker, await bakeSettings(walker, plan, options, settings), options, context);
      },
    );
    print(`${describeFile(report, settings)}\n${written}\n`);
    return settings.fix?.length && hasError(report) ? EXIT.faultFound : EXIT.fine;
  },
};

/** The settings for the motion that the plan and `--heading` pick. */
async function bakeSettings(
  walker: Walker,
  plan: Plan,
  options: BakeOptions,
  flags: MotionSettings,
): Promise<MotionSettings> {
  const character = characterOf(walker, plan.settings);
  const [heading = plan.settings.heading] = checkBakeOptions(options).heading ?? [];
  const settings = {
    ...(await settingsOfChosen(character, { ...plan, settings: { ...plan.settings, heading } })),
  };
  if (settings.gait !== undefined || !defaultClip(character)) return settings;
  // A flag that only a gait can follow is refused for a clip. In a settings file, it is meant for the gaits.
  const { SHAPING } = await import('../pipeline/bake/request.js');
  for (const name of SHAPING) if (flags[name] === undefined) delete settings[name];
  return settings;
}
