import type { Paint } from './judge.js';

export interface Contender {
  title: string;
  /** The URL path of the one script that a page includes. */
  script: string;
  /** One tile: default settings, and what it takes to play the clip. `{tile}` stands for its number. */
  tag: string;
  /** The npm package, for a peer. */
  peer?: string;
  /** For a walker other than the benchmark's. */
  paint?: Paint;
}

export function ours(title: string, attributes: string): Contender {
  return { title, script: '/dist/walker-preview.js', tag: `<walker-preview ${attributes}></walker-preview>` };
}

export const CONTENDERS: Record<string, Contender> = {
  'model-viewer': {
    title: 'model-viewer',
    peer: '@google/model-viewer',
    script: '/peers/@google/model-viewer/dist/model-viewer.min.js',
    tag: '<model-viewer src="/walker/model.glb" autoplay></model-viewer>',
  },
  'babylon-viewer': {
    title: 'babylon-viewer',
    peer: '@babylonjs/viewer',
    script: '/peers/@babylonjs/viewer/dist/babylon-viewer.esm.min.js',
    tag: '<babylon-viewer source="/walker/model.glb" animation-auto-play></babylon-viewer>',
  },
  voxel: ours('Ours, voxel rig', 'src="/walker/rig.json"'),
  gltf: ours('Ours, glTF', 'src="/walker/model.glb"'),
  /** Our controls take part of the tile. Without them, the picture is as large as a peer's. */
  bare: ours('Ours, voxel rig, no controls', 'src="/walker/rig.json" controls="none"'),
  /** Tiles with one URL share a rig and its kept pictures. These share nothing. */
  apart: ours('Ours, voxel rig, a URL each', 'src="/walker/rig.json?{tile}"'),
};
