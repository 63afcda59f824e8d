import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { decode, encode } from 'fast-png';
import { ensureBrowser } from '../../scripts/project/browser.mjs';
import { boxGlb, boxParts } from '../browser/server/box.mjs';
import { decodeGif } from '../support/gif.js';
import { bin, runIn } from './support.js';
import { assertRefused, workshop } from './workshop.js';

const needsPosix = { skip: process.platform === 'win32' && 'skipped: it needs POSIX signals and scripts' };
const chromium = await ensureBrowser();
const box = await boxParts();
/** A red cube, which is twice as tall at phase 0.5 of its clip of 1 s. Its name needs escaping in a URL. */
const BOX = 'box/box #1.gltf';
/** Too long for the path of a socket. */
const TEMPORARY = 'temporary'.repeat(10);

/** A workshop with the box in it, and a temporary folder of its own. */
function studio(context) {
  const shop = workshop(context);
  shop.put(BOX, box.json);
  for (const [name, bytes] of Object.entries(box.resources)) shop.put(`box/${name}`, bytes);
  mkdirSync(shop.at(TEMPORARY));
  return {
    ...shop,
    /** The promise of the outcome, with the process as `child`. */
    render(model, flags, variables = {}) {
      const env = { ...process.env, TMPDIR: shop.at(TEMPORARY), CHROME_PATH: chromium, ...variables };
      const child = spawn(process.execPath, [bin, 'render', model, ...flags.split(' ')], {
        cwd: shop.at('.'),
        env,
      });
      const outcome = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
        ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
      );
      return Object.assign(outcome, { child });
    },
    /** Makes `./browser` a program that runs `code`, where `url` is the page that it was asked to open. */
    mockBrowser(code) {
      shop.put(
        'browser.mjs',
        `import { spawn } from 'node:child_process';
        import { writeFileSync } from 'node:fs';
        const at = (name) => process.argv[1].replace('browser.mjs', name);
        const url = process.argv.at(-1);
        ${code}`,
      );
      shop.put('browser', `#!/bin/sh\necho $$ >"$0.pid"\nexec "${process.execPath}" "$0.mjs" "$@"\n`);
      chmodSync(shop.at('browser'), 0o755);
    },
    async assertNothingLeft() {
      assert.deepEqual(readdirSync(shop.at(TEMPORARY)), []);
      if (!existsSync(shop.at('browser.pid'))) return;
      // A killed process takes a moment to go.
      const running = () => processesOf(String(shop.read('browser.pid')).trim());
      for (let tries = 0; tries < 100 && running().length > 0; tries++) await setTimeout(100);
      assert.deepEqual(running(), []);
    },
  };
}

/** The living processes of the group that `leader` began. */
function processesOf(leader) {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pgid=,stat=,comm='], { encoding: 'utf8' });
  return stdout.split('\n').filter((line) => new RegExp(`^ *${leader} +[^Z ]`).test(line));
}

function pixelAt({ data, width }, x, y) {
  return [...data.subarray(4 * (y * width + x)).subarray(0, 4)];
}

/** The height over the width of what is red, between two columns. */
function tallnessOfRed(picture, from = 0, to = picture.width) {
  const [columns, rows] = [new Set(), new Set()];
  for (let y = 0; y < picture.height; y++) {
    for (let x = from; x < to; x++) {
      const [red, green, blue, alpha] = pixelAt(picture, x, y);
      if (alpha < 128 || red < 80 || red < 2 * Math.max(green, blue)) continue;
      columns.add(x);
      rows.add(y);
    }
  }
  return Math.round((4 * rows.size) / columns.size) / 4;
}

/** A browser's code that posts a picture of 3 × 2 px in one grey. */
const posting = (grey) => {
  const png = encode({ width: 3, height: 2, data: new Uint8Array(24).fill(grey) });
  return `await fetch(new URL('picture', url), { method: 'POST', body: new Uint8Array([${png}]) });
    setInterval(() => {}, 1000);`;
};

test('a PNG shows a model with its texture, at the size, phase and view asked for', async (context) => {
  const { render, read, assertNothingLeft } = studio(context);
  const flags = '--height 120 --view front --phase 0.5 --no-floor --background transparent';
  const { status, stdout, stderr } = await render(BOX, `${flags} -o out/box.png`);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^Wrote out.box\.png \(160 × 120 px, \d+ kB\)\.\n$/);
  const picture = decode(read('out/box.png'), { checkCrc: true });
  assert.deepEqual([picture.width, picture.height, tallnessOfRed(picture)], [160, 120, 2]);
  assert.deepEqual([pixelAt(picture, 0, 0)[3], pixelAt(picture, 0, 119)[3]], [0, 0]);
  await assertNothingLeft();
});

test('a GIF plays the cycle in its own time, and a dark background gets a dark floor', async (context) => {
  const { render, read } = studio(context);
  const { status, stderr } = await render(
    'box',
    '--width 160 --frames 4 --view front --background navy -o a.gif',
  );
  assert.equal(status, 0, stderr);
  const frames = decodeGif(read('a.gif'));
  assert.deepEqual(
    frames.map((frame) => [tallnessOfRed(frame), frame.delay]),
    [1, 1.5, 2, 1.5].map((tallness) => [tallness, 25]),
  );
  assert.deepEqual(pixelAt(frames[0], 0, 0), [0, 0, 128, 255]);
  const [red, green] = pixelAt(frames[0], 70, 117);
  assert.ok(red > 0 && green < 128, `the floor is ${red}, ${green}`);
});

test("a sheet lays out part of another file's clip", async (context) => {
  const { render, read, put } = studio(context);
  put('box/still.gltf', { ...box.json, animations: undefined });
  put('moves.glb', await boxGlb({}));
  const flags = '--sheet --frames 2 --loop-range 0.25,0.75 --clip-src moves.glb --clip grow --view side';
  const { status, stderr } = await render('box/still.gltf', `${flags} --width 160 --theme dark -o a.png`);
  assert.equal(status, 0, stderr);
  const sheet = decode(read('a.png'));
  assert.deepEqual([sheet.width, sheet.height], [320, 120]);
  assert.deepEqual([tallnessOfRed(sheet, 0, 160), tallnessOfRed(sheet, 160, 320)], [1.5, 2]);
  assert.ok(pixelAt(sheet, 150, 5)[0] < 64);
});

test('a ghost that the page cannot show is an error, and no picture', async (context) => {
  const { render, at, assertNothingLeft } = studio(context);
  const result = await render(BOX, '--compare bare/rig.json#clip=jig --width 32 -o a.png');
  assertRefused(result, /There is no clip "jig"/);
  assert.ok(!existsSync(at('a.png')));
  await assertNothingLeft();
});

test('the browser can look up no name, and Ctrl+C leaves nothing of it', needsPosix, async (context) => {
  const { render, mockBrowser, at, assertNothingLeft } = studio(context);
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    if (url === '/done') run.child.kill('SIGINT');
    response.setHeader('content-type', 'text/html').end(`<link rel="icon" href="data:,"><script>
      fetch('//localhost:' + location.port + '/named', { mode: 'no-cors' }).finally(() => fetch('/done'));
    </script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}/`;
  // The real browser with the real switches, at this test's page.
  mockBrowser(`spawn(${JSON.stringify(chromium)}, [...process.argv.slice(2, -1), '${address}'],
    { stdio: [0, 1, 2, 3, 4] });`);
  const run = render(BOX, '--browser ./browser -o a.png', { http_proxy: address, https_proxy: address });
  assert.equal((await run).signal, 'SIGINT');
  assert.deepEqual(asked, ['/', '/done']);
  assert.ok(!existsSync(at('a.png')));
  await assertNothingLeft();
});

test(
  'a browser that hangs, fails or loses its page is reported and cleared away',
  needsPosix,
  async (context) => {
    const { render, mockBrowser, assertNothingLeft } = studio(context);
    const hang = "spawn('sleep', ['60']);";
    const closePage = `const { request } = await import('node:http');
    const alive = request(new URL('alive', url), { method: 'POST' }).on('error', () => {});
    alive.end(() => alive.destroy());`;
    for (const [code, flags, cause] of [
      [hang, ' --timeout 1', /no progress for 1 s; --timeout/],
      [hang + closePage, '', /closed before the picture was done/],
      [
        "console.error('[1:FATAL:gpu.cc] Out of luck\\nBye'); process.exit(9);",
        '',
        /status 9.*said: Out of luck/,
      ],
      ["console.error('No usable sandbox!'); process.exit(1);", '', /pass --no-sandbox/],
    ]) {
      mockBrowser(code);
      assertRefused(await render(BOX, `--browser ./browser -o a.png${flags}`), cause);
      await assertNothingLeft();
    }
  },
);

test('the page is served the model, and no file beside it', needsPosix, async (context) => {
  const { render, mockBrowser, put, read } = studio(context);
  put('box/diary.txt', 'Dear diary');
  mockBrowser(`const get = (path) => fetch(new URL(path, url));
    const { src } = Object.fromEntries((await (await get('job.json')).json()).attributes);
    writeFileSync(at('served'), Buffer.from(await (await get(src)).arrayBuffer()));
    const paths = [src, 'files/0/diary.txt', 'box/diary.txt', '..%2Fpackage.json', '/job.json', '/other/job.json'];
    paths.push(url.replace(/\\w(?=.index.html)/, 'z').replace('index.html', 'job.json'));
    writeFileSync(at('statuses'), String(await Promise.all(paths.map(async (path) => (await get(path)).status))));
    ${posting(0)}`);
  assert.equal((await render(BOX, '--browser ./browser -o a.png')).status, 0);
  assert.equal(String(read('statuses')), '200,404,404,404,404,404,404');
  assert.ok(read('served').includes(box.resources['red.png']) && !read('served').includes('diary'));
});

test(
  'only an unchanged render is replaced without --force, and an input never',
  needsPosix,
  async (context) => {
    const { render, mockBrowser, put, read } = studio(context);
    const draw = (grey, flags) => (mockBrowser(posting(grey)), render(BOX, `--browser ./browser ${flags}`));
    const greyOf = (path) => decode(read(path), { checkCrc: true }).data[0];
    await draw(10, '-o a.png');
    await draw(20, '-o a.png');
    assert.equal(greyOf('a.png'), 20);

    const retouched = read('a.png').fill(7, 44, 45);
    put('a.png', retouched);
    assertRefused(await draw(30, '-o a.png'), /a\.png exists, and is not an earlier render.*--force/);
    assert.deepEqual(read('a.png'), retouched);
    await draw(40, '-o a.png --force');
    assert.equal(greyOf('a.png'), 40);

    assertRefused(await draw(50, '-o box/red.png --force'), /red\.png is part of the input/);
    assert.ok(read('box/red.png').equals(box.resources['red.png']));

    mockBrowser(`writeFileSync(at('b.png'), 'mine'); ${posting(60)}`);
    assertRefused(await render(BOX, '--browser ./browser -o b.png'), /b\.png was changed by another program/);
    assert.equal(String(read('b.png')), 'mine');
  },
);

test('a bad model gets the words of check, before any browser is looked for', async (context) => {
  const { render, put, at } = studio(context);
  put('cut.glb', (await boxGlb({})).subarray(0, 200));
  for (const [model, ...flags] of [['cut.glb'], ['absent.glb'], ['mech/rig.json', '--clip', 'jig']]) {
    const result = await render(model, [...flags, '--browser absent -o a.png'].join(' '));
    assertRefused(result, /./);
    assert.equal(result.stderr, runIn(at('.'), 'check', model, ...flags).stderr);
  }
});

test('a flag that cannot be obeyed is refused, and a missing browser is explained', async (context) => {
  const { render } = studio(context);
  for (const [flags, cause] of [
    ['-o a.jpg', /ends in \.png or \.gif/],
    ['-o a.gif --phase 0.5', /--phase is for a single picture/],
    ['-o a.gif --width 4000', /--width must be a number from 1 to 1920/],
    ['-o a.png --overlays stats', /--overlays must be .*skeleton/],
    ['-o a.gif --gait reactive', /reactive walker has no cycle/],
    ['-o a.png --finding spike', /no finding "spike"; it has .*foot-slide:L/],
    [
      '-o a.png --finding foot-slide:L',
      /needs Chrome, Chromium or Edge, and CHROME_PATH is absent.*Install one/,
    ],
  ])
    assertRefused(await render('bare', flags, { CHROME_PATH: 'absent' }), cause);
});

test('--help lists the legal values', () => {
  const { stdout } = runIn('.', 'render', '--help');
  assert.match(stdout, /--view .*orbit, side, front, top/);
  assert.match(stdout, /--overlays .*skeleton, paths, footprints/);
});
