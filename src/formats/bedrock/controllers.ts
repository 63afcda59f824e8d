// Works out what an entity plays and draws, by following its controllers.
import type { Value } from '../bbmodel/keys.js';
import type { Definitions } from './companions.js';
import { fieldsOf, weightedIn, type Entity, type Weighted } from './entity.js';
import type { Game } from './game.js';
import { checkPackLimit } from './limits.js';

/** Controllers that are followed for one entity. They may hold each other, even in a circle. */
const MOST_FOLLOWED = 500;

/** The identifiers of the animations that play, in order, each with the weights that lead to it. */
export function playedBy(entity: Entity, controllers: Definitions, game: Game): Map<string, Value[]> {
  const played = new Map<string, Value[]>();
  let followed = 0;
  const play = (list: Weighted[], outer: Value[]): void => {
    for (const [name, weight] of list) {
      const id = entity.animations.get(name);
      if (id === undefined || game.evaluate(weight) === 0) continue;
      const controller = controllers.get(id);
      if (!controller) played.set(id, [...outer, weight]);
      else if (++followed <= MOST_FOLLOWED) play(settledState(controller.fields, game), [...outer, weight]);
    }
  };
  play(entity.animate, []);
  return played;
}

/** The animations of the state that a controller comes to rest in. */
function settledState(controller: unknown, game: Game): Weighted[] {
  const { states, initial_state: initial } = fieldsOf(controller);
  const byName = new Map(
    Object.entries(fieldsOf(states)).map(([name, state]) => [name.toLowerCase(), fieldsOf(state)]),
  );
  let state =
    byName.get(typeof initial === 'string' ? initial.toLowerCase() : 'default') ?? [...byName.values()][0];
  const { unknowns } = game.molang;
  unknowns.clear();
  for (const visited = new Set([state]); state; visited.add(state)) {
    const [name = ''] = weightedIn(state.transitions).find(([, condition]) => holds(condition, game)) ?? [];
    const next = byName.get(name);
    if (!next || visited.has(next)) break;
    state = next;
  }
  // Some states are picked by a variable that only the game sets, and then a name is all there is to go by.
  const isOpen = game.isWalking && [...unknowns].some((name) => name.startsWith('variable.'));
  const named = isOpen ? [...byName].find(([name]) => /^walk(ing)?$/.test(name))?.[1] : undefined;
  return weightedIn((named ?? state)?.animations);
}

/** In time every clip ends, so a state that waits for that is passed through. */
function holds(condition: Value, game: Game): boolean {
  const later =
    typeof condition === 'string'
      ? condition.replace(/\b(q|query)\.(all|any)_animations?_finished/gi, '1')
      : condition;
  return game.evaluate(later) !== 0;
}

/** Whether the entity's render controllers hide a bone, as they do a saddle that is not worn. */
export function hiderOf(entity: Entity, controllers: Definitions, game: Game): (bone: string) => boolean {
  const passes = [...new Map(entity.renderControllers)]
    .filter(([id, condition]) => controllers.has(id) && game.evaluate(condition) !== 0)
    .map(([id]) =>
      weightedIn(fieldsOf(controllers.get(id)!.fields).part_visibility).map(([pattern, condition]) => ({
        pattern,
        hides: game.evaluate(condition) === 0,
      })),
    );
  checkPackLimit('rules of part visibility', passes.length + passes.flat().length);
  return (bone) =>
    passes.length > 0 &&
    passes.every((rules) => rules.findLast(({ pattern }) => matches(pattern, bone.toLowerCase()))?.hides);
}

/** A `*` at either end stands for anything. */
function matches(pattern: string, name: string): boolean {
  const text = pattern.replaceAll('*', '');
  if (pattern.startsWith('*')) return pattern.endsWith('*') ? name.includes(text) : name.endsWith(text);
  return pattern.endsWith('*') ? name.startsWith(text) : name === text;
}
