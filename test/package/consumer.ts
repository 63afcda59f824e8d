import { execFile } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { marked } from 'marked';
import { root } from '../../scripts/project/run.mjs';

/** Without what npm and the test runner have added, as in a user's own terminal. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_TEST|npm_(command|package|lifecycle|config_local))/.test(name),
  ),
);
// No tool may reach the network.
Object.assign(env, { ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true' });

/** A project in a temporary folder: by default, one where none of this project's dependencies can be found. */
export class Consumer {
  readonly folder: string;
  /** The package, which the test script packs once for all files. */
  readonly tarball = process.env.TARBALL;
  /** What the last program wrote to standard error. */
  stderr = '';

  constructor(parent = tmpdir()) {
    this.folder = realpathSync(mkdtempSync(join(parent, 'walker-preview-')));
    after(() => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 }));
    this.write({ 'package.json': '{ "name": "consumer", "private": true, "type": "module" }' });
  }

  static async withPackage(parent?) {
    const consumer = new Consumer(parent);
    await consumer.run('npm', 'install', '--offline', '--no-audit', consumer.tarball);
    return consumer;
  }

  path(relative) {
    return join(this.folder, relative);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  /** Links packages from this project, in place of a download. */
  borrow(...names) {
    for (const path of names.map((name) => `node_modules/${name}`)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      symlinkSync(join(root, path), this.path(path));
    }
  }

  /** Gives the program's output, and rejects with it on failure. */
  async run(program, ...args) {
    const { stdout, stderr } = await promisify(execFile)(program, args, { cwd: this.folder, env }).catch(
      (error) => {
        throw new Error(`${error.message}\n${error.stdout}`);
      },
    );
    this.stderr = stderr;
    return stdout;
  }

  /** Runs one of this project's development tools. */
  tool(name, ...args) {
    return this.run(join(root, 'node_modules/.bin', name), ...args);
  }

  /** Runs a module in Node, and parses the JSON that it prints. */
  async evaluate(code) {
    return JSON.parse(await this.run(process.execPath, '--input-type=module', '--eval', code));
  }
}

export const manual = readFileSync(join(root, 'docs/guide/embedding.md'), 'utf8');

/** The first code block in `language`, or a later one, under a heading of docs/guide/embedding.md. */
export function snippet(heading, language, index = 0) {
  const section = manual.split(/^## /m).find((text) => text.startsWith(heading));
  return marked.lexer(section).filter(({ lang }) => lang === language)[index].text;
}

/** The content security policy in a row of that page's table. */
export function policyFor(row) {
  return new RegExp(`^\\| ${row}.*?\`(.+?)\``, 'm').exec(manual)[1];
}
