import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src/ to which each package belongs. The layers of our own folders are in .dependency-cruiser.mjs. */
const owners = { '@babylonjs/*': ['stage'], lit: ['element', 'review'], 'node:*': ['cli'] };
/** These run in one place only. All other folders run in a page, a worker and Node alike. */
const hosted = ['stage', 'workers', 'element', 'view', 'render', 'review', 'cli'];

function onlyPackagesOf(folder) {
  const patterns = Object.entries(owners)
    .filter(([, folders]) => !folders.includes(folder))
    .map(([name, folders]) => ({
      group: [name],
      message: `That package belongs in ${folders.join('/ or ')}/.`,
    }));
  return { 'no-restricted-imports': ['error', { patterns }] };
}

export default typescript.config(
  { ignores: ['dist', 'storybook-static', '.cache'] },
  js.configs.recommended,
  typescript.configs.recommended,
  lit.configs['flat/recommended'],
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['test/browser/**'],
    languageOptions: { globals: globals.mocha },
    // Some of chai's assertions are getters.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
  {
    files: ['src/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      eqeqeq: 'error',
    },
  },
  { files: ['src/*/**/*.ts'], rules: onlyPackagesOf() },
  ...Object.values(owners)
    .flat()
    .map((folder) => ({
      files: [`src/${folder}/**/*.ts`],
      rules: onlyPackagesOf(folder),
    })),
  {
    // Only the layer of the FBX loader that needs no engine.
    files: ['src/formats/fbx/babylon.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [{ regex: '^(?!@babylonjs/loaders/FBX/(parsers|interpreter|types)/)|/transform\\.js$' }],
        },
      ],
    },
  },
  {
    files: ['src/*/**/*.ts'],
    ignores: hosted.map((folder) => `src/${folder}/**`),
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'self', 'process', 'Buffer'],
    },
  },
);
