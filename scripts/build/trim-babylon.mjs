import { createRequire } from 'node:module';
import { pruneShader } from './babylon/shaders.mjs';
import { shake } from './babylon/shake.mjs';
import { CHECKED_VERSION, NEVER_CALLED, NEVER_TRUE, NEVER_IMPORTED, REPLACED } from './babylon/unused.mjs';

const LEFT_OUT = '\0left-out';
const THROW = 'throw new Error("This part of Babylon.js is not in the build.");';
const IMPORTS = new RegExp(NEVER_IMPORTED.join('|'));
const CONDITIONS = new RegExp(`^(${NEVER_TRUE.join('|')})$`);

/** The FBX parser is no part of the engine, though some of its files have the same names. */
const isBabylon = (id) => id.includes('@babylonjs') && !/[\\/]FBX[\\/]/.test(id);
const keyIn = (table, id) => Object.keys(table).find((end) => id.replaceAll('\\', '/').endsWith(`/${end}`));

function checkVersions() {
  for (const name of ['@babylonjs/core', '@babylonjs/loaders']) {
    const { version } = createRequire(import.meta.url)(`${name}/package.json`);
    if (version !== CHECKED_VERSION)
      throw new Error(
        `scripts/build/babylon/unused.mjs was checked against ${CHECKED_VERSION}, not ${name} ${version}.`,
      );
  }
}

/** Babylon ships unminified, so a method ends at the first brace with its own indentation. */
function withoutMethod(code, name) {
  const method = new RegExp(`^( +)((?:static |async )*${name})\\(.*\\{\\n[^]*?^\\1\\}`, 'm');
  if (!method.test(code)) throw new Error(`There is no method ${name} to leave out.`);
  return code.replace(method, `$1$2() { ${THROW} }`);
}

/** A field marked `@serialize…` alone is only listed for saving, parsing and cloning, by a long call. */
function withoutSerialization(code) {
  const fields = Array.from(
    code.matchAll(/\b(\w+)_decorators = \[serialize\w*\([^()]*\)\];/g),
    (match) => match[1],
  );
  if (fields.length === 0) return code;
  const field = `(?:${fields.join('|')})`;
  return code.replace(
    new RegExp(`\\b${field}_decorators = .*|__esDecorate\\(\\w+, null, ${field}_decorators, .*`, 'g'),
    '',
  );
}

function trimModule(code, id) {
  if (/\bShaders\b/.test(id))
    return code.replace(/(?<=const shader = `)[^`]*/, (source) =>
      pruneShader(source, (term) => CONDITIONS.test(term)),
    );
  return withoutSerialization((NEVER_CALLED[keyIn(NEVER_CALLED, id)] ?? []).reduce(withoutMethod, code));
}

/** Our own methods all stay: another bundle may call them. */
function ownWords(chunks) {
  return Object.values(chunks)
    .flatMap(({ modules }) => Object.entries(modules))
    .flatMap(([id, { code }]) => (id.includes('node_modules') ? [] : (code?.match(/\w+/g) ?? [])));
}

/** Leaves out the parts of Babylon that the stage never runs. A bundle without Babylon is not touched. */
export function trimBabylon() {
  const rendered = new Map();
  let finish;
  const shaken = new Promise((resolve) => (finish = resolve));
  return {
    name: 'trim-babylon',
    buildStart: checkVersions,
    resolveDynamicImport: (source, importer) =>
      isBabylon(importer) && typeof source === 'string' && IMPORTS.test(source) ? LEFT_OUT : null,
    load: (id) => (id === LEFT_OUT ? THROW : isBabylon(id) ? REPLACED[keyIn(REPLACED, id)] : null),
    transform: (code, id) => (isBabylon(id) ? { code: trimModule(code, id), map: null } : null),
    // Rollup renders all chunks at once, so each can wait for the others: they call one another's methods.
    async renderChunk(code, { fileName }, _options, { chunks }) {
      if (![...this.getModuleIds()].some(isBabylon)) return null;
      const index = rendered.set(fileName, code).size - 1;
      if (rendered.size === Object.keys(chunks).length)
        finish(shake([...rendered.values()], ownWords(chunks), this.parse));
      return (await shaken)[index];
    },
  };
}
