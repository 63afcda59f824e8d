import type { MotionSettings } from '../options/table.js';
import { FIX_SETTINGS } from '../pipeline/bake/options.js';
import type { Command } from './flags.js';
import { EXIT, print } from './output.js';
import { hasError, jsonReport } from './json-report.js';
import { describeFile } from './text-report.js';
import { OUTPUT_FLAGS, OUTPUT_USAGE, writeModel } from './write-model.js';

export const fix: Command = {
  usage: `fix <model> [--clip NAME] [--fix CODES] [flags] ${OUTPUT_USAGE}`,
  summary: 'Mends the locomotion clips of a model, or the one named, and writes it again.',
  flags: { ...OUTPUT_FLAGS, json: { doc: 'Prints the report as JSON.' } },
  settings: FIX_SETTINGS,

  async run(invocation) {
    const { flags, settings } = invocation;
    const { report, written } = await writeModel(
      'fix',
      invocation,
      async (walker, plan, options, context) => {
        const { fixWalker } = await import('../pipeline/fix.js');
        const rules = plan.clips?.map((rule) => ({ ...rule, settings: forFix(rule.settings) }));
        return fixWalker(walker, forFix(plan.settings), options, context, rules);
      },
    );
    if (flags.json === undefined) print(`${describeFile(report, settings)}\n${written}\n`);
    else print(jsonReport([report]));
    return hasError(report) ? EXIT.faultFound : EXIT.fine;
  },
};

/** Drops the settings that only shape a gait, which a settings file may hold too. */
function forFix(settings: MotionSettings): MotionSettings {
  return Object.fromEntries(
    FIX_SETTINGS.filter((name) => name in settings).map((name) => [name, settings[name]]),
  );
}
