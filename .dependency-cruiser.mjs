/** What each folder of src/ may import, beside math/ and rig/. Imports of types count too. */
const layers = {
  clip: [],
  autorig: [],
  terrain: [],
  formats: ['clip', 'autorig'],
  anatomy: ['clip'],
  character: ['clip', 'anatomy'],
  ik: ['clip', 'anatomy'],
  options: ['anatomy'],
  gait: ['clip', 'anatomy', 'character', 'ik'],
  reactive: ['clip', 'character', 'ik', 'gait', 'terrain'],
  analysis: ['clip', 'anatomy', 'character', 'gait/(table|settings)'],
  repair: ['clip', 'anatomy', 'character', 'ik', 'analysis'],
  retarget: [
    'clip',
    'anatomy',
    'character',
    'ik',
    'analysis/(report|choose-clip)',
    'formats/(problems|write/extras)',
  ],
  walkers: ['formats', 'gait/settings'],
  scene: ['terrain', 'options', 'analysis/measurement', 'anatomy/anatomy'],
  transition: ['scene', 'ik', 'anatomy/anatomy', 'analysis/measurement'],
  stage: ['scene', 'clip/contacts', 'analysis/measurement'],
};
const core = Object.keys(layers).filter((layer) => !['scene', 'transition', 'stage'].includes(layer));
Object.assign(layers, {
  pipeline: core,
  session: [...core, 'pipeline', 'scene'],
  workers: ['formats', 'options', 'pipeline', 'scene', 'session', 'stage'],
  element: ['analysis', 'clip/contacts', 'options', 'pipeline', 'scene', 'session', 'transition', 'workers'],
  view: ['options', 'walker-preview'],
  render: ['options', 'walker-preview'],
  review: [
    'analysis',
    'formats',
    'options',
    'pipeline',
    'walker-preview',
    'element/(dropped|ui/save-file)',
    'workers/(local-file|remote|rpc)',
  ],
  cli: [...core, 'pipeline', 'render', 'review/(judge|listing)', 'element/export/types'],
});

const only = (layer, allowed) => ({
  name: `layer-${layer}`,
  severity: 'error',
  from: { path: `^src/${layer}/` },
  to: { pathNot: `^src/(${[layer, ...allowed].join('|')})[/.]` },
});

export default {
  forbidden: [
    { name: 'no-circle', severity: 'error', from: {}, to: { circular: true } },
    only('math', []),
    ...Object.entries({ rig: [], ...layers }).map(([layer, allowed]) =>
      only(layer, ['math', 'rig', ...allowed]),
    ),
    {
      name: 'folder-without-layer',
      severity: 'error',
      from: { path: '^src/[^/]+/', pathNot: `^src/(math|rig|${Object.keys(layers).join('|')})/` },
      to: {},
    },
    {
      // The page's own script stays small, and never solves.
      name: 'element-takes-types-only',
      severity: 'error',
      from: { path: '^src/element/' },
      to: { path: '^src/(pipeline|session|analysis)/', pathNot: '/measurement', preCompilationOnly: false },
    },
    {
      name: 'transition-is-fetched-on-demand',
      severity: 'error',
      from: { path: '^src/element/' },
      to: { path: '^src/transition/', dynamic: false, preCompilationOnly: false },
    },
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: 'specify', tsConfig: { fileName: 'tsconfig.json' } },
};
