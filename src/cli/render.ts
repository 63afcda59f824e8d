import { MOTION_OPTION_NAMES } from '../options/table.js';
import type { Command } from './flags.js';
import { FLAGS } from './render/request.js';

export const render: Command = {
  usage: 'render <model> [flags] -o <out.png | out.gif>',
  summary: 'Draws a picture, a sheet of phases or a GIF, with an installed Chrome, Chromium or Edge.',
  flags: FLAGS,
  settings: MOTION_OPTION_NAMES,

  async run(invocation) {
    return (await import('./render/run.js')).runRender(invocation);
  },
};
