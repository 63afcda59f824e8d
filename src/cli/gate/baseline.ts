// Reads an earlier report, and pairs its models with those that are being checked.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { SEVERITY_ORDER } from '../../analysis/findings.js';
import type { FileReport, Issue } from '../../analysis/report.js';
import { isRecord, parseJson } from '../../formats/json.js';
import { causeOf, invalid, quote } from '../../formats/problems.js';
import { WalkerError } from '../../rig/errors.js';
import { causeOfFailure } from '../output.js';
import { addressOf, locate } from './locate.js';

const HOW = 'Write one with: walker-preview check <folder> --json > baseline.json';

export interface Baseline {
  source: string;
  earlier(model: string): FileReport | undefined;
  /** One for each of its models that no longer exists. */
  removed: Issue[];
}

/** `models` are all that were found, whether or not they are skipped. */
export async function openBaseline(path: string, models: string[]): Promise<Baseline> {
  const files = await readReport(path).catch((error: unknown) => {
    const cause = error instanceof WalkerError ? causeOf(error) : causeOfFailure(error);
    throw new WalkerError('invalid-setting', `The baseline ${path} cannot be read: ${cause}. ${HOW}`);
  });
  const addresses = locate(
    files.map(({ source }) => source),
    models,
  );
  const byAddress = new Map(files.map((file) => [addresses.get(file.source), file]));
  const earlier = (model: string): FileReport | undefined => byAddress.get(addressOf(model));
  if (!models.some(earlier)) {
    const has = files.length > 0 ? `Its first is ${quote(files[0].source)}, and here` : 'It is empty. Here';
    throw new WalkerError(
      'invalid-setting',
      `The baseline ${path} has none of these models. ${has} the first is ${quote(models[0])}.`,
    );
  }
  const present = new Set(models.map(addressOf));
  // The rest were only left out of this run.
  const removed = files.filter(({ source }) => {
    const address = addresses.get(source);
    return address && isAbsolute(address) && !present.has(address) && !existsSync(address);
  });
  const message = 'The file no longer exists.';
  return {
    source: path,
    earlier,
    removed: removed.map(({ source }) => ({ source, code: 'removed', message, change: 'gone' })),
  };
}

async function readReport(path: string): Promise<FileReport[]> {
  const bytes = await readFile(path);
  if (bytes.length === 0) throw invalid('it is empty, as it would be if this command were writing to it');
  const report = parseJson(bytes);
  if (!isRecord(report) || report.schema === undefined || !Array.isArray(report.files))
    throw invalid('it is not a report');
  if (report.schema !== 1) throw invalid(`its schema is ${quote(report.schema)}, and this version reads 1`);
  const broken = report.files.findIndex((file) => !isFile(file));
  if (broken >= 0) throw invalid(`files[${broken}] is not as walker-preview writes it`);
  return report.files;
}

/** This and the next two look at the fields that a comparison reads. */
function isFile(file: unknown): boolean {
  if (!isRecord(file) || typeof file.source !== 'string') return false;
  return isRecord(file.error)
    ? typeof file.error.message === 'string' && !file.clips
    : !file.error && isListOf(file.clips, isClip);
}

function isClip({ name, range = [], unjudged, legs, findings }: Record<string, unknown>): boolean {
  return (
    typeof name === 'string' &&
    [range, unjudged].every(Array.isArray) &&
    isListOf(legs, ({ slide }) => slide === null || typeof slide === 'number') &&
    isListOf(findings, isFinding)
  );
}

function isFinding({ code, severity, value, limit, message, legs = [] }: Record<string, unknown>): boolean {
  return (
    [code, message].every((text) => typeof text === 'string') &&
    SEVERITY_ORDER.some((known) => known === severity) &&
    [value, limit].every((number) => typeof number === 'number') &&
    Array.isArray(legs)
  );
}

function isListOf(list: unknown, fits: (item: Record<string, unknown>) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => isRecord(item) && fits(item));
}
