// What `bake` and `fix` share: one model in, and its files out under the rules for writing safely.
import { basename, dirname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { significant, type FileReport } from '../analysis/report.js';
import { RIG_NAME } from '../formats/identify.js';
import { OUTPUTS, type OutputFormat } from '../options/outputs.js';
import type { Plan } from '../options/plan.js';
import { checkBakeOptions, type BakeContext, type BakeOptions } from '../pipeline/bake/options.js';
import { withBorrowedClips } from '../pipeline/borrow-clips.js';
import type { Fixed } from '../pipeline/fix.js';
import { characterOf, type Walker } from '../pipeline/open.js';
import { reportOn } from '../pipeline/review.js';
import { counted } from '../rig/counted.js';
import { WalkerError } from '../rig/errors.js';
import { findModels } from './find-models.js';
import type { Flag, Invocation } from './flags.js';
import { openInNode } from './open.js';
import { plain, printProblem } from './output.js';
import { showProgress } from './progress.js';
import { Planner } from './settings-file/planner.js';
import { writeFiles, type Change } from './write-files.js';

const ENDINGS = '.glb, .json, .bbmodel or .animation.json';

/** For the usage of a command. */
export const OUTPUT_USAGE = '-o <out.glb | out/rig.json | out.bbmodel | out.animation.json>';

export const OUTPUT_FLAGS: Record<string, Flag> = {
  output: { value: 'PATH', short: 'o', doc: `The file to write: ${ENDINGS}. Folders are created.` },
  scale: {
    value: 'N',
    doc: 'Multiplies the lengths and speeds of a GLB. 0.0625 turns Blockbench units into blocks.',
  },
  force: { doc: 'Replaces files that are not of an earlier bake or fix, the input included.' },
};

/** Gives the report on the clips that were written, and a line that says where they are. */
export async function writeModel(
  command: string,
  { operands, flags, settings: given }: Invocation,
  make: (walker: Walker, plan: Plan, options: BakeOptions, context: BakeContext) => Promise<Fixed>,
): Promise<{ report: FileReport; written: string }> {
  if (operands.length !== 1)
    throw new WalkerError('invalid-setting', `${command} needs one file or built-in.`);
  if (!flags.output)
    throw new WalkerError('invalid-setting', `${command} needs -o with a path that ends in ${ENDINGS}.`);
  // Settled first, or `new/../rig.json` would name the input only once its folder had been made.
  const output = normalize(flags.output);
  const options = checkBakeOptions({ ...flags, format: formatOf(output) });
  const source = await modelAt(command, operands[0]);
  const planner = new Planner(given);
  // To name a model overrides its `skip`.
  const { plan } = await planner.lookUp(source);
  const { settings } = plan;
  const walker = await withBorrowedClips(await openInNode(source), settings);
  planner.noteClips(
    source,
    walker.rig.clips.map(({ name }) => name),
  );
  for (const sentence of planner.unmatched([source])) printProblem(sentence);
  const force = flags.force !== undefined;
  if (options.format === 'rig-json' && walker.rig.format !== 'rig-json' && !RIG_NAME.test(basename(output)))
    throw new WalkerError(
      'invalid-setting',
      `${output} could mean several formats. End it in .animation.json for Minecraft, or in rig.json for a rig.`,
    );
  const others = [settings.clipSrc, settings.terrain].filter((path) => path !== undefined);
  // A baked model could not stand in for all that a zip holds, so not even --force replaces one.
  const inputs = !force || walker.original?.isZipped ? [...pathsOf(walker), ...others] : [];
  const { claimAnimations, claimCompanions, claimOutput } = await import('./claim-files.js');
  const main = claimOutput(output, { inputs, force });

  const { onProgress, end } = showProgress(process.stderr);
  const { files, clips, notes } = await make(walker, plan, options, { isStrict: true, onProgress }).finally(
    end,
  );
  if (planner.used.length > 0) notes.push(`Settings were read from ${planner.used.join(' and ')}.`);
  claimAnimations(main, files[0].bytes, { inputs, force }, notes);
  const beside = options.format === 'rig-json' ? await claimCompanions(output, files, { inputs, force }) : [];
  const changes = [{ ...main, bytes: files[0].bytes }, ...beside];
  await writeFiles(changes);
  for (const { path, bytes } of beside) {
    if (!bytes) notes.push(`${path} was of the earlier bake and is not of this rig, so it is removed.`);
  }
  const report = reportOn({ ...walker, warnings: notes }, characterOf(walker, settings), clips);
  const { rig } = report;
  return {
    report: { ...report, rig: { ...rig, legLength: significant(rig.legLength * options.scale) } },
    written: plain(describeWritten(changes.filter(({ bytes }) => bytes))),
  };
}

/** By its ending. Any other `.json` is a rig. */
function formatOf(path: string): OutputFormat {
  const name = `.${basename(path).toLowerCase()}`;
  const format = (Object.keys(OUTPUTS) as OutputFormat[]).find((each) =>
    name.endsWith(`.${OUTPUTS[each].ending}`),
  );
  if (format || name.endsWith('.json')) return format ?? 'rig-json';
  throw new WalkerError('invalid-setting', `The output must end in ${ENDINGS}, and ${path} does not.`);
}

/** A folder stands for the one model in it. */
export async function modelAt(command: string, operand: string): Promise<string> {
  const models = (await findModels(operand)) ?? [operand];
  if (models.length === 1) return models[0];
  throw new WalkerError(
    'invalid-setting',
    `${command} takes one model, and ${operand} holds ${models.length}.`,
  );
}

/** Every file that the walker was read from. */
function pathsOf({ source, original }: Walker): string[] {
  const main = source.startsWith('file:') ? fileURLToPath(source) : source;
  if (original?.isZipped) return [main];
  return original ? [main, ...Array.from(original.sidecars.keys(), (path) => join(dirname(main), path))] : [];
}

function describeWritten([main, ...beside]: Change[]): string {
  const others = beside.length > 0 ? ` and ${counted(beside.length, 'file')} beside it` : '';
  return `Wrote ${main.path} (${Math.ceil(main.bytes!.length / 1000)} kB)${others}.`;
}
