// Decides how a bake is written, by the format that the model was read from.
import type { Axis } from '../../rig/conventions.js';
import type { Rig } from '../../rig/rig.js';
import { CONFIG_PATH } from '../rig-json/layout.js';
import type { ReadResult } from '../source.js';
import { noteEmbedded, type GlbOptions, type Take } from './take.js';

/** What a GLB that is built from a rig's parts needs beside them. */
export interface PartsOptions {
  forward: Axis;
  /** Gives a rig that has no meshes something to show. */
  standIn(): Promise<Rig>;
}

/** What a glTF reader passes over is still written, so its own warnings would mislead. */
export function warningsForBake({ rig, warnings, original }: ReadResult): string[] {
  return isGltf(rig) ? (original?.source.warnings?.() ?? []) : warnings;
}

/** A glTF file, or one read as glTF, is written again with the new animations; any other model is built from its parts. */
export async function writeGlb(
  model: ReadResult,
  { forward, standIn }: PartsOptions,
  takes: Take[],
  options: GlbOptions,
): Promise<Uint8Array> {
  const { rig, original, converted, metresPerUnit = 1, omissions = [] } = model;
  const { notes } = options;
  notes.push(...omissions);
  const metres = Number(metresPerUnit.toPrecision(6));
  if (options.scale === 1 && metres > 0 && metres !== 1)
    notes.push(`The GLB keeps the file's own unit. A scale of ${metres} gives the metres that glTF expects.`);
  if (original && (converted || isGltf(rig))) {
    const { glbFromGltf } = await import('./gltf/from-gltf.js');
    if (!converted) return glbFromGltf(original, rig, takes, options);
    noteEmbedded(notes, [...original.sidecars.keys()].sort());
    return glbFromGltf({ ...original, bytes: converted }, rig, takes, options);
  }
  const { glbFromParts } = await import('./glb/from-parts.js');
  noteEmbedded(notes, drawnFilesOf(model));
  const isBare = rig.meshes.length === 0;
  if (isBare) notes.push('No meshes were found, so the GLB shows a stand-in drawn from the pivots.');
  return glbFromParts(isBare ? await standIn() : rig, forward, takes, options);
}

function isGltf({ format }: Rig): boolean {
  return format === 'glb' || format === 'gltf';
}

/** The files beside the model that its meshes or their textures came from. */
function drawnFilesOf({ rig, original, unreadable = [] }: ReadResult): string[] {
  const images = new Set(rig.meshes.map(({ paint }) => paint?.texture?.image.bytes));
  return [...(original?.sidecars ?? [])]
    .filter(([path, bytes]) =>
      rig.format === 'rig-json' ? path !== CONFIG_PATH && !unreadable.includes(path) : images.has(bytes),
    )
    .map(([path]) => path)
    .sort();
}
