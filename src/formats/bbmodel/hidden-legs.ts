// Animators hide a leg to see past it, and save the project so. The game still shows it.
import { quote, warnOf } from '../problems.js';
import { recordsAt, uuidsKeyedIn, type Fields } from './fields.js';

interface Group {
  uuid: unknown;
  name: string;
  parent: number;
}

interface Placed {
  element: Fields;
  group: number;
}

const LEG = /leg|foot|feet|paw|thigh|shin|hoof/i;
const WALK = /walk|run|move/i;

/** The elements of each group that is named as a leg and keyed by a walk, and yet shows nothing. */
export function hiddenLegsOf(
  json: Fields,
  groups: Group[],
  all: Placed[],
  shown: Placed[],
  warnings: string[],
): Placed[] {
  const walks = recordsAt(json.animations, 'animations').filter(({ name }) => WALK.test(String(name)));
  const keyed = uuidsKeyedIn(walks, () => true);
  const shows = new Set<number>();
  for (const { group } of shown)
    for (let at = group; at >= 0 && !shows.has(at); at = groups[at].parent) shows.add(at);
  const legs = new Set<number>();
  groups.forEach(({ uuid, name, parent }, group) => {
    // A leg in a group that shows nothing else is a spare, put away whole.
    const isLeg = !shows.has(group) && (parent < 0 || shows.has(parent)) && keyed.has(uuid) && LEG.test(name);
    if (isLeg || legs.has(parent)) legs.add(group);
  });
  const restored = all.filter(({ group }) => legs.has(group));
  const names = restored
    .filter(({ group }) => !legs.has(groups[group].parent))
    .map(({ group }) => quote(groups[group].name));
  warnOf(warnings, 'Legs that are hidden in the editor are shown, since a walk moves them', names);
  return restored;
}
