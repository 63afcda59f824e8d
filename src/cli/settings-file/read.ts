// Reads one `walker-preview.json`.
import { getNodeValue, parseTree, type Node } from 'jsonc-parser';
import { parseJson } from '../../formats/json.js';
import { causeOf, quote } from '../../formats/problems.js';
import { decodeText } from '../../formats/text.js';
import { CLIP_SETTINGS, FILE_SETTINGS } from '../../options/file-settings.js';
import { merged, type ClipRule } from '../../options/plan.js';
import { MOTION_OPTION_NAMES, OPTION_BY_ATTRIBUTE, type MotionSettings } from '../../options/table.js';
import { strictSettings } from '../../pipeline/input.js';
import { WalkerError } from '../../rig/errors.js';

/** The top of the file, or one member of its `files`. */
export interface Entry {
  /** Undefined for the top, which is for every model. */
  glob?: string;
  /** The file and the line, for messages. */
  place: string;
  settings: MotionSettings;
  skip?: boolean;
  clips: (ClipRule & { place: string })[];
  /** One sentence for each key that has no effect. */
  strays: string[];
}

/** In the order in which they apply. `name` is what messages call the file. */
export function readEntries(bytes: Uint8Array, name: string): Entry[] {
  try {
    parseJson(bytes, true);
  } catch (error) {
    throw new WalkerError('invalid-setting', `${name}: ${causeOf(error)}.`);
  }
  // Order matters here, and an object would put keys such as "2024" first and drop a repeated one.
  const text = decodeText(bytes);
  const placeOf = ({ offset }: Node): string => `${name}, line ${text.slice(0, offset).split('\n').length}`;
  const refusal = (node: Node, cause: string): WalkerError =>
    new WalkerError('invalid-setting', `${placeOf(node)}: ${cause}`);
  const membersOf = (node: Node, what: string): [key: string, value: Node][] => {
    if (node.type !== 'object')
      throw refusal(node, `${what} must be an object in braces, not ${quote(getNodeValue(node))}.`);
    return node.children!.map(({ children }) => [children![0].value, children![1]]);
  };

  const entries: Entry[] = [];
  const read = (node: Node, level: 'top' | 'file' | 'clip', key?: string): Entry => {
    const entry: Entry = { glob: key, place: placeOf(node), settings: {}, clips: [], strays: [] };
    if (level !== 'clip') entries.push(entry);
    for (const [word, value] of membersOf(node, key === undefined ? 'the file' : quote(key))) {
      const setting = MOTION_OPTION_NAMES.find((each) => each === (OPTION_BY_ATTRIBUTE.get(word) ?? word));
      if (word === 'files' && level === 'top') {
        for (const [glob, inner] of membersOf(value, 'files')) read(inner, 'file', glob);
      } else if (word === 'clips' && level !== 'clip') {
        for (const [clip, inner] of membersOf(value, 'clips')) {
          const { place, settings, skip, strays } = read(inner, 'clip', clip);
          entry.clips.push({ name: clip, place, settings, skip });
          entry.strays.push(...strays);
        }
      } else if (word === 'skip') {
        if (value.type !== 'boolean') throw refusal(value, 'skip must be true or false, without quotes.');
        entry.skip = value.value;
      } else if (setting && (level === 'clip' ? CLIP_SETTINGS : FILE_SETTINGS).includes(setting)) {
        try {
          entry.settings = merged(entry.settings, parseSetting(setting, getNodeValue(value)));
        } catch (error) {
          throw refusal(value, `${causeOf(error)}.`);
        }
      } else if (word !== '$schema') {
        const cause = !setting
          ? 'is not a setting'
          : FILE_SETTINGS.includes(setting)
            ? 'can be set for a file but not for a clip'
            : 'can only be a flag';
        entry.strays.push(`${placeOf(value)}: ${quote(word)} ${cause}, so it has no effect.`);
      }
    }
    return entry;
  };
  read(parseTree(text)!, 'top');
  return entries;
}

/** As for an attribute, `null` and the empty string leave it unset. */
function parseSetting(name: string, raw: unknown): MotionSettings {
  const value = strictSettings({ [name]: raw })[name as keyof MotionSettings];
  return value === undefined ? {} : { [name]: value };
}
