// The models that the viewers are given, and the files to serve for them.
import { jsonOf } from '../../test/support/baked-glb.js';
import type { Model } from './contenders.js';
import { bakeFortress } from './fortress.js';

export const MODEL_TITLES = { voxel: 'voxel walker', skinned: 'textured skinned model' };

export interface Served extends Model {
  /** By URL path. */
  files: [string, Uint8Array][];
  triangles: number;
}

/** Serves a GLB from a folder called `name`. */
export function glbModel(name: string, bytes: Uint8Array): Served {
  const { animations, meshes, accessors } = jsonOf(bytes);
  const index = animations.findIndex(({ name }) => /^walk$/i.test(name));
  const corners = meshes
    .flatMap(({ primitives }) => primitives)
    .reduce((sum, { indices, attributes }) => sum + accessors[indices ?? attributes.POSITION].count, 0);
  const glb = `/${name}/model.glb`;
  return {
    glb,
    clip: { name: animations[index].name, index },
    files: [[glb, bytes]],
    triangles: corners / 3,
  };
}

/** A GLB for the peers, and the same walker as a `rig.json` for ours. */
export async function voxelModel(dist: string): Promise<Served> {
  const [whole] = await bakeFortress(dist, 'glb');
  const parts = await bakeFortress(dist, 'rig-json');
  const model = glbModel('voxel', whole.bytes);
  const triangles = parts.reduce((sum, part) => sum + (part.triangles ?? 0), 0);
  if (triangles !== model.triangles) {
    throw new Error(`The GLB has ${model.triangles} triangles, and the voxel rig ${triangles}.`);
  }
  for (const { path, bytes } of parts) model.files.push([`/voxel/${path}`, bytes]);
  return { ...model, native: '/voxel/rig.json' };
}
