// Refuses what would make the interpreter loop for ever, or allocate without end.
import { highest, sum } from '../../math/series.js';
import { checkLimit } from '../limits.js';
import { invalid, quote } from '../problems.js';
import { cleanFBXName, findChildByName, getNodeArray, type ObjectMap, type TreeNode } from './babylon.js';
import { checkFbxLimit } from './limits.js';

export function nameOf({ properties }: TreeNode): string {
  // Version 7 puts an id before the name.
  return cleanFBXName(String(properties.find(({ type }) => type === 'string')?.value ?? ''));
}

const arrayIn = (node: TreeNode, name: string): ArrayLike<number> & Iterable<number> =>
  getNodeArray(findChildByName(node, name)) ?? [];

export function checkObjects(map: ObjectMap): void {
  const all = [...map.objects.values()];
  const named = (name: string): TreeNode[] => all.filter((node) => node.name === name);
  checkHierarchy(map);
  // Takes may share a curve, and each gets keys of its own.
  const curves = map.connections.flatMap(({ childId }) => map.objects.get(childId) ?? []);
  checkFbxLimit(
    'keys',
    sum(curves, (node) => (node.name === 'AnimationCurve' ? arrayIn(node, 'KeyTime').length : 0)),
  );

  let [corners, mostPoints] = [0, 0];
  for (const geometry of named('Geometry')) {
    const points = arrayIn(geometry, 'Vertices').length / 3;
    const indices = arrayIn(geometry, 'PolygonVertexIndex');
    checkFbxLimit('polygon corners', (corners += Math.max(points, indices.length)));
    mostPoints = Math.max(mostPoints, points);
    let inPolygon = 0;
    for (const index of indices) {
      // A polygon's last corner is stored as its complement.
      if (!((index < 0 ? -index - 1 : index) < points))
        throw invalid(`a polygon of the mesh ${quote(nameOf(geometry))} uses a vertex that does not exist`);
      checkFbxLimit('corners in a polygon', (inPolygon = index < 0 ? 0 : inPolygon + 1));
    }
  }
  for (const cluster of named('Deformer')) {
    if (highest(arrayIn(cluster, 'Indexes'), (index) => (index < 0 ? Infinity : index)) >= mostPoints)
      throw invalid(`the skin cluster ${quote(nameOf(cluster))} weights a vertex that does not exist`);
  }
}

/** A node with several parents is built once under each, so it is the placings that count. */
function checkHierarchy({ objects, connections }: ObjectMap): void {
  const parents = new Map<number, number[]>();
  for (const [id, { name }] of objects) if (name === 'Model') parents.set(id, []);
  for (const { type, childId, parentId } of connections)
    if (type === 'OO' && parents.has(parentId)) parents.get(childId)?.push(parentId);

  const known = new Map<number, { placings: number; depth: number } | undefined>();
  function survey(id: number, below: number): { placings: number; depth: number } {
    if (!known.has(id)) {
      checkFbxLimit('levels of nodes', below);
      known.set(id, undefined);
      const above = parents.get(id)!.map((parent) => survey(parent, below + 1));
      const depth =
        1 +
        Math.max(
          0,
          highest(above, (each) => each.depth),
        );
      checkFbxLimit('levels of nodes', depth);
      known.set(id, { placings: sum(above, (each) => each.placings) || 1, depth });
    }
    const found = known.get(id);
    if (!found) throw invalid(`the node ${quote(nameOf(objects.get(id)!))} is its own ancestor`);
    return found;
  }
  checkLimit(
    'nodes',
    sum([...parents.keys()], (id) => survey(id, 0).placings),
  );
}
