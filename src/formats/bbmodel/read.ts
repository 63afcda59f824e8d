import type { Clip } from '../../rig/clip.js';
import { fromExtras } from '../bake-record.js';
import { isRecord } from '../json.js';
import { invalid, quote, warnOf } from '../problems.js';
import type { FileSource, ReadResult } from '../source.js';
import { readClips } from './clips.js';
import { isHytale, recordsAt, textOr } from './fields.js';
import { readGeometry } from './geometry.js';
import { withShapeGroups } from './hytale.js';
import { CONVENTIONS, nodesOf, readOutline, type Outline } from './outliner.js';
import { readTextures } from './textures.js';

/** A Blockbench project as a rig with a node for each group. */
export async function readBbmodel(json: Record<string, unknown>, source: FileSource): Promise<ReadResult> {
  const warnings: string[] = [];
  const listed = readOutline(json, warnings);
  const outline = isHytale(json) ? withShapeGroups(json, listed) : listed;
  const { groups } = outline;
  if (groups.length === 0) throw invalid('it has no groups and no visible elements');
  const nodes = nodesOf(groups);
  const animations = recordsAt(json.animations, 'animations');
  const clips = (await readClips(json, outline, nodes, warnings)).map((clip, index) =>
    withExtras(clip, animations[index].extras),
  );
  const geometry = readGeometry(json, outline, await readTextures(json, source, warnings), warnings, nodes);
  return {
    rig: {
      format: 'bbmodel',
      conventions: CONVENTIONS,
      nodes,
      order: [...nodes.keys()],
      joints: [],
      ...geometry,
      clips,
    },
    warnings,
    omissions: omissionsOf(json, outline),
    playAnimations: async (file) => (await import('../bedrock/play.js')).playOn(groups, file),
  };
}

/** A bake leaves `extras` on its animation, until Blockbench saves the project again. The effects come first. */
function withExtras(clip: Clip, extras: unknown): Clip {
  if (!isRecord(extras)) return clip;
  const events = [clip.extras, extras].flatMap((each) => (isRecord(each) && each.events) || []);
  return { ...clip, ...fromExtras({ ...extras, events }) };
}

function omissionsOf(json: Record<string, unknown>, { placed, groups }: Outline): string[] {
  const shown = new Set(placed.map(({ element }) => element));
  const nodes = new Set(groups.map(({ element }) => element));
  const others = recordsAt(json.elements, 'elements')
    .filter((element) => !nodes.has(element))
    .filter((element) => !shown.has(element) || !['cube', 'mesh'].includes(textOr(element.type, 'cube')));
  const omissions: string[] = [];
  warnOf(
    omissions,
    'Elements that are hidden or have no surface are left out',
    others.map(({ name, uuid }) => quote(name ?? uuid)),
  );
  return omissions;
}
