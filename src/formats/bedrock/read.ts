import { withAncestors } from '../../rig/rig.js';
import type { Fields } from '../bbmodel/fields.js';
import { readGeometry } from '../bbmodel/geometry.js';
import { CONVENTIONS, readOutline, type Group, type Outline } from '../bbmodel/outliner.js';
import { causeOf, invalid, quote, warnOf } from '../problems.js';
import type { FileSource, ReadResult } from '../source.js';
import { boneFinder, readAnimation, type GameAnimation } from './animations.js';
import { clipsOf } from './clips.js';
import { findAnimations, findDefinitions, isController, type Definitions } from './companions.js';
import { hiderOf, playedBy } from './controllers.js';
import { findEntity, type Entity } from './entity.js';
import { Game } from './game.js';
import { rankGeometries, readGeometries, withInherited } from './geometries.js';
import { Pack } from './pack.js';
import { playOn } from './play.js';
import { restPoseOf, type EntityPose } from './pose.js';
import { projectOf } from './project.js';
import { stage, type EntityScene, type Staging } from './staging.js';
import { findTexture } from './texture.js';

/** A bone that is posed smaller than this is one that the game hides. */
const LEAST_SCALE = 1e-3;

export interface BedrockResult extends ReadResult {
  /** How its animations go together, which a writer must allow for. */
  staged: Staging & { scene: EntityScene };
}

/** A Bedrock or GeckoLib geometry as a rig, with what its pack holds for it. */
export async function readBedrock(json: Fields, source: FileSource): Promise<BedrockResult> {
  const warnings: string[] = [];
  const pack = new Pack(source, await source.listPack?.());
  const listed = rankGeometries(readGeometries(json), pack.name);
  if (listed.length === 0) throw invalid('it holds no geometry');
  const entity = await findEntity(
    pack,
    listed.map(({ id }) => id),
  );
  const chosen = listed.find(({ id }) => id === entity?.geometry) ?? listed[0];
  const geometry = await withInherited(chosen, listed, pack, warnings);
  if (geometry.bones.length === 0) throw invalid(`${quote(geometry.id)} has no bones`);
  const others = listed
    .filter(({ id }) => id !== chosen.id && id !== chosen.parent)
    .map(({ id }) => quote(id));
  warnOf(warnings, `${quote(chosen.id)} is shown, and the file's other geometries are not`, others);

  const texture = await findTexture(pack, geometry, entity, warnings);
  const project = projectOf(geometry, texture?.uvSize ?? [1, 1], warnings);
  const outline = readOutline(project, warnings);
  const { groups } = outline;
  const definitions = await findAnimations(
    pack,
    entity,
    new Set(groups.map(({ name }) => name.toLowerCase())),
    warnings,
  );
  const scene = await sceneOf(pack, entity, definitions, groups, warnings);
  const staging = stage(readAnimations(definitions, groups, warnings), scene, warnings);
  const guessed = staging.pose
    .map(({ animation }) => animation.name)
    .filter((name) => !scene.plays?.walking.has(name.toLowerCase()));
  warnOf(warnings, 'Going by their names, these clips are taken as the rest pose', guessed.map(quote));
  const pose = restPoseOf(staging.pose, groups, scene.standing);
  const clips = clipsOf(staging.clips, pose, scene, warnings);
  const drawn = await drawnOf(outline, pose, pack, entity, scene.walking);
  // First, since the other notes may only follow from it.
  const unread: string[] = [];
  warnOf(unread, 'Files that cannot be read are left out', pack.faults);
  warnings.unshift(...unread);
  return {
    rig: {
      format: 'bedrock',
      conventions: CONVENTIONS,
      nodes: pose.nodes,
      order: [...groups.keys()],
      joints: [],
      ...readGeometry(project, drawn, () => texture, warnings, pose.nodes),
      clips,
    },
    warnings,
    // The game moves every entity this way, whatever it looks like.
    forward: CONVENTIONS.forward,
    staged: { ...staging, scene },
    unrelated: pack.unrelated,
    playAnimations: async (file) => playOn(groups, file, scene, pose),
  };
}

/** The animations are in other files than the model, so one that is broken leaves the rest to play. */
function readAnimations(
  definitions: Definitions,
  groups: readonly Group[],
  warnings: string[],
): GameAnimation[] {
  const nodeOf = boneFinder(groups);
  const faults: string[] = [];
  const animations = [...definitions.values()].flatMap(({ name, fields }) => {
    try {
      return [readAnimation(name, fields, nodeOf)];
    } catch (error) {
      faults.push(causeOf(error));
      return [];
    }
  });
  warnOf(warnings, 'Clips that cannot be read are left out', faults);
  return animations;
}

async function sceneOf(
  pack: Pack,
  entity: Entity | undefined,
  animations: Definitions,
  groups: readonly Group[],
  warnings: string[],
): Promise<EntityScene> {
  const [walking, standing] = [new Game(true, entity), new Game(false, entity)];
  if (!entity) return { groups, walking, standing };
  const ids = [...entity.animations.values()];
  const controllers = await findDefinitions(pack, 'animation_controllers', ids.filter(isController));
  const missing = ids.filter((id) => !animations.has(id) && !controllers.has(id));
  warnOf(
    warnings,
    "The entity names animations that were not found, and may be the game's own",
    missing.map(quote),
  );
  const plays = {
    walking: playedBy(entity, controllers, walking),
    standing: playedBy(entity, controllers, standing),
    isPartial: missing.some(isController),
  };
  return { groups, walking, standing, plays };
}

/** Without the cubes that a render controller hides, or that the pose scales away. */
async function drawnOf(
  outline: Outline,
  pose: EntityPose,
  pack: Pack,
  entity: Entity | undefined,
  game: Game,
): Promise<Outline> {
  const ids = entity?.renderControllers.map(([id]) => id) ?? [];
  const hides = entity && hiderOf(entity, await findDefinitions(pack, 'render_controllers', ids), game);
  const isHidden = outline.groups.map(
    ({ name }, node) =>
      hides?.(name) ||
      [...withAncestors(pose, [node])].some((above) =>
        pose.nodes[above].scale.every((scale) => Math.abs(scale) < LEAST_SCALE),
      ),
  );
  const placed = outline.placed.filter(({ group }) => !isHidden[group]);
  return placed.length > 0 ? { ...outline, placed } : outline;
}
