import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { OPTION_BY_ATTRIBUTE } from '../../src/options/table.js';
import { Consumer, snippet } from './consumer.js';

const consumer = await Consumer.withPackage();
const installWarnings = consumer.stderr;
const packed = (path) => consumer.path(join('node_modules/walker-preview', path));
consumer.borrow('react', 'react-dom', '@types/react');
consumer.write({ 'walk.tsx': snippet('React', 'tsx') });

const STRICT = ['--strict', '--skipLibCheck', 'false', '--target', 'es2022', '--jsx', 'react-jsx'];

test('the tarball installs with no warning, and has no script that npm would ask about', () => {
  assert.doesNotMatch(installWarnings, /script|walker-preview/);
  const { scripts } = JSON.parse(readFileSync(packed('package.json'), 'utf8'));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^((pre|post)?install|prepare)$/.test(name)),
    [],
  );
});

test('dist/ holds the licence of every package that is bundled in it', () => {
  const notices = readFileSync(packed('dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const sections = notices.split(/^={80}$/m).map((section) => section.trim());
  const expected = {
    '@babylonjs/core': /The Babylon\.js team[^]*Apache License/,
    '@babylonjs/lite-gl': /Apache License/,
    '@babylonjs/loaders': /Apache License/,
    draco3dgltf: /Google[^]*Apache License/,
    'fast-png': /Permission is hereby granted/,
    fflate: /Permission is hereby granted/,
    gifenc: /Permission is hereby granted/,
    'gl-matrix': /Permission is hereby granted/,
    'jsonc-parser': /Microsoft/,
    'lit-html': /Google LLC[^]*Redistributions in binary form/,
    meshoptimizer: /Arseny Kapoulkine/,
    molangjs: /Permission is hereby granted/,
  };
  for (const [name, text] of Object.entries(expected)) {
    assert.match(sections.find((section) => section.startsWith(`${name} `)) ?? '', text, name);
  }
  assert.doesNotMatch(notices, /^(rollup|typescript|chai) \d/m);
});

test('each script has a source map, which leads to the line of TypeScript that it came from', () => {
  const chunks = readdirSync(packed('dist/chunks')).filter((name) => name.endsWith('.js'));
  const scripts = ['walker-preview.js', ...chunks.map((name) => `chunks/${name}`)];
  const read = (name) => readFileSync(packed(`dist/${name}`), 'utf8');
  for (const name of scripts)
    assert.ok(read(name).endsWith(`=${basename(name)}.map\n`) && read(`${name}.map`), name);
  for (const text of [
    'The walker was closed.',
    'This browser gave no WebGL 2',
    'Could not load the script of',
  ]) {
    const name = scripts.find((each) => read(each).includes(text));
    const lines = read(name).split(text)[0].split('\n');
    const map = JSON.parse(read(`${name}.map`));
    const { originalSource, originalLine } = new SourceMap(map).findEntry(
      lines.length - 1,
      lines.at(-1).length,
    );
    const source = map.sourcesContent[map.sources.indexOf(originalSource)];
    assert.ok(originalSource.endsWith('.ts') && source.split('\n')[originalLine].includes(text), text);
  }
});

test('the manual is packed, and its links lead to packed files', () => {
  const pages = readdirSync(packed('docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  assert.ok(pages.includes('docs/guide/embedding.md'));
  for (const page of ['README.md', 'CHANGELOG.md', ...pages]) {
    for (const [, target] of readFileSync(packed(page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(packed(join(dirname(page), target))), `${page} links to ${target}`);
    }
  }
});

test('publint has nothing to say', async () => {
  assert.match(await consumer.tool('publint', 'run', consumer.tarball, '--strict'), /All good/);
});

test('arethetypeswrong finds no problem for an ES module', async () => {
  await assert.doesNotReject(
    consumer.tool('attw', consumer.tarball, '--profile', 'esm-only', '--no-definitely-typed'),
  );
});

test('every entry imports in Node, and adds no globals of the DOM', async () => {
  const found = await consumer.evaluate(`
    import 'walker-preview/react';
    import 'walker-preview/vue';
    import './node_modules/walker-preview/dist/walker-preview.js';
    import { WalkerPreview } from 'walker-preview';
    import { check } from 'walker-preview/core';
    const { rig } = await check('builtin:hound');
    console.log(JSON.stringify([typeof WalkerPreview, rig.legs.length, typeof customElements, typeof HTMLElement]));`);
  assert.deepEqual(found, ['function', 4, 'undefined', 'undefined']);
});

test('the command runs', async () => {
  assert.match(await consumer.run('npm', 'exec', '--offline', '--', 'walker-preview', 'gaits'), /tripod/);
});

test('the React snippet renders on a server', async () => {
  await consumer.tool('esbuild', 'walk.tsx', '--jsx=automatic', '--outfile=walk.js');
  const html = await consumer.evaluate(`
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    import { Walk } from './walk.js';
    console.log(JSON.stringify(renderToString(createElement(Walk))));`);
  assert.match(html, /<walker-preview src="builtin:strider" playback-rate="2"><\/walker-preview>/);
});

for (const module of ['nodenext', 'preserve']) {
  test(`the types stand alone and catch mistakes, with module ${module}`, async () => {
    consumer.write({
      'types.tsx': `import { useRef } from 'react';
        import 'walker-preview/react';
        import type { ClipReport, FileReport, Finding, Report, WalkerPreview } from 'walker-preview';
        import { check } from 'walker-preview/core';

        const element = document.createElement('walker-preview');
        element.addEventListener('step', (event) => event.detail.leg.toUpperCase());
        element.speed = (await check('builtin:hound', { gait: 'trot' })).clips?.[0].speed ?? undefined;
        const files: Report['files'] = [element.report satisfies FileReport | undefined ?? (await check('builtin:hound'))];
        const findings: Finding[] | undefined = files[0].clips?.flatMap((clip: ClipReport) => clip.findings);
        (await element.export({ format: 'glb' })).clip.concat(findings?.[0].code ?? '');
        // @ts-expect-error
        element.view = 'sideways';
        // @ts-expect-error
        await check('builtin:hound', { speed: true });

        const ref = useRef<WalkerPreview>(null);
        <walker-preview ref={ref} className="wide" paused speed="2" overlays="paths support" clipSrc="a.glb" />;
        <walker-preview labels={{ play: 'Lecture' }} resolve={(url) => fetch(url)} />;
        <walker-preview once frame={3} markers={[{ phase: 0, text: '' }]} controls="timeline play" onended={() => {}} />;
        // @ts-expect-error
        <walker-preview onPlay={() => {}} />;
        <walker-preview onerror={(event) => event.detail.code + event.currentTarget.phase} />;
        // @ts-expect-error
        <walker-preview playback-rate="fast" />;
        // @ts-expect-error
        <walker-preview onstep={(event) => event.detail.foot} />;`,
    });
    assert.equal(
      await consumer.tool('tsc', ...STRICT, '--noEmit', '--module', module, 'types.tsx', 'walk.tsx'),
      '',
    );
  });
}

test('the manifest describes the attributes, members and events', () => {
  const read = (path) => JSON.parse(readFileSync(packed(path), 'utf8'));
  const [element] = read(read('package.json').customElements).modules[0].declarations;
  const named = (list, name) => element[list].find((entry) => entry.name === name);
  assert.equal(element.tagName, 'walker-preview');
  assert.deepEqual(
    element.attributes.map(({ name }) => name),
    [...OPTION_BY_ATTRIBUTE.keys()],
  );
  const { fieldName, type, default: fallback } = named('attributes', 'playback-rate');
  assert.deepEqual([fieldName, type.text, fallback], ['playbackRate', 'number', '1']);
  assert.deepEqual([named('members', 'play').kind, named('members', 'report').readonly], ['method', true]);
  assert.equal(named('members', 'render'), undefined);
  assert.match(named('events', 'step').type.text, /leg: string/);
  assert.ok(named('cssParts', 'timeline') && named('cssProperties', '--walker-accent'));
});
