import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { formatList } from '../formats/identify.js';
import type { Plan } from '../options/plan.js';
import { MOTION_OPTION_NAMES, type MotionSettings } from '../options/table.js';
import type { JudgedVersion } from '../review/judge.js';
import type { ListedModel, Listing } from '../review/listing.js';
import { WalkerError } from '../rig/errors.js';
import { counted } from '../rig/counted.js';
import { bytesAt, entryAt } from './disk.js';
import { findModels } from './find-models.js';
import type { Command } from './flags.js';
import { EXIT, plain, print, printProblem } from './output.js';
import { findPassedOver } from './passed-over.js';
import { PAGE_START } from './review-html.js';
import { filesNamedBy, Judges, pathWithin, skippedBySettings } from './review-models.js';
import { Planner } from './settings-file/planner.js';
import { changeAt, writeFiles, type Change } from './write-files.js';
import { reportHtml } from './report/html.js';

/** Bytes of models. As base64 they are a third more, and a browser holds no more than 512 MB of text. */
const MOST_BYTES = 300e6;

export const report: Command = {
  usage: 'report <file or folder>... -o <review.html> [flags]',
  summary: 'Writes one HTML file, with the models inside, in which someone else can review them.',
  flags: {
    output: { value: 'PATH', short: 'o', doc: 'The HTML file to write. Folders are created.' },
    compare: {
      value: 'PATH',
      doc: 'An older copy of the file or folder. What has changed gets both versions.',
    },
    force: { doc: 'Replaces a file that is not an earlier report.' },
  },
  settings: MOTION_OPTION_NAMES,

  async run({ operands, flags, settings }) {
    const { output, compare } = flags;
    if (operands.length === 0 || !output || !/^\.html?$/i.test(extname(output)))
      throw new WalkerError(
        'invalid-setting',
        'report needs files or folders, and -o with a name that ends in .html.',
      );
    const change = claimReport(output, flags.force !== undefined);
    const absent = [...operands, compare, ...filesNamedBy(settings).map(([, file]) => file)].find(
      (path) => path !== undefined && !entryAt(path),
    );
    if (absent !== undefined) throw new WalkerError('not-found', `There is no file or folder ${absent}.`);

    const judges = new Judges();
    const { listing, files } = await gather(operands, compare, settings, judges).finally(() =>
      judges.close(),
    );
    const { bytes, scriptBytes } = await reportHtml(listing, files);
    await writeFiles([{ ...change, bytes }]);

    for (const { judgement } of listing.models)
      if (judgement!.report.error) printProblem(judgement!.report.error.message);
    for (const { message, files } of listing.omissions)
      print(`Left out: ${plain(files.join(', '))}. ${message}\n`);
    print(
      `Wrote ${plain(output)}: ${counted(listing.models.length, 'model')} in ${sizeOf(bytes.length)}, of which ${sizeOf(scriptBytes)} is the viewer.\n`,
    );
    return EXIT.fine;
  },
};

function claimReport(path: string, force: boolean): Change {
  const change = changeAt(path);
  if (!change.stamp || force || bytesAt(path).indexOf(PAGE_START) === 0) return change;
  throw new WalkerError(
    'unwritable',
    `${path} exists, and is not an earlier report; write elsewhere, or pass --force to write anyway.`,
  );
}

/** No path in the result says more of this machine than the name of the folder that holds the models. */
async function gather(
  operands: string[],
  compare: string | undefined,
  settings: MotionSettings,
  judges: Judges,
): Promise<{ listing: Listing; files: JudgedVersion['files'] }> {
  const root = commonFolderOf(operands);
  const found = await Promise.all(operands.map(async (operand) => (await findModels(operand)) ?? [operand]));
  const named = filesNamedBy(settings).map(
    ([name, file]) => [name, `${name}/${basename(file)}`, file] as const,
  );
  const planner = new Planner({ ...settings, ...Object.fromEntries(named) });
  const plans = new Map<string, Plan | undefined>();
  for (const file of found.flat()) plans.set(pathWithin(root, file), await planner.planFor(file));
  const planned = [...plans].flatMap(([path, plan]) => (plan ? [{ path, plan }] : []));
  if (planned.length === 0) {
    const cause = plans.size > 0 ? 'The settings skip every model' : `There is no ${formatList('zip')} file`;
    throw new WalkerError('not-found', `${cause} in ${operands.join(', ')}.`);
  }

  const files: JudgedVersion['files'] = new Map();
  let total = 0;
  const judge = async ({ path, plan }: ListedModel, file: string): Promise<JudgedVersion['judgement']> => {
    const from = new Map([...named.map(([, name, other]) => [name, other] as const), [path, file]]);
    const judged = await judges.run({ path, plan, from });
    for (const [id, packed] of judged.files) {
      if (!files.has(id)) total += packed.bytes.length;
      files.set(id, packed);
    }
    if (total <= MOST_BYTES) return judged.judgement;
    throw new WalkerError(
      'too-large',
      `The models are over ${sizeOf(MOST_BYTES)}. Report on fewer at a time.`,
    );
  };
  let done = 0;
  const models = await Promise.all(
    planned.map(async (model): Promise<ListedModel> => {
      const older =
        compare && (entryAt(compare)!.isFile() && plans.size === 1 ? compare : join(compare, model.path));
      const [judgement, before] = await Promise.all([
        judge(model, join(root, model.path)),
        older && entryAt(older) ? judge(model, older) : undefined,
      ]);
      planner.noteClips(join(root, model.path), judgement.report.clipNames);
      if (planned.length > 1) process.stderr.write(`[${++done}/${planned.length}] ${plain(model.path)}\n`);
      return { ...model, judgement, earlier: before?.version.files.src ? [before.version] : [] };
    }),
  );
  for (const problem of planner.unmatched(operands)) printProblem(problem);

  const passedOver = (await findPassedOver(operands)).map(({ message, files: paths }) => ({
    message,
    files: paths.map((file) => pathWithin(root, file)),
  }));
  const omissions = [
    ...skippedBySettings([...plans.keys()].filter((path) => !plans.get(path))),
    ...passedOver,
  ];
  return { listing: { title: basename(root), models, omissions, problems: [] }, files };
}

function commonFolderOf(operands: string[]): string {
  const folders = operands.map((path) =>
    entryAt(path)!.isDirectory() ? resolve(path) : dirname(resolve(path)),
  );
  let common = folders[0];
  const isAbove = (folder: string): boolean => join(folder, sep).startsWith(join(common, sep));
  while (!folders.every(isAbove) && common !== dirname(common)) common = dirname(common);
  return common;
}

function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
