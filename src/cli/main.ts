#!/usr/bin/env node
import { version } from '../../package.json';
import { describeError, WalkerError } from '../rig/errors.js';
import { COMMANDS } from './commands.js';
import { parseInvocation } from './flags.js';
import { help } from './help.js';
import { EXIT, failOutput, print, printProblem } from './output.js';
import { withFlags } from './text-report.js';

async function main([name, ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  const wantsHelp = name === 'help' || [name, ...args].some((word) => word === '--help' || word === '-h');
  if (wantsHelp || name === '--version') {
    print(wantsHelp ? help(command ?? COMMANDS.get(args[0])) : `walker-preview ${version}\n`);
    return EXIT.fine;
  }
  if (command) return command.run(parseInvocation(command, args));
  const fault = name === undefined ? 'A command is needed' : `There is no command "${name}"`;
  throw new WalkerError('invalid-setting', `${fault}; try ${[...COMMANDS.keys()].join(', ')} or --help.`);
}

process.stdout.on('error', failOutput);
// There is nowhere left to report this.
process.stderr.on('error', () => undefined);

process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
  printProblem(withFlags(describeError(error).message));
  return EXIT.unusableInput;
});
