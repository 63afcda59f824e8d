// Checks and repairs the node hierarchy and the scene of a glTF file.
import type { GLTF } from '@gltf-transform/core';
import { checkLimit } from '../limits.js';
import { checkFinite, invalid, itemAt, quote } from '../problems.js';

const TRANSFORM_LENGTHS = [
  ['translation', 3],
  ['rotation', 4],
  ['scale', 3],
  ['matrix', 16],
] as const;

/** Checks what posing depends on, so that a fault is named by its place in the file. */
export function checkReferences(json: GLTF.IGLTF): void {
  checkLimit('nodes', json.nodes?.length ?? 0);
  json.nodes?.forEach((node, index) => {
    const place = `nodes[${index}]`;
    if (node.mesh !== undefined) itemAt(json.meshes, node.mesh, `${place}.mesh`);
    if (node.skin !== undefined) itemAt(json.skins, node.skin, `${place}.skin`);
    for (const [key, length] of TRANSFORM_LENGTHS) {
      const values = node[key];
      if (values === undefined) continue;
      if (values?.length !== length) throw invalid(`${place}.${key} must be a list of ${length} numbers`);
      checkFinite(values, `${place}.${key}`);
    }
  });
  json.skins?.forEach(({ joints }, index) => {
    joints?.forEach((node, joint) => itemAt(json.nodes, node, `skins[${index}].joints[${joint}]`));
  });
}

/** Per node, its parent or -1. */
export function parentsOf({ nodes = [] }: GLTF.IGLTF): number[] {
  const parents = nodes.map(() => -1);
  nodes.forEach(({ children }, parent) => {
    for (const child of children ?? []) {
      itemAt(nodes, child, `nodes[${parent}].children`);
      if (parents[child] >= 0 && parents[child] !== parent) {
        throw invalid(
          `nodes[${child}] has two parents (nodes ${parents[child]} and ${parent}), or lies on a parent cycle`,
        );
      }
      parents[child] = parent;
    }
  });
  return parents;
}

/** Per node, the root above it. */
function rootsOf(json: GLTF.IGLTF): number[] {
  const parents = parentsOf(json);
  const roots = parents.map((parent, node) => (parent < 0 ? node : -1));
  for (let start = 0; start < parents.length; start++) {
    const path = new Set<number>();
    let node = start;
    for (; roots[node] < 0; node = parents[node]) {
      if (path.has(node)) {
        throw invalid(
          `nodes[${node}] (${quote(json.nodes![node].name ?? 'unnamed')}) is its own ancestor: parents form a cycle`,
        );
      }
      path.add(node);
    }
    for (const below of path) roots[below] = roots[node];
  }
  return roots;
}

/** Chooses the scene to show, and completes it: real files omit it, list children, or leave out bones. */
export function settleScene(json: GLTF.IGLTF, warnings: string[]): void {
  const roots = rootsOf(json);
  const scenes = (json.scenes = json.scenes?.length ? json.scenes : [{ nodes: [] }]);
  scenes.forEach((scene, index) => {
    scene.nodes = [...new Set(scene.nodes?.map((node) => itemAt(roots, node, `scenes[${index}].nodes`)))];
  });
  json.scene ??= Math.max(
    0,
    scenes.findIndex((scene) => scene.nodes.length > 0),
  );
  const scene = itemAt(scenes, json.scene, 'scene');
  const shown = new Set(scene.nodes.length > 0 ? scene.nodes : roots);
  const skins = new Set(json.nodes?.map((node, index) => (shown.has(roots[index]) ? node.skin : undefined)));
  json.skins?.forEach(({ joints }, skin) => {
    if (skins.has(skin)) joints?.forEach((joint) => shown.add(roots[joint]));
  });
  scene.nodes = [...shown];
  if (scenes.some((other) => other.nodes.some((root) => !shown.has(root)))) {
    warnings.push(`The file has ${scenes.length} scenes, and only the default one is shown.`);
  }
}
