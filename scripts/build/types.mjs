import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';

const SCRATCH = resolve('.cache/types');

/** Each entry, with the only packages that its types may need. */
const ENTRIES = {
  'walker-preview': [],
  core: [],
  react: ['react', 'walker-preview'],
  vue: ['vue', 'walker-preview'],
};

/** Reading these packages' types would take most of the time, and no entry may need them. */
const NEVER_PUBLIC = /node_modules\/(@babylonjs|@gltf-transform|@types\/node|csstype)\//;

/** Lit is inside the bundle, so a consumer has no types for it. This is all of it that is public here. */
const LIT = `export declare class LitElement extends HTMLElement {
  /** Resolves once the controls show the present state. */
  get updateComplete(): Promise<boolean>;
}`;

/** Drops the members that a consumer cannot use, and so their types: those of the whole implementation. */
function onlyPublicMembers(context) {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Static;
  const isHidden = (node) => ts.isClassElement(node) && ts.getCombinedModifierFlags(node) & hidden;
  const visit = (node) => (isHidden(node) ? undefined : ts.visitEachChild(node, visit, context));
  return visit;
}

function emitDeclarations() {
  rmSync(SCRATCH, { recursive: true, force: true });
  const { config } = ts.readConfigFile('tsconfig.types.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve('.'));
  const host = ts.createCompilerHost(options);
  host.fileExists = (path) => !NEVER_PUBLIC.test(path) && ts.sys.fileExists(path);
  ts.createProgram(fileNames, { ...options, outDir: SCRATCH }, host).emit(
    undefined,
    undefined,
    undefined,
    true,
    {
      afterDeclarations: [onlyPublicMembers],
    },
  );
  writeFileSync(`${SCRATCH}/lit.d.ts`, LIT);
}

const resolveDeclaration = {
  name: 'resolve-declaration',
  resolveId(source, importer) {
    if (!importer) return null;
    if (source === 'lit') return resolve(SCRATCH, 'lit.d.ts');
    return source.startsWith('.') ? resolve(importer, '..', source.replace(/\.js$/, '.d.ts')) : false;
  },
};

/** Writes one self-contained declaration file for each entry. */
export async function writeTypes(folder) {
  emitDeclarations();
  for (const [name, allowed] of Object.entries(ENTRIES)) {
    const bundle = await rollup({
      input: `${SCRATCH}/${name}.d.ts`,
      plugins: [resolveDeclaration, dts()],
      treeshake: { moduleSideEffects: 'no-external' },
      // Types may refer to each other in a circle, and what is dropped may name more of Lit.
      shimMissingExports: true,
      logLevel: 'silent',
    });
    const { output } = await bundle.write({ file: `${folder}/${name}.d.ts` });
    const foreign = output[0].imports.filter((imported) => !allowed.includes(imported));
    if (foreign.length > 0) throw new Error(`The public types of ${name} need ${foreign.join(', ')}.`);
  }
}
