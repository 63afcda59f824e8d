import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sax from 'sax';
import { toBytes } from '../support/model-files.js';

export const bin = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function runIn(folder, ...args) {
  return spawnSync(process.execPath, [bin, ...args], { cwd: folder, encoding: 'utf8' });
}

/** `files` maps paths within `folder` to bytes, text or JSON values. */
export function writeIn(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), toBytes(content));
  }
}

/** Throws unless `xml` is well-formed. A case's `result` is the name of its element, and absent for a pass. */
export function readJunit(xml) {
  assert.doesNotMatch(xml, /(?![\t\n\r])[\p{Cc}\ufffe\uffff]/u);
  const read = { totals: undefined, cases: [] };
  const parser = sax.parser(true);
  parser.onerror = (error) => assert.fail(error);
  parser.onopentag = ({ name, attributes }) => {
    if (name === 'testsuites') read.totals = attributes;
    if (name === 'testcase') read.cases.push(attributes);
    if (['failure', 'error', 'skipped'].includes(name))
      Object.assign(read.cases.at(-1), attributes, { result: name });
  };
  parser.write(xml).close();
  return read;
}
