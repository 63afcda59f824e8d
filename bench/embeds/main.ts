// Measures <walker-preview> beside other viewers. Run with: npm run bench [-- --help]
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fail, npm, root } from '../../scripts/project/run.mjs';
import { biped } from './biped.js';
import { inFreshBrowser } from './browser.js';
import { BUDGETS, CENTIPEDE } from './budgets.js';
import { PEERS, VIEWERS } from './contenders.js';
import { measureControls } from './controls.js';
import { fox } from './fox.js';
import { measureLoading } from './loading.js';
import { measureViewers, ROWS, type Plan } from './measure.js';
import { glbModel, MODEL_TITLES, voxelModel } from './models.js';
import { ensurePeers, PEER_PACKAGES, peerVersion } from './peers.js';
import { serve } from './server.js';
import { describeControls, kilobytes, tableOf } from './table.js';

const MODELS = Object.keys(MODEL_TITLES);
const USAGE = `npm run bench -- [flags]
  --only a,b      Viewers, of ${Object.keys(VIEWERS).join(', ')}
  --models a,b    Models, of ${MODELS.join(', ')}
  --rows a,b      Rows, of ${ROWS.join(', ')}
  --runs 3        Loads of each viewer and model, of which the median counts
  --seconds 8     How long frames are counted
  --no-build      Use dist/ as it stands
  --dist folder   Use that build
  --shots folder  Save what the judge saw there
  --json file     Save every figure there, with each script fetched and each tile's frame rate`;

function readFlags() {
  const options = {
    only: { type: 'string', default: [...PEERS, 'ours'].join() },
    models: { type: 'string', default: MODELS.join() },
    rows: { type: 'string', default: ROWS.join() },
    runs: { type: 'string', default: '3' },
    seconds: { type: 'string', default: '8' },
    'no-build': { type: 'boolean' },
    dist: { type: 'string' },
    shots: { type: 'string' },
    json: { type: 'string' },
    help: { type: 'boolean' },
  } as const;
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

/** npm runs a script in the project's root, and names the folder in which it was typed. */
const pathOf = (typed: string) => resolve(process.env.INIT_CWD ?? '.', typed);

function planOf({ only, models, rows, runs, seconds, shots }): Plan {
  const chosen = (list: string, known: string[]) =>
    list.split(',').map((word) => (known.includes(word) ? word : fail(`"${word}" is unknown.\n${USAGE}`)));
  const amount = (text: string) => (Number(text) > 0 ? Number(text) : fail(`"${text}" is not above 0.`));
  if (shots) mkdirSync(pathOf(shots), { recursive: true });
  return {
    viewers: chosen(only, Object.keys(VIEWERS)),
    models: chosen(models, MODELS),
    rows: chosen(rows, ROWS),
    runs: amount(runs),
    seconds: amount(seconds),
    keepFor: (name) =>
      shots &&
      ((what, { data }) => writeFileSync(join(pathOf(shots), `${name}-${what}.png`), data, 'base64')),
    say: (line) => console.error(`[${Math.round(process.uptime())} s] ${line}`),
  };
}

async function describeMachine(): Promise<string> {
  const load = loadavg()[0].toFixed(1);
  const browser = await inFreshBrowser((page) => page.browser().version());
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${memory}, ${type()} ${process.arch}`;
  return `${hardware}; ${browser}, headless, on SwiftShader. Load average at the start: ${load}.`;
}

const flags = readFlags();
if (flags.help) {
  console.log(USAGE);
  process.exit();
}
const plan = planOf(flags);
const machine = await describeMachine();
if (plan.viewers.some((name) => VIEWERS[name].peer)) ensurePeers();
if (!flags.dist && !flags['no-build'] && !npm('run build')) fail('The build failed.');
const dist = flags.dist ? pathOf(flags.dist) : join(root, 'dist');
const foxGlb = fox();
const models = { voxel: await voxelModel(dist), skinned: glbModel('skinned', foxGlb ?? (await biped())) };
const site = await serve({ dist, peers: PEER_PACKAGES }, [...models.voxel.files, ...models.skinned.files]);

const results = {};
for (const name of plan.models) results[name] = await measureViewers(site, name, models[name], plan);
const titles = Object.fromEntries(
  plan.viewers.map((name) => {
    const { title, peer } = VIEWERS[name];
    return [name, peer ? `${title} ${peerVersion(peer)}` : title];
  }),
);
console.log(`\n${tableOf(titles, results)}\n`);
if (flags.json) writeFileSync(pathOf(flags.json), JSON.stringify(results, null, 2));
if (plan.rows.includes('reactive')) {
  const bytes = (await measureLoading(site, CENTIPEDE)).scriptBytes;
  const verdict = `at most ${kilobytes(BUDGETS.reactive)}: ${bytes <= BUDGETS.reactive ? 'met' : '**not met**'}`;
  console.log(
    `Script to first frame of the reactive centipede on walls: ${kilobytes(bytes)} (${verdict}).\n`,
  );
}
if (plan.rows.includes('controls')) {
  console.log(`${describeControls(await measureControls(site, plan.keepFor('controls')))}\n`);
}
const origins = {
  voxel: 'the built-in fortress',
  skinned: foxGlb ? 'the Khronos fox' : 'a biped built in code',
};
for (const name of plan.models) {
  const triangles = models[name].triangles.toLocaleString('en');
  console.log(`The ${MODEL_TITLES[name]} is ${origins[name]}, of ${triangles} triangles.`);
}
console.log(`Requests beyond loopback, refused: ${[...site.refused].join(', ') || 'none was tried'}.`);
console.log(machine);
site.close();
