import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import globals from 'globals';
import typescript from 'typescript-eslint';

const core = ['rig', 'formats', 'walkers', 'anatomy', 'ik', 'gait', 'stepping', 'analysis', 'options'];

/** Which folders of src/ each folder may import values from. Types may come from any of them. */
const layers = {
  rig: [],
  formats: ['rig'],
  walkers: ['rig', 'formats'],
  anatomy: ['rig'],
  ik: ['rig'],
  gait: ['rig', 'anatomy', 'ik'],
  stepping: ['rig', 'anatomy', 'ik', 'gait'],
  analysis: ['rig', 'anatomy', 'gait/table'],
  options: [],
  pipeline: [...core, 'stage/course/moment'],
  stage: ['rig', 'analysis/measurement'],
  workers: ['pipeline', 'stage', 'rig'],
  element: ['options', 'workers', 'rig/math', 'rig/errors', 'analysis/measurement'],
  cli: ['options', 'pipeline', 'rig/errors', 'formats/limits', 'gait/table'],
};

function layerRules(layer, allowed) {
  const isPortable = layer === 'pipeline' || core.includes(layer);
  const others = Object.keys(layers).filter((other) => other !== layer);
  const exceptions = allowed.map((path) => `(?!${path}[/.])`).join('');
  const packages = [
    layer !== 'stage' && '@babylonjs/*',
    layer !== 'element' && 'lit',
    layer !== 'cli' && 'node:*',
  ].filter(Boolean);
  const patterns = [
    {
      regex: `^(\\.\\./)+${exceptions}(${others.join('|')})/`,
      allowTypeImports: true,
      message: `${layer}/ may import only: ${allowed.join(', ') || 'nothing of ours'}.`,
    },
    { group: packages, message: `That package does not belong in ${layer}/.` },
  ];
  return {
    files: [`src/${layer}/**/*.ts`],
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': isPortable
        ? ['error', 'window', 'document', 'navigator', 'self', 'process', 'Buffer']
        : 'off',
    },
  };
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
  ...Object.entries(layers).map(([layer, allowed]) => layerRules(layer, allowed)),
);
