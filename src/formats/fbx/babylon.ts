// The lower layer of Babylon's FBX loader, which needs no engine. These paths are not in the package's index.
export {
  eulerToQuat,
  evaluateLayeredChannel,
  extractAnimations,
  type FBXAnimationStackData as Stack,
} from '@babylonjs/loaders/FBX/interpreter/animation.js';
export {
  getChildren,
  resolveConnections,
  type FBXObjectMap as ObjectMap,
} from '@babylonjs/loaders/FBX/interpreter/connections.js';
export {
  interpretFBX,
  type FBXModelData as Model,
  type FBXSceneData,
} from '@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js';
export type { FBXGeometryData as Geometry } from '@babylonjs/loaders/FBX/interpreter/geometry.js';
export type {
  FBXMaterialData as Material,
  FBXTextureRef as Texture,
} from '@babylonjs/loaders/FBX/interpreter/materials.js';
export { getPropertyEntries } from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
export type { FBXSkinData as Skin } from '@babylonjs/loaders/FBX/interpreter/skeleton.js';
export { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
export { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
export {
  cleanFBXName,
  findChildByName,
  findDocumentNode,
  getNodeArray,
  type FBXDocument as Tree,
  type FBXNode as TreeNode,
} from '@babylonjs/loaders/FBX/types/fbxTypes.js';
