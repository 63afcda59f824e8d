import { dirname, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkBakeOptions, type BakeOptions } from '../pipeline/bake/options.js';
import { withBorrowedClips } from '../pipeline/borrow-clips.js';
import { characterOf, type Walker } from '../pipeline/open.js';
import { reportOn } from '../pipeline/review.js';
import { WalkerError } from '../rig/errors.js';
import { findModels } from './find-models.js';
import type { Command } from './flags.js';
import { openInNode } from './open.js';
import { EXIT, plain, print } from './output.js';
import { showProgress } from './progress.js';
import { describeFile } from './text-report.js';
import { writeFiles, type Change } from './write-files.js';

export const bake: Command = {
  usage: 'bake <rig> [--clip NAME | --gait NAME] [flags] -o <out.glb | out/rig.json>',
  summary: 'Writes the model again, with a gait or a clip as the one that plays by default.',
  flags: {
    output: { value: 'PATH', short: 'o', doc: 'The .glb or .json file to write. Folders are created.' },
    name: {
      value: 'NAME',
      doc: "Names the animation, replacing any of that name. Automatic: the gait's or the clip's.",
    },
    cycles: { value: 'N', doc: 'How many times the motion repeats.' },
    start: { value: 'SECONDS', doc: 'The time at which the keys begin.' },
    duration: { value: 'SECONDS', doc: 'How much of a reactive walker to record. Automatic: 10.' },
    force: { doc: 'Replaces files that are not of an earlier bake, the input included.' },
  },
  takesSettings: true,

  async run({ operands, flags, settings }) {
    if (operands.length !== 1) throw new WalkerError('invalid-setting', 'bake needs one file or built-in.');
    if (!flags.output)
      throw new WalkerError('invalid-setting', 'bake needs -o with a .glb or rig.json path.');
    // Settled first, or `new/../rig.json` would name the input only once its folder had been made.
    const output = normalize(flags.output);
    const options = checkBakeOptions({ ...flags, format: formatOf(output) });
    const walker = await withBorrowedClips(await openInNode(await modelAt(operands[0])), settings);
    const force = flags.force !== undefined;
    const others = [settings.clipSrc, settings.terrain].filter((path) => path !== undefined);
    // A baked model could not stand in for all that a zip holds, so not even --force replaces one.
    const inputs = !force || walker.original?.isZipped ? [...pathsOf(walker), ...others] : [];
    const [{ bakeWalker }, { claimCompanions, claimOutput }] = await Promise.all([
      import('../pipeline/bake.js'),
      import('./claim-files.js'),
    ]);
    const main = claimOutput(output, { inputs, force });

    const { onProgress, end } = showProgress(process.stderr);
    const { files, report, notes } = await bakeWalker(walker, settings, options, {
      isStrict: true,
      onProgress,
    }).finally(end);
    const beside = options.format === 'glb' ? [] : await claimCompanions(output, files, { inputs, force });
    const changes = [{ ...main, bytes: files[0].bytes }, ...beside];
    await writeFiles(changes);
    for (const { path, bytes } of beside) {
      if (!bytes) notes.push(`${path} was of the earlier bake and is not of this rig, so it is removed.`);
    }
    const judged = reportOn({ ...walker, warnings: notes }, characterOf(walker, settings), [report]);
    print(`${describeFile(judged)}\n${plain(describeWritten(changes.filter(({ bytes }) => bytes)))}\n`);
    return EXIT.fine;
  },
};

function formatOf(path: string): BakeOptions['format'] {
  if (/\.glb$/i.test(path)) return 'glb';
  if (/\.json$/i.test(path)) return 'rig-json';
  throw new WalkerError('invalid-setting', `The output must end in .glb or .json, and ${path} does not.`);
}

/** A folder stands for the one model in it. */
async function modelAt(operand: string): Promise<string> {
  const models = (await findModels(operand)) ?? [operand];
  if (models.length === 1) return models[0];
  throw new WalkerError('invalid-setting', `bake takes one model, and ${operand} holds ${models.length}.`);
}

/** Every file that the walker was read from. */
function pathsOf({ source, original }: Walker): string[] {
  const main = source.startsWith('file:') ? fileURLToPath(source) : source;
  if (original?.isZipped) return [main];
  return original ? [main, ...Array.from(original.sidecars.keys(), (path) => join(dirname(main), path))] : [];
}

function describeWritten([main, ...beside]: Change[]): string {
  const others =
    beside.length > 0 ? ` and ${beside.length} file${beside.length > 1 ? 's' : ''} beside it` : '';
  return `Wrote ${main.path} (${Math.ceil(main.bytes!.length / 1000)} kB)${others}.`;
}
