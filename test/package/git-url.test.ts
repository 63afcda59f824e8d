import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/project/run.mjs';
import { Consumer } from './consumer.js';

const NOT_SOURCE = ['.git', '.cache', 'node_modules', 'dist', 'storybook-static'];

const [repository, fromGit, fromTarball] = [new Consumer(), new Consumer(), await Consumer.withPackage()];
const filesOf = (consumer) => readdirSync(consumer.path('node_modules/walker-preview'), { recursive: true });
const withoutHashes = (paths) => paths.map((path) => path.replace(/-[\w-]{8}\.js$/, '')).sort();

test('an install from a git URL builds the same files as the tarball has', async () => {
  cpSync(root, repository.folder, {
    recursive: true,
    filter: (path) => !NOT_SOURCE.includes(relative(root, path)),
  });
  await repository.run('git', 'init');
  await repository.run('git', 'add', '.');
  await repository.run(
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-qm',
    'Copy',
  );

  // npm installs the development dependencies to build it, from the cache that `npm ci` has filled.
  await fromGit.run(
    'npm',
    'install',
    '--prefer-offline',
    '--no-audit',
    `git+${pathToFileURL(repository.folder)}`,
  );
  assert.deepEqual(withoutHashes(filesOf(fromGit)), withoutHashes(filesOf(fromTarball)));
  const legs = await fromGit.evaluate(`
    import 'walker-preview';
    import { check } from 'walker-preview/core';
    console.log((await check('builtin:fortress')).rig.legs.length);`);
  assert.equal(legs, 6);
});
