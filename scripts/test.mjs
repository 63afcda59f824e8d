// Usage: npm test [-- --no-build] [part of a test file's path]...
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { ensureDependencies } from './project/dependencies.mjs';
import { ensureFirefox } from './project/firefox.mjs';
import { fail, npm, root, run } from './project/run.mjs';
import { screenCommand } from './project/screen.mjs';
import { emptyTally } from './project/tally.mjs';
import { ensureWebKit } from './project/webkit.mjs';

/** The folders of test/ that each flag runs. */
const FOLDERS = {
  '--core': ['core', 'cli'],
  '--browser': ['browser'],
  '--firefox': ['browser'],
  '--webkit': ['browser'],
  '--package': ['package'],
};
/** What each flag needs besides Chromium. These browsers need a screen too. */
const OTHER_BROWSERS = {
  '--firefox': [ensureFirefox],
  '--webkit': [ensureWebKit],
  '--package': [ensureFirefox, ensureWebKit],
};
/** The files of test/browser that the other browsers run, unless others are named. */
const SUITES = {
  // Those that rest on the engine: its WebGL, workers, network, layout, focus and input. The rest test our own logic.
  '--firefox': [
    ...['access', 'bbmodel', 'cost', 'documents', 'embedding', 'engines', 'export', 'faults', 'gltf'],
    ...[
      'gltf-renderers',
      'keys',
      'loading',
      'picture',
      'reloading',
      'space',
      'supplying',
      'timeline',
      'touch',
    ],
  ],
  // The runner cannot give it keys or a mouse.
  '--webkit': ['documents', 'embedding', 'engines'],
};
const FLAGS = [...Object.keys(FOLDERS), '--no-build'];
const args = process.argv.slice(2);
const withSlashes = (path) => path.replaceAll('\\', '/');
const flag = args.find((arg) => arg in FOLDERS);
const named = args.filter((arg) => !FLAGS.includes(arg)).map(withSlashes);
const filters = named.length > 0 ? named : (SUITES[flag]?.map((name) => `browser/${name}.`) ?? []);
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
  const file = join(scratch, 'tally.json');
  const succeeded = runTests(file);
  const written = existsSync(file) && readFileSync(file, 'utf8');
  rmSync(file, { force: true });
  const tally = written ? JSON.parse(written) : emptyTally();
  if (!succeeded || !written) tally.failed ||= 1;
  for (const outcome of Object.keys(total)) total[outcome] += tally[outcome];
}

function runNode(words, env) {
  const [program, ...rest] = [...(flag in OTHER_BROWSERS ? screenCommand : []), process.execPath, ...words];
  return run(program, rest, env);
}

/** Packs dist/ as it stands, and gives the path of the tarball. */
function pack() {
  if (!npm(`pack --ignore-scripts --silent --pack-destination "${scratch}"`)) fail('Packing failed.');
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz')),
  );
}

async function testInNode(files) {
  const { compileTests } = await import('./project/node-tests.mjs');
  const compiled = await compileTests(files, scratch).catch(() => fail('The tests did not compile.'));
  count((tallyFile) =>
    runNode(
      [
        '--enable-source-maps',
        '--test',
        `--test-concurrency=${availableParallelism()}`,
        '--test-reporter=spec',
        '--test-reporter-destination=stdout',
        `--test-reporter=${new URL('project/tally.mjs', import.meta.url)}`,
        `--test-reporter-destination=${tallyFile}`,
        ...compiled,
      ],
      flag === '--package' ? { TARBALL: pack() } : {},
    ),
  );
}

function testInBrowser(files) {
  const TEST_BROWSER = flag in OTHER_BROWSERS ? flag.slice(2) : 'chromium';
  count((TALLY_FILE) =>
    runNode(['node_modules/@web/test-runner/dist/bin.js', ...files], { TALLY_FILE, TEST_BROWSER }),
  );
}

const folders = FOLDERS[flag] ?? ['core', 'cli', 'embeds', 'browser'];
const inNode = folders.flatMap((folder) => testFiles(`test/${folder}`, '.test.ts'));
const inBrowser = folders.flatMap((folder) => testFiles(`test/${folder}`, '.test.js'));
const files = [...inNode, ...inBrowser];
if (files.length === 0) fail(`No test file matches: ${args.join(' ')}`);

ensureDependencies();
for (const ensureBrowser of OTHER_BROWSERS[flag] ?? []) ensureBrowser();
// These files run side by side, and must not each try to install it.
if (flag === '--package') await (await import('./project/browser.mjs')).ensureBrowser();
const needsBuild = files.some((path) => !path.startsWith('test/core/')) && !args.includes('--no-build');
if (needsBuild && !npm('run build')) fail('The build failed, so no test ran.');

mkdirSync(join(root, '.cache'), { recursive: true });
const scratch = mkdtempSync(join(root, '.cache/test-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
if (inNode.length > 0) await testInNode(inNode);
if (inBrowser.length > 0) testInBrowser(inBrowser);

if (!existsSync(join(root, '../shared/corpus/expected.json'))) {
  console.log('\nThe tests on third-party models were skipped: there is no ../shared/corpus.');
}
console.log(`\n${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed > 0 ? 1 : 0;
