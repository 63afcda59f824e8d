// Finds and reads the client entity that uses a geometry.
import { textOr, type Fields } from '../bbmodel/fields.js';
import type { Value } from '../bbmodel/keys.js';
import { isRecord } from '../json.js';
import type { Pack } from './pack.js';

/** A name, with the weight or the condition that goes with it. */
export type Weighted = [name: string, weight: Value];

export interface Entity {
  /** Its geometry among those sought. */
  geometry: string;
  /** From the top of the pack, with no ending. */
  texture?: string;
  /** Whether its material reads a faint alpha as a glow or a dye, and not as glass. */
  masksByAlpha: boolean;
  /** By its short name in lower case, the identifier of an animation or a controller. */
  animations: Map<string, string>;
  /** What it plays, in order, by short name. */
  animate: Weighted[];
  renderControllers: Weighted[];
  /** Molang that is run once, and before each frame. */
  initialize: string[];
  preAnimation: string[];
}

/** Of one file, that an entity is sought for. */
const MOST_GEOMETRIES = 64;

/** `ids` are the file's geometries, the likeliest first. An entity that has one as its default is preferred. */
export async function findEntity(pack: Pack, ids: string[]): Promise<Entity | undefined> {
  const paths = pack.candidates('entity', [pack.name]);
  const sought = ids.slice(0, MOST_GEOMETRIES);
  let best: { path: string; description: Fields; key: string; rank: number } | undefined;
  for await (const { path, json } of pack.search(paths, (text) =>
    sought.some((id) => text.includes(`"${id}"`)),
  )) {
    const description = fieldsOf(fieldsOf(json['minecraft:client_entity']).description);
    for (const [key, id] of textsOf(description.geometry)) {
      const index = sought.indexOf(id.toLowerCase());
      const rank = index + (key === 'default' ? 0 : sought.length);
      if (index >= 0 && rank < (best?.rank ?? Infinity)) best = { path, description, key, rank };
    }
    if (best?.rank === 0) break;
  }
  if (!best) return undefined;
  pack.use(best.path);
  return entityOf(best.description, best.key);
}

/** An entity only adds to a model, so what is malformed in it is taken as absent. */
function entityOf(description: Fields, geometryKey: string): Entity {
  const scripts = fieldsOf(description.scripts);
  const textures = textsOf(description.textures);
  const texture =
    textures.find(([key]) => key === geometryKey) ??
    textures.find(([key]) => key.includes(geometryKey)) ??
    textures.find(([key]) => key === 'default') ??
    textures[0];
  // Before 1.10 controllers had a list of their own, and their short names could be those of animations too.
  const controllers = [description.animation_controllers]
    .flat()
    .flatMap(textsOf)
    .map(([, id]) => id.toLowerCase());
  return {
    geometry: new Map(textsOf(description.geometry)).get(geometryKey)!.toLowerCase(),
    texture: texture?.[1].replace(/\.(png|tga)$/i, ''),
    masksByAlpha: textsOf(description.materials).some(([, name]) => /emissive|change_color/i.test(name)),
    animations: new Map([
      ...textsOf(description.animations).map(([key, id]) => [key, id.toLowerCase()] as const),
      ...controllers.map((id) => [id, id] as const),
    ]),
    animate: [...weightedIn(scripts.animate), ...weightedIn(controllers)],
    renderControllers: weightedIn(description.render_controllers),
    initialize: statementsOf(scripts.initialize),
    preAnimation: statementsOf(scripts.pre_animation),
  };
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

function textsOf(value: unknown): [key: string, text: string][] {
  return Object.entries(fieldsOf(value)).flatMap(([key, text]) =>
    typeof text === 'string' ? [[key.toLowerCase(), text]] : [],
  );
}

/** From a list of names, and of objects that give a name its Molang. */
export function weightedIn(list: unknown): Weighted[] {
  return [list]
    .flat()
    .flatMap((item) => Object.entries(typeof item === 'string' ? { [item]: 1 } : fieldsOf(item)))
    .map(([name, weight]) => [
      name.toLowerCase(),
      typeof weight === 'object' ? 1 : textOr(weight, '') || Number(weight),
    ]);
}

/** A block in braces may be spread over several lines of the list. */
function statementsOf(lines: unknown): string[] {
  const statements: string[] = [];
  let depth = 0;
  for (const line of [lines].flat().filter((line) => typeof line === 'string')) {
    if (depth > 0) statements[statements.length - 1] += line;
    else statements.push(line);
    depth = Math.max(0, depth + line.split(/[{(]/).length - line.split(/[})]/).length);
  }
  return statements;
}
