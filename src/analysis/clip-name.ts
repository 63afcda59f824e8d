/** What the words of a clip's name suggest. Names only break ties; the motion decides. */
export interface NameHints {
  /** Any way of getting about on legs. */
  travels: boolean;
  walks: boolean;
  runs: boolean;
  backward: boolean;
  /** Something other than getting about, such as an attack or an idle. */
  acts: boolean;
  /** Fewer make a plainer variant. */
  words: number;
}

const WALKS = /^(walk|march|crawl|sneak|stroll|creep|strut|limp|shuffl|waddl|scuttl)/;
const RUNS =
  /^(run(s|ning|cycle|fast|forward|back|left|right|loop)?$|sprint|jog|trot|gallop|canter|bound|pace$|hop(ping)?$)/;
const TRAVELS = /^(mov(e|ing)$|locomot|straf|backpedal|stride|gait)/;
const BACKWARD = /^(back(wards?|pedal\w*)?|\w+back(wards?)?|bwd|bw|bk|b[lr]?|revers\w*|retreat\w*)$/;
const ACTS =
  /^(idle|attack|punch|kick|bite|hit|hurt|dodg|roll|dash|jump|leap|land|fall|die|dying|dea[dt]|danc|cheer|sit|lie|spin|cast|throw|block|fly|swim|climb|taunt)/;
/** In `walker_wave` or `creeper.swell`, the first word is who, not what. */
const CREATURE = /^(?!canter|cheer).*ers?$/;

export function readName(name: string): NameHints {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word) && !CREATURE.test(word));
  const [walks, runs] = [has(WALKS), has(RUNS)];
  const travels = walks || runs || has(TRAVELS);
  return { travels, walks, runs, backward: has(BACKWARD), acts: has(ACTS), words: words.length };
}
