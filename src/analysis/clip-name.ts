/** What the words of a clip's name suggest. Names only break ties; the motion decides. */
export interface NameHints {
  /** Any way of getting about on legs. */
  travels: boolean;
  walks: boolean;
  runs: boolean;
  backward: boolean;
  /** Something other than a loop that gets about: an attack, an idle, a start or a pose. */
  acts: boolean;
  /** An action that is no walk cycle however the legs move: it plays once, or is done off the ground. */
  neverWalks: boolean;
  /** It cannot be done with still legs, and names no part of the body, as a layer over another clip would. */
  needsLegs: boolean;
  /** Fewer make a plainer variant. */
  words: number;
}

const WALKS = /walk(ing)?$|^(walk|march|crawl|sneak|stroll|creep|strut|limp|shuffl|waddl|scuttl)/;
const RUNS =
  /^(run(s|ning|cycle|fast|forward|back|left|right|loop)?$|sprint|jog|trot|gallop|canter|bound|pace$|hop(ping)?$)/;
const TRAVELS = /^(mov(e|ing)$|locomot|straf|backpedal|stride|gait)/;
const BACKWARD = /^(back(wards?|pedal\w*)?|\w+back(wards?)?|bwd|bw|bk|b[lr]|revers\w*|retreat\w*)$/;
const ACTS =
  /^(idle|attack|punch|kick|bite|hit|hurt|dodg|roll|jump|leap|land|die|dying|dea[dt]|danc|cheer|lie|spin|cast|throw|block|taunt|still|smash|slam|strike)/;
const LEAVES_GROUND = /^(fall|sit|fly|swim|climb|hang)/;
const ONE_SHOT =
  /^(start|stop|begin|end|to|into|transition|drop|pose|enter|exit|intro|outro|slide|skid|dash)$/;
const LAYER =
  /^(arms?|hands?|head|tail|upper|top|torso|body|wings?|overlay|layer|additive|tilt|lean|bob\w*)$/;
/** Names are often run together, as in `sprintjump`. */
const JOINED = /(walk(?:ing)?|run(?:ning)?|sprint(?:ing)?|crawl(?:ing)?|sneak(?:ing)?)([a-z]+)/g;
/** A sneak or a crawl may be just a pose. */
const STRIDES = /^(walk|run|sprint|jog|trot|gallop|canter)/;
/** In `walker_wave` or `creeper.swell`, the first word is who, not what. */
const CREATURE = /^(?!canter|cheer).*ers?$/;

export function readName(name: string): NameHints {
  // Exporters put the armature's or the creature's name before a bar or a dot.
  const all = wordsOf(name);
  const saysGait = (word: string): boolean =>
    [WALKS, RUNS, TRAVELS].some((way) => way.test(word)) && !CREATURE.test(word);
  const sections = name.split(/[|.]/).map(wordsOf);
  const own = sections.findIndex((section) => section.some(saysGait));
  const words = sections.slice(Math.max(0, own)).flat();
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word) && !CREATURE.test(word));
  const [walks, runs] = [has(WALKS), has(RUNS)];
  const travels = walks || runs || has(TRAVELS);
  const neverWalks = has(LEAVES_GROUND) || has(ONE_SHOT);
  // Among several other words, a sneak or a crawl is the posture in which something else is done.
  const isPosture = travels && !has(STRIDES) && words.length > 2;
  const acts = neverWalks || has(ACTS) || isPosture;
  return {
    travels,
    walks,
    runs,
    backward: has(BACKWARD),
    acts,
    neverWalks,
    needsLegs: (walks || runs) && has(STRIDES) && !acts && !has(LAYER),
    words: all.length,
  };
}

/** A lone B is a direction only beside an F, L or R. Otherwise it is the second take. */
export function saysBackward(name: string, siblings: readonly { name: string }[] = []): boolean {
  const words = wordsOf(name);
  const hasSibling = (letter: string): boolean => {
    const changed = words.map((word) => (word === 'b' ? letter : word)).join();
    return siblings.some((sibling) => wordsOf(sibling.name).join() === changed);
  };
  return (
    readName(name).backward || (words.includes('b') && !hasSibling('a') && ['f', 'l', 'r'].some(hasSibling))
  );
}

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(JOINED, (word, gait, rest) =>
        [ACTS, LEAVES_GROUND, ONE_SHOT].some((act) => act.test(rest)) ? `${gait} ${rest}` : word,
      )
      .match(/[a-z]+/g) ?? []
  );
}
