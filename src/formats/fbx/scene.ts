// Interprets the tree as nodes, meshes, skins, materials and takes.
import { quote, warnOf } from '../problems.js';
import {
  extractAnimations,
  findChildByName,
  findDocumentNode,
  getChildren,
  interpretFBX,
  resolveConnections,
  type FBXSceneData,
  type ObjectMap,
  type Stack,
  type Tree,
  type TreeNode,
} from './babylon.js';
import { checkObjects, nameOf } from './check-objects.js';
import { textIn } from './tree.js';

export interface Scene extends FBXSceneData {
  /** The records, by id, for what the interpreter passes over. */
  objects: ObjectMap['objects'];
  /** The program that wrote the file. */
  creator: string;
}

const AS_KEYED = { rebaseKeyframes: false };
const CURVED = /^(Trim)?Nurbs?(Surface|Curve)?$|^Line$/;

export function interpretScene(tree: Tree, warnings: string[]): Scene {
  const objects = findDocumentNode(tree, 'Objects')!;
  // Version 6 keeps its axes among the objects, and its frame rate apart.
  const settings = findChildByName(objects, 'GlobalSettings');
  if (settings) tree.nodes.push(settings);
  const oldSettings = findDocumentNode(tree, 'Version5');
  const oldRate = Number(textIn(oldSettings && findChildByName(oldSettings, 'Settings'), 'FrameRate'));

  // Curves are a rig's controls, and a surface would be cut as finely as the file asks.
  const kindOf = ({ properties }: TreeNode): string => String(properties.at(-1)?.value);
  const curved = new Set(objects.children.filter((node) => CURVED.test(kindOf(node))));
  const surfaces = [...curved].filter((node) => node.name === 'Model' && !/Curve|Line/.test(kindOf(node)));
  warnOf(warnings, 'NURBS surfaces are not drawn', surfaces.map(nameOf).map(quote));
  for (const { properties } of curved) properties.at(-1)!.value = 'Null';

  const map = resolveConnections(tree);
  checkObjects(map);
  const stacks = takeStacks(map);
  const scene = interpretFBX(tree, AS_KEYED);
  return {
    ...scene,
    animations: [...stacks, ...scene.animations],
    frameRate: oldRate > 0 ? oldRate : scene.frameRate,
    objects: map.objects,
    creator: textIn(findDocumentNode(tree, 'FBXHeaderExtension'), 'Creator'),
  };
}

/**
 * Reads the takes of version 7, and hides them from the interpreter. That searches every connection for
 * every channel, which takes many seconds in a file of many takes, so here it is shown one take at a time.
 */
function takeStacks(map: ObjectMap): Stack[] {
  const records = [...map.objects].filter(([, { name }]) => name === 'AnimationStack');
  for (const [, record] of records) record.name = '';
  return records.flatMap(([id, record]) => {
    const channels = new Set(
      getChildren(map, id, 'AnimationLayer')
        .flatMap((layer) => getChildren(map, layer.id, 'AnimationCurveNode'))
        .map((channel) => channel.id),
    );
    const connections = map.connections.filter(
      ({ childId, parentId }) => channels.has(childId) || channels.has(parentId),
    );
    const objects = new Map([[id, { ...withLocalRange(record), name: 'AnimationStack' }]]);
    for (const other of connections.flatMap(({ childId, parentId }) => [childId, parentId]))
      if (other !== id && map.objects.has(other)) objects.set(other, map.objects.get(other)!);
    return extractAnimations({ ...map, objects, connections }, undefined, AS_KEYED);
  });
}

/** The local range is the one that plays, but the interpreter lets the reference range overrule it. */
function withLocalRange(stack: TreeNode): TreeNode {
  const list = findChildByName(stack, 'Properties70');
  const local = list?.children.filter(({ properties }) => /^Local/.test(String(properties[0]?.value)));
  return local?.length ? { ...stack, children: [{ ...list!, children: local }] } : stack;
}
