// The text of --help.
import { COMMANDS } from './commands.js';
import { settingFlagsOf, type Command, type Flag } from './flags.js';

/** Columns, unless the terminal has fewer. */
const WIDTH = 100;
/** Narrower text would be one word a line. */
const LEAST_WIDTH = 30;

const STATUSES =
  'Exit status: 0 fine, 1 a finding of severity error or as --fail-on and --baseline say, 2 unusable input or output, 3 nothing could be judged.';

export function help(command?: Command): string {
  const lines = command
    ? [
        `Usage: walker-preview ${command.usage}`,
        ...wrap(command.summary),
        ...listFlags('Flags:', command.flags),
        ...listFlags('Motion:', settingFlagsOf(command)),
      ]
    : [
        'Usage: walker-preview <command> [--help]',
        '',
        ...columns(Array.from(COMMANDS, ([name, { summary }]) => [name, summary])),
        '',
        ...wrap(STATUSES),
      ];
  return `${lines.join('\n')}\n`;
}

function listFlags(title: string, flags: Record<string, Flag>): string[] {
  const rows = Object.entries(flags).map(([name, { short, value, values, doc }]) => [
    `${short ? `-${short}, ` : ''}--${name} ${value ?? ''}`,
    doc.replaceAll('`', ''),
    ...(values ? [`Values: ${values.join(', ')}.`] : []),
  ]);
  return rows.length > 0 ? ['', title, ...columns(rows)] : [];
}

/** Each row is a term, and then the paragraphs that stand beside it. */
function columns(rows: string[][]): string[] {
  const indent = 4 + Math.max(...rows.map(([term]) => term.length));
  return rows.flatMap(([term, ...paragraphs]) =>
    paragraphs
      .flatMap((paragraph) => wrap(paragraph, indent))
      .map((line, index) => (index === 0 ? `  ${term}` : '').padEnd(indent) + line),
  );
}

function wrap(text: string, indent = 0): string[] {
  const width = Math.max(LEAST_WIDTH, Math.min(WIDTH, process.stdout.columns || WIDTH) - indent);
  return text.match(new RegExp(`\\S(.{0,${width - 1}}(?= |$)|\\S*)`, 'g')) ?? [];
}
