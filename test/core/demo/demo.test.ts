import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { after, test } from 'node:test';
import { root } from '../../../scripts/project/run.mjs';

const server = spawn(process.execPath, ['scripts/start.mjs', '--no-build'], {
  cwd: root,
  env: { ...process.env, PORT: '' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
after(() => server.kill());
let printed = '';
for await (const piece of server.stdout) if (/http:\S+\n/.test((printed += piece))) break;
const address = /http:\S+/.exec(printed)[0];

test('npm start serves the playground at the address that it prints', async () => {
  const response = await fetch(address);
  assert.match(response.headers.get('content-type'), /^text\/html/);
  assert.match(await response.text(), /<walker-preview/);
  const script = await fetch(new URL('playground.js', response.url));
  assert.match(script.headers.get('content-type'), /javascript/);
});

test('npm start serves nothing else of the project', async () => {
  for (const path of ['/package.json', '/demo/../package.json', '/demo/..%2fpackage.json', '/demo/%']) {
    // Unlike `fetch`, this sends the path as it is written.
    const [response] = await once(get(address, { path }), 'response');
    assert.equal(response.resume().statusCode, 404, path);
  }
});
