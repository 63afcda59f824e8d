import type { FileSource } from '../formats/source.js';
import { anyNumber, listOf } from '../options/kinds.js';
import { motionSettingsOf, resolveSettings } from '../options/settings.js';
import {
  MOTION_OPTION_NAMES,
  optionOf,
  type GivenMotionSettings,
  type MotionSettings,
  type OptionName,
} from '../options/table.js';
import { WalkerError } from '../rig/errors.js';
import { checkNames, NAMED_VALUES } from './names.js';
import { isBuiltin, openBuiltin, openFile, type Walker } from './open.js';
import { absoluteUrl, urlSource } from './url-source.js';

/** A model in memory. */
export interface ModelBytes {
  bytes: Uint8Array;
  /** What reports and messages call it. */
  name?: string;
  /** Gives a file that lies beside it, by its relative path, or undefined when there is none. */
  readSidecar?(path: string): Promise<Uint8Array | undefined> | Uint8Array | undefined;
}

/** A string is `builtin:…` or a URL; in Node it may be a path too. */
export type ModelInput = string | URL | Uint8Array | ModelBytes;

export function nameOfInput(input: ModelInput): string {
  if (typeof input === 'string' || input instanceof URL) return String(input);
  return ('name' in input && input.name) || 'model';
}

export async function openInput(input: ModelInput): Promise<Walker> {
  return { ...(await openAlone(input)), openOther: openInput };
}

function openAlone(input: ModelInput): Promise<Walker> {
  const name = nameOfInput(input);
  if (typeof input === 'string' || input instanceof URL) {
    return isBuiltin(name) ? openBuiltin(name) : openFile(fetchedSource(name), name);
  }
  const { bytes, readSidecar }: ModelBytes = 'bytes' in input ? input : { bytes: input };
  return openFile({ name, readMain: async () => bytes, readSidecar: async (path) => readSidecar?.(path) });
}

function fetchedSource(reference: string): FileSource {
  const { href, origin } = new URL(absoluteUrl(reference, globalThis.location?.href));
  return urlSource(href, { origin: globalThis.location?.origin ?? origin });
}

/** A program gets an error where a page would get a notice and the default. */
export function strictSettings(given: GivenMotionSettings): MotionSettings {
  const unknown = Object.keys(given).filter((name) => !MOTION_OPTION_NAMES.some((known) => known === name));
  if ((listOf(anyNumber).parse(given.heading)?.length ?? 0) > 1)
    throw new WalkerError('invalid-setting', 'heading must be one number here; only bake takes a list.');
  const resolved = resolveSettings(given);
  const { settings, problems } = checkNames(motionSettingsOf(resolved.settings));
  const [problem] = [
    ...unknown.map((name) => `There is no setting "${name}".`),
    ...resolved.problems,
    ...problems,
  ];
  if (problem) throw new WalkerError('invalid-setting', problem);
  return settings;
}

/** The words that a setting takes by name, if it has a fixed set. */
export function valuesOf(name: OptionName): readonly string[] | undefined {
  return NAMED_VALUES[name as keyof typeof NAMED_VALUES] ?? optionOf(name).kind.values;
}
