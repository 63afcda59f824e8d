#!/usr/bin/env node
import { version } from '../../package.json';
import { describeError, WalkerError } from '../rig/errors.js';
import { COMMANDS } from './commands.js';
import { parseInvocation, settingFlagsOf, type Command, type Flag } from './flags.js';
import { EXIT, failOutput, print, printProblem, table } from './output.js';
import { withFlags } from './text-report.js';

function help(command?: Command): string {
  const listed = (title: string, flags: Record<string, Flag>): string[] => {
    const rows = Object.entries(flags).map(([name, { short, value, doc }]) => [
      `  ${short ? `-${short}, ` : ''}--${name} ${value ?? ''}`,
      doc.replaceAll('`', ''),
    ]);
    return rows.length > 0 ? ['', title, ...table(rows)] : [];
  };
  const lines = command
    ? [
        `Usage: walker-preview ${command.usage}`,
        command.summary,
        ...listed('Flags:', command.flags),
        ...listed('Motion:', settingFlagsOf(command)),
      ]
    : [
        'Usage: walker-preview <command> [--help]',
        '',
        ...table(Array.from(COMMANDS, ([name, { summary }]) => [`  ${name}`, summary])),
        '',
        'Exit status: 0 fine, 1 a finding of severity error, 2 unusable input or output, 3 nothing could be judged.',
      ];
  return `${lines.join('\n')}\n`;
}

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
