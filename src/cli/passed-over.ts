// Finds the model files that the search of a folder leaves out, so that none goes unchecked in silence.
import { open, readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { PassedOver } from '../analysis/report.js';
import { NEVER_A_MODEL } from '../formats/bundle/choose.js';
import { FOREIGN_NAME } from '../formats/foreign.js';
import { findBinaryFormat, jsonFormatOf } from '../formats/identify.js';
import { isRecord, parseJson } from '../formats/json.js';
import { checkLimit } from '../formats/limits.js';
import { hasModelName } from '../formats/model-names.js';
import { isJsonObject, OPENING_BYTES } from '../formats/text.js';
import { entryAt } from './disk.js';
import { findFiles } from './find-models.js';
import { SETTINGS_FILE } from './settings-file/planner.js';

type Reason = PassedOver['reason'];

const MESSAGES: Record<Reason, string> = {
  format: 'Their formats cannot be read. Export them as glTF 2.0 (.glb), or save them as .bbmodel.',
  minecraft:
    'They are block or OptiFine models of Minecraft. Open them in Blockbench and save them as .bbmodel.',
  archive: 'Only zip archives are opened. Unpack them.',
  name: 'A folder is not searched for such names. Name the files to check them.',
  hidden: 'Hidden files and folders are not searched. Name them to check them.',
};

/** What a file's name alone says, with any `.gz` taken off. The first match wins. */
const NAMES: [RegExp, Reason][] = [
  [/\.(rar|7z|tar(\.\w+)?|tgz|unitypackage)$/i, 'archive'],
  [/\.jem$/i, 'minecraft'],
  [FOREIGN_NAME, 'format'],
  [/\.(3ds|abc|amc|b3d|blocky(model|anim)|c4d|iqm|lwo|m[ab]|max|md[23l]|md5(mesh|anim))$/i, 'format'],
  [/\.(ms3d|pm[dx]|qbcl|qbt|smd|usdz|vmd|vx[amr]|x|x3d)$/i, 'format'],
];

/** Grouped by reason. An operand that is no folder has none, and one that is a file was not passed over. */
export async function findPassedOver(operands: string[]): Promise<PassedOver[]> {
  const reasons = new Map<string, Reason | undefined>();
  const seen = new Set<string>();
  const hidden: string[] = [];
  const filesIn = (path: string): Promise<string[] | undefined> =>
    findFiles(path, (inner) => hidden.push(inner), seen);
  for (const operand of operands) {
    for (const file of (await filesIn(operand)) ?? []) {
      if (hasModelName(file) || basename(file) === SETTINGS_FILE) continue;
      reasons.set(file, (await reasonByContent(file).catch(() => undefined)) ?? reasonByName(file));
    }
  }
  // The list grows as it is read. A hidden folder is often a tool's large cache, so names must do.
  for (const path of hidden) {
    for (const file of (await filesIn(path)) ?? [path])
      reasons.set(file, hasModelName(file) ? 'hidden' : reasonByName(file));
  }
  const named = new Set(operands.map((operand) => resolve(operand)));
  const paths = [...reasons.keys()].filter((path) => !named.has(resolve(path)));
  return (Object.entries(MESSAGES) as [Reason, string][])
    .map(([reason, message]) => ({
      reason,
      message,
      files: paths.filter((path) => reasons.get(path) === reason),
    }))
    .filter(({ files }) => files.length > 0);
}

function reasonByName(path: string): Reason | undefined {
  return NAMES.find(([name]) => name.test(path.replace(/\.gz$/i, '')))?.[1];
}

/** Formats are told by content, so a model of any name can be read. */
async function reasonByContent(path: string): Promise<Reason | undefined> {
  const entry = entryAt(path);
  if (!entry?.isFile() || NEVER_A_MODEL.test(path)) return undefined;
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(OPENING_BYTES)).finally(() => file.close());
  const opening = buffer.subarray(0, bytesRead);
  if (findBinaryFormat(opening)) return 'name';
  if (!isJsonObject(opening)) return undefined;
  checkLimit('bytes of JSON', Number(entry.size));
  const json = parseJson(await readFile(path));
  if (!isRecord(json)) return undefined;
  const format = jsonFormatOf(json);
  // Much other JSON has "parts" or "elements".
  if (format) return format !== 'rig-json' || 'joints' in json ? 'name' : undefined;
  return json.elements && 'textures' in json ? 'minecraft' : undefined;
}
