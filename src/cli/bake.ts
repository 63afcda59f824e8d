import { MOTION_OPTION_NAMES } from '../options/table.js';
import type { Command } from './flags.js';
import { EXIT, print } from './output.js';
import { hasError } from './json-report.js';
import { describeFile } from './text-report.js';
import { OUTPUT_FLAGS, OUTPUT_USAGE, writeModel } from './write-model.js';

export const bake: Command = {
  usage: `bake <rig> [--clip NAME | --gait NAME] [flags] ${OUTPUT_USAGE}`,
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
    const { report, written } = await writeModel('bake', invocation, async (walker, options, context) => {
      const { bakeWalker } = await import('../pipeline/bake.js');
      return bakeWalker(walker, settings, options, context);
    });
    print(`${describeFile(report, settings)}\n${written}\n`);
    return settings.fix?.length && hasError(report) ? EXIT.faultFound : EXIT.fine;
  },
};
