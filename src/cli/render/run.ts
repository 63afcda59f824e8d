// The steps of `render`, with all that can fail cheaply before the browser starts.
import type { Invocation } from '../flags.js';
import { EXIT, plain, print, printProblem } from '../output.js';
import { withFlags } from '../text-report.js';
import { writeFiles } from '../write-files.js';
import { claimPicture } from './claim-picture.js';
import { draw } from './draw.js';
import { findBrowser } from './find-browser.js';
import { openInputs } from './inputs.js';
import { sizeOf, withMark } from './picture-file.js';
import { requestOf } from './request.js';

export async function runRender(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  const { output, settings, theme, options, timeout } = requestOf(invocation);
  const { attributes, files, walkers, notices } = await openInputs(operands[0], settings);
  const change = claimPicture(output, walkers, flags.force !== undefined);
  const browser = { program: findBrowser(flags.browser), hasSandbox: flags['no-sandbox'] === undefined };
  for (const notice of notices) printProblem(withFlags(notice));

  const site = { job: { attributes, theme, options }, files };
  const bytes = withMark(await draw(site, browser, timeout));
  await writeFiles([{ ...change, bytes }]);
  print(`Wrote ${plain(output)} (${sizeOf(bytes).join(' × ')} px, ${Math.ceil(bytes.length / 1000)} kB).\n`);
  return EXIT.fine;
}
