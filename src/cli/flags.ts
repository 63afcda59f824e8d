// Parses the command line against each command's flags.
import { parseArgs } from 'node:util';
import {
  attributeOf,
  OPTION_BY_ATTRIBUTE,
  optionOf,
  type MotionSettings,
  type OptionName,
} from '../options/table.js';
import { strictSettings, valuesOf } from '../pipeline/input.js';
import { WalkerError } from '../rig/errors.js';

export interface Flag {
  /** What to call its value in the help. A flag without one is a switch. */
  value?: string;
  /** The only values that it takes. */
  values?: readonly string[];
  short?: string;
  doc: string;
}

export interface Invocation {
  operands: string[];
  /** The command's own flags. A switch that is given is the empty string. */
  flags: Record<string, string | undefined>;
  settings: MotionSettings;
}

export interface Command {
  usage: string;
  summary: string;
  flags: Record<string, Flag>;
  /** The motion settings that it takes. */
  settings: readonly OptionName[];
  /** Resolves to the exit status. */
  run(invocation: Invocation): Promise<number>;
}

/** A flag, which cannot be another's value. `-90` and `-z` are values. */
const FLAG = /^(--|-o$)/;
/** These may be given more than once. */
const LISTS: OptionName[] = ['ignore', 'fix'];

/** A motion attribute is a flag of the same name. */
export function settingFlagsOf({ settings }: Command): Record<string, Flag> {
  return Object.fromEntries(
    settings.map((name) => [
      attributeOf(name),
      { value: 'VALUE', values: valuesOf(name), doc: optionOf(name).doc },
    ]),
  );
}

export function parseInvocation(command: Command, args: string[]): Invocation {
  const settingNames = new Map(
    [...OPTION_BY_ATTRIBUTE].filter(([, name]) => command.settings.includes(name)),
  );
  const known = new Map(Object.entries(command.flags));
  for (const attribute of settingNames.keys()) known.set(attribute, { value: 'VALUE', doc: '' });
  const options = Object.fromEntries(
    Array.from(known, ([name, { value, short }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  );
  // Strict parsing would refuse `--heading -90`, so unknown flags are caught below instead.
  const { tokens, positionals } = parseArgs({
    args,
    options,
    strict: false,
    allowPositionals: true,
    tokens: true,
  });

  const flags: Invocation['flags'] = {};
  const given: Record<string, string> = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value = '' } = token;
    const flag = known.get(name);
    if (!flag) throw new WalkerError('invalid-setting', `There is no flag ${rawName}; --help lists them.`);
    if (flag.value ? token.value === undefined || FLAG.test(value) : token.value !== undefined) {
      throw new WalkerError(
        'invalid-setting',
        `${rawName} ${flag.value ? 'needs a value' : 'takes no value'}.`,
      );
    }
    if (flag.values && !flag.values.includes(value))
      throw new WalkerError(
        'invalid-setting',
        `${rawName} must be one of ${flag.values.join(', ')}, not "${value}".`,
      );
    const setting = settingNames.get(name);
    if (!setting) flags[name] = value;
    else given[setting] = LISTS.includes(setting) && given[setting] ? `${given[setting]},${value}` : value;
  }
  return { operands: positionals, flags, settings: strictSettings(given) };
}
