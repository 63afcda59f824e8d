// A contender is one viewer showing one model.
import type { Paint } from './judge.js';

export interface Model {
  /** The URL path of a GLB, which every viewer can open. */
  glb: string;
  /** What ours is given instead, if it has a format of its own for this. */
  native?: string;
  /** The walk among the GLB's animations. */
  clip: { name: string; index: number };
}

export interface Contender {
  /** The URL path of the one script that a page includes. */
  script: string;
  /** One tile. `{tile}` stands for a folder of its own. */
  tag: string;
  /** What the browser needs beyond the usual. */
  flags?: string[];
  /** For a walker that is not magenta. */
  paint?: Paint;
}

interface Viewer extends Pick<Contender, 'script' | 'flags'> {
  title: string;
  /** The npm package, for a peer. */
  peer?: string;
  /** Default settings, and what it takes to play the walk. */
  tagOf(model: Model): string;
}

/** WebGPU in software. Only a viewer that needs it gets it, since the flags could change how the others draw. */
const WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

export function ours(attributes: string): Contender {
  return { script: '/dist/walker-preview.js', tag: `<walker-preview ${attributes}></walker-preview>` };
}

const ourViewer = (title: string, more = ''): Viewer => ({
  title,
  script: ours('').script,
  tagOf: ({ glb, native = glb, clip }) => ours(`src="{tile}${native}" clip="${clip.name}" ${more}`).tag,
});

const babylon = (title: string, file: string, flags?: string[]): Viewer => ({
  title,
  flags,
  peer: '@babylonjs/viewer',
  script: `/peers/@babylonjs/viewer/dist/${file}.esm.min.js`,
  tagOf: ({ glb, clip }) =>
    `<babylon-viewer source="{tile}${glb}" selected-animation="${clip.index}" animation-auto-play></babylon-viewer>`,
});

export const VIEWERS: Record<string, Viewer> = {
  'model-viewer': {
    title: 'model-viewer',
    peer: '@google/model-viewer',
    script: '/peers/@google/model-viewer/dist/model-viewer.min.js',
    tagOf: ({ glb, clip }) =>
      `<model-viewer src="{tile}${glb}" animation-name="${clip.name}" autoplay></model-viewer>`,
  },
  'babylon-viewer': babylon('babylon-viewer (WebGL)', 'babylon-viewer'),
  lite: babylon('Viewer Lite', 'babylon-viewer-lite', WEBGPU),
  ours: ourViewer('Ours'),
  /** Its own choice where there is WebGPU, which has no limit of 16 contexts. Above, it falls back to WebGL. */
  'babylon-webgpu': babylon('babylon-viewer (WebGPU)', 'babylon-viewer', WEBGPU),
  /** Our controls take part of the tile. Without them, the picture is as large as a peer's. */
  bare: ourViewer('Ours, no controls', 'controls="none"'),
};

/** The peers without which a comparison has no verdict. Any other counts too, if it was measured. */
export const PEERS = ['model-viewer', 'babylon-viewer', 'lite'];

export function contenderOf(viewer: string, model: Model): Contender {
  const { script, flags, tagOf } = VIEWERS[viewer];
  return { script, flags, tag: tagOf(model) };
}
