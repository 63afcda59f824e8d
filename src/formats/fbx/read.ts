// Turns FBX into a GLB as it is read, so that all that follows treats it as glTF.
import { sum } from '../../math/series.js';
import { WalkerError } from '../../rig/errors.js';
import { fileNameOf } from '../bundle/paths.js';
import { splitGlb } from '../glb/container.js';
import { checkLimit } from '../limits.js';
import { invalid, quote, warnOf } from '../problems.js';
import type { FileSource, ReadResult } from '../source.js';
import { GENERATOR, GlbWriter } from '../write/glb/writer.js';
import { loadImages } from './images.js';
import { materialWriter, texturesOf } from './materials.js';
import { writeMesh } from './meshes.js';
import { writeNodes } from './nodes.js';
import { partsOf } from './parts.js';
import { interpretScene, type Scene } from './scene.js';
import { writeSkin } from './skins.js';
import { sampleTakes } from './takes.js';
import { parseTree } from './tree.js';

const CENTIMETRES_PER_METRE = 100;

export async function readFbx(bytes: Uint8Array, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const omissions: string[] = [];
  const [{ readGltf }, { converted, metresPerUnit }] = await Promise.all([
    import('../gltf/read.js'),
    convert(bytes, source, warnings, omissions).catch((error: unknown) => {
      // The interpreter checks few fields, so the rarest faults surface as exceptions.
      throw error instanceof WalkerError
        ? error
        : invalid('one of its objects is malformed; export it again');
    }),
  ]);
  const read = await readGltf({ format: 'glb', ...splitGlb(converted) }, source);
  return {
    ...read,
    // The header says which way is up, so there is nothing to guess.
    rig: { ...read.rig, format: 'fbx', conventions: { ...read.rig.conventions, mayBeZUp: false } },
    converted,
    metresPerUnit,
    omissions,
    warnings: [...warnings, ...read.warnings],
  };
}

async function convert(
  bytes: Uint8Array,
  source: FileSource,
  warnings: string[],
  omissions: string[],
): Promise<{ converted: Uint8Array; metresPerUnit: number }> {
  const fileName = fileNameOf(source.path ?? source.name).replace(/\.fbx(\.gz)?$/i, '');
  const scene = interpretScene(parseTree(bytes), warnings);
  const parts = partsOf(scene, omissions);
  if (parts.length === 0) throw invalid('it holds no meshes or bones');
  const drawn = parts.filter(({ isDrawn }) => isDrawn).map(({ model }) => model);
  checkLimit(
    'vertices',
    sum(drawn, ({ geometry }) => geometry!.indices.length),
  );

  const writer = new GlbWriter({ asset: { version: '2.0', generator: GENERATOR } });
  const indices = writeNodes(writer, scene, parts, sampleTakes(scene, parts, fileName));
  const nodes = new Map(parts.map(({ model }, part) => [model.id, indices[part]]));
  const materials = [...new Set(drawn.flatMap((model) => model.materials))];
  const textures = materials.flatMap((material) =>
    Object.values(texturesOf(material)).flatMap((each) => each ?? []),
  );
  const images = await loadImages(textures, scene, source, fileName, warnings);
  const surfaceOf = materialWriter(writer, images, scene.creator);
  for (const model of drawn) {
    const skin = scene.skins.find(({ geometryId }) => geometryId === model.geometry!.id);
    const influences = skin && writeSkin(writer, skin, model, nodes);
    const surfaces = model.materials.length > 0 ? model.materials.map(surfaceOf) : [surfaceOf()];
    writer.json.nodes![nodes.get(model.id)!].mesh = writeMesh(writer, model, surfaces, influences);
  }
  noteOmissions(scene, omissions);
  return { converted: writer.finish(), metresPerUnit: scene.unitScaleFactor / CENTIMETRES_PER_METRE };
}

function noteOmissions({ blendShapes, materials }: Scene, omissions: string[]): void {
  const shapes = blendShapes.flatMap(({ channels }) => channels.map(({ name }) => quote(name)));
  warnOf(omissions, 'Blend shapes are left out', shapes);
  const richer = materials.filter((material) => {
    const kept = Object.values(texturesOf(material)).map((texture) => texture?.fileName);
    return material.textures.some(({ fileName }) => !kept.includes(fileName));
  });
  warnOf(
    omissions,
    'Textures other than colour and normal maps are left out, in',
    richer.map(({ name }) => quote(name)),
  );
}
