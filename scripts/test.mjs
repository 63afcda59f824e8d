// Usage: npm test [-- --no-build] [part of a test file's path]...
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureDependencies } from './project/dependencies.mjs';
import { ensureFirefox, screenCommand } from './project/firefox.mjs';
import { fail, npm, root, run } from './project/run.mjs';
import { emptyTally } from './project/tally.mjs';

/** The folders of test/ that each flag runs. */
const FOLDERS = {
  '--core': ['core', 'cli'],
  '--browser': ['browser'],
  '--firefox': ['browser'],
  '--package': ['package'],
};
const FLAGS = [...Object.keys(FOLDERS), '--no-build'];
const args = process.argv.slice(2);
const withSlashes = (path) => path.replaceAll('\\', '/');
const filters = args.filter((arg) => !FLAGS.includes(arg)).map(withSlashes);
const total = emptyTally();

/** Listed here because Node 20 expands no globs, and neither does the Windows shell. */
function testFiles(folder, ending) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true })
    .map((path) => `${folder}/${withSlashes(path)}`)
    .filter((path) => path.endsWith(ending))
    .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
    .sort();
}

/** Adds a runner's counts to the total. A runner that fails without naming a test counts as one failure. */
function count(runTests) {
  const folder = mkdtempSync(join(tmpdir(), 'walker-preview-'));
  const file = join(folder, 'tally.json');
  const succeeded = runTests(file);
  const written = existsSync(file) && readFileSync(file, 'utf8');
  rmSync(folder, { recursive: true });
  const tally = written ? JSON.parse(written) : emptyTally();
  if (!succeeded || !written) tally.failed ||= 1;
  for (const outcome of Object.keys(total)) total[outcome] += tally[outcome];
}

function testInNode(files) {
  count((tallyFile) =>
    run(process.execPath, [
      '--import=tsx',
      '--test',
      '--test-reporter=spec',
      '--test-reporter-destination=stdout',
      `--test-reporter=${new URL('project/tally.mjs', import.meta.url)}`,
      `--test-reporter-destination=${tallyFile}`,
      ...files,
    ]),
  );
}

function testInBrowser(files) {
  const inFirefox = args.includes('--firefox');
  if (inFirefox) ensureFirefox();
  const runner = [process.execPath, 'node_modules/@web/test-runner/dist/bin.js', ...files];
  const [program, ...words] = inFirefox ? [...screenCommand, ...runner] : runner;
  const TEST_BROWSER = inFirefox ? 'firefox' : 'chromium';
  count((tallyFile) => run(program, words, { TALLY_FILE: tallyFile, TEST_BROWSER }));
}

const folders = FOLDERS[args.find((arg) => arg in FOLDERS)] ?? ['core', 'cli', 'embeds', 'browser'];
const inNode = folders.flatMap((folder) => testFiles(`test/${folder}`, '.test.ts'));
const inBrowser = folders.flatMap((folder) => testFiles(`test/${folder}`, '.test.js'));
const files = [...inNode, ...inBrowser];
if (files.length === 0) fail(`No test file matches: ${args.join(' ')}`);

ensureDependencies();
const needsBuild = files.some((path) => !path.startsWith('test/core/')) && !args.includes('--no-build');
if (needsBuild && !npm('run build')) fail('The build failed, so no test ran.');
if (inNode.length > 0) testInNode(inNode);
if (inBrowser.length > 0) testInBrowser(inBrowser);

if (!existsSync(join(root, '../shared/corpus/expected.json'))) {
  console.log('\nThe tests on third-party models were skipped: there is no ../shared/corpus.');
}
console.log(`\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed > 0 ? 1 : 0;
