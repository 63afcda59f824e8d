import { GAITS, SUMMARIES } from '../gait/table.js';
import type { Command } from './flags.js';
import { EXIT, print, table } from './output.js';

export const gaits: Command = {
  usage: 'gaits',
  summary: 'Lists the gaits that can be generated.',
  flags: {},
  settings: [],

  async run() {
    const rows = GAITS.map(({ name, legs: [fewest, most], duty }) => {
      const legs = fewest === most ? `${fewest}` : Number.isFinite(most) ? `${fewest}-${most}` : `${fewest}+`;
      return [name, legs, duty.toFixed(2), SUMMARIES[name]];
    });
    const lines = table([['Gait', 'Legs', 'Duty', 'Footfalls'], ...rows]);
    print(
      `${lines.join('\n')}\n\nOn any rig, walk and run resolve by the number of legs, and auto by the speed.\n`,
    );
    return EXIT.fine;
  },
};
