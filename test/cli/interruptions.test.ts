import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { test } from 'node:test';
import { showProgress } from '../../src/cli/progress.js';
import { bin } from './support.js';
import { assertRefused, workshop } from './workshop.js';

const needsPosix = { skip: process.platform === 'win32' && 'skipped: it needs POSIX signals and limits' };

/** Bakes `mech` into `out/`, and runs `code` in the same process as soon as a temporary file has been made. */
function bakeDisturbed({ at, put }, code) {
  put(
    'disturb.mjs',
    `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const { openSync } = fs;
    let isDone = false;
    fs.openSync = (path, ...rest) => {
      const file = openSync(path, ...rest);
      if (!isDone && String(path).endsWith('.tmp')) { isDone = true; ${code} }
      return file;
    };
    syncBuiltinESMExports();`,
  );
  const args = ['--import', './disturb.mjs', bin, 'bake', 'mech', '-o', 'out/rig.json'];
  return spawnSync(process.execPath, args, { cwd: at('.'), encoding: 'utf8' });
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  test(`${signal} while writing leaves nothing behind`, needsPosix, (context) => {
    const shop = workshop(context);
    assert.equal(bakeDisturbed(shop, `process.kill(process.pid, '${signal}');`).signal, signal);
    assert.ok(!existsSync(shop.at('out')));
  });
}

test('a file that appears during the bake is not replaced', (context) => {
  const shop = workshop(context);
  assertRefused(bakeDisturbed(shop, "fs.writeFileSync('out/rig.json', 'mine');"), /rig.json was changed/);
  const left = shop.contents().filter(([path]) => /^out./.test(path));
  assert.deepEqual(
    left.map(([, content]) => String(Buffer.from(content, 'hex'))),
    ['mine'],
  );
});

test('every command exits with 2 when its output cannot be written', (context) => {
  const { at } = workshop(context);
  const readOnly = openSync(at('mech/rig.json'), 'r');
  context.after(() => closeSync(readOnly));
  for (const args of [
    'gaits',
    '--help',
    '--version',
    'check mech --json',
    'bake mech -o a.glb',
    'serve mech',
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [bin, ...args.split(' ')], {
      ...{ cwd: at('.'), encoding: 'utf8', timeout: 60_000 },
      stdio: ['ignore', readOnly, 'pipe'],
    });
    assert.equal(status, 2, args);
    assert.match(stderr, /^walker-preview: Standard output cannot be written/);
  }
});

test('a report that is cut short is a failure too', needsPosix, (context) => {
  const script = 'ulimit -f 1; "$0" "$1" check builtin:hound --json > report.json';
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, bin], {
    cwd: workshop(context).at('.'),
    encoding: 'utf8',
  });
  assert.equal(status, 2);
  assert.match(stderr, /too large/);
});

test('progress shows once a second, from the first second on', (context) => {
  context.mock.timers.enable({ apis: ['Date'] });
  for (const [isTTY, expected] of [
    [false, 'Recording: 50%\nRecording: 100%\n'],
    [true, '\r\x1b[KRecording: 50%\r\x1b[KRecording: 100%\r\x1b[K'],
  ]) {
    let written = '';
    const { onProgress, end } = showProgress({ isTTY, write: (text) => (written += text) });
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      onProgress('Recording', share);
      context.mock.timers.tick(500);
    }
    end();
    assert.equal(written, expected);
  }
});
