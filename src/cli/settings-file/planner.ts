// Gives each model its settings, from the `walker-preview.json` files above it and from the flags.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { quote } from '../../formats/problems.js';
import { matchesClip, merged, type Plan } from '../../options/plan.js';
import type { MotionSettings } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import { entryAt } from '../disk.js';
import { causeOfFailure } from '../output.js';
import { asPath, matcherFor, pathsTo } from './glob.js';
import { readEntries, type Entry } from './read.js';

export const SETTINGS_FILE = 'walker-preview.json';

interface SettingsFile {
  folder: string;
  /** Its path from the working directory. */
  name: string;
  /** Each with the absolute paths of the models that it has matched. */
  entries: (Entry & { matches(paths: string[]): boolean; models: Set<string> })[];
}

/** It reads each settings file once, so make a new one to see changes. */
export class Planner {
  private readonly byFolder = new Map<string, Promise<SettingsFile[]>>();
  private readonly files: SettingsFile[] = [];
  private readonly clipNames = new Map<string, string[] | undefined>();
  /** A key of `clips` may name the gait that is generated for a model. */
  private readonly gaits = new Map<string, string | undefined>();

  constructor(private readonly flags: MotionSettings) {}

  /** The settings files that have been read, as paths from the working directory. */
  get used(): string[] {
    return this.files.map(({ name }) => name);
  }

  /** Undefined when the model is skipped. Rejects with a `WalkerError` when a settings file is broken. */
  async planFor(modelPath: string): Promise<Plan | undefined> {
    const { plan, skip } = await this.lookUp(modelPath);
    return skip ? undefined : plan;
  }

  /** The same, with the plan of a skipped model too. */
  async lookUp(modelPath: string): Promise<{ plan: Plan; skip: boolean }> {
    const path = resolve(modelPath);
    let plan: Plan = { settings: {} };
    let skip = false;
    // A built-in or a URL lies in no folder.
    for (const { folder, entries } of entryAt(path) ? await this.filesFor(dirname(path)) : []) {
      const paths = pathsTo(relative(folder, path));
      for (const entry of entries.filter(({ matches }) => matches(paths))) {
        entry.models.add(path);
        skip = entry.skip ?? skip;
        plan = overlaid(plan, entry.settings);
        const rules = entry.clips.map(({ name, settings, skip }) => ({ name, settings, skip }));
        if (rules.length > 0) plan.clips = [...(plan.clips ?? []), ...rules];
      }
    }
    plan = overlaid(plan, withoutUnset(this.flags));
    this.gaits.set(path, plan.settings.gait);
    return { plan, skip };
  }

  /** Tells it a model's clips, as in its report's `clipNames`. Until then, any key of `clips` may be one. */
  noteClips(modelPath: string, names: string[] | undefined): void {
    this.clipNames.set(resolve(modelPath), names);
  }

  /**
   * One sentence for each key that has had no effect. `checked` are the files and folders of which every model
   * has been planned: a key that may be meant for a model elsewhere is not named.
   */
  unmatched(checked: string[]): string[] {
    const roots = checked.map((path) => resolve(path));
    return this.files.flatMap(({ folder, entries }) =>
      entries.flatMap(({ glob = '.', place, models, clips, strays }) => {
        const target = resolve(folder, asPath(glob));
        if (!roots.some((root) => isWithin(folder, root) || isWithin(target, root)))
          return models.size > 0 ? strays : [];
        if (models.size === 0) return [`${place}: ${quote(glob)} matches no model.`, ...strays];
        const mayMatch = (pattern: string): boolean =>
          [...models].some(
            (model) =>
              this.clipNames
                .get(model)
                ?.concat(this.gaits.get(model) ?? [])
                .some((name) => matchesClip(pattern, name)) ?? true,
          );
        const idle = clips.filter(({ name }) => !mayMatch(name));
        const where = glob === '.' ? 'any model' : quote(glob);
        return [
          ...strays,
          ...idle.map((rule) => `${rule.place}: ${quote(rule.name)} matches no clip of ${where}.`),
        ];
      }),
    );
  }

  /** The outermost first. The search ends at the root of a repository, or else at the home folder. */
  private filesFor(folder: string): Promise<SettingsFile[]> {
    const find = async (): Promise<SettingsFile[]> => {
      const isTop = folder === dirname(folder) || folder === homedir() || existsSync(join(folder, '.git'));
      const outer = isTop ? [] : await this.filesFor(dirname(folder));
      const path = join(folder, SETTINGS_FILE);
      if (!entryAt(path)?.isFile()) return outer;
      const name = relative('.', path);
      const bytes = await readFile(path).catch((error: unknown) => {
        throw new WalkerError('invalid-setting', `${name} cannot be read: ${causeOfFailure(error)}.`);
      });
      const entries = readEntries(bytes, name).map((entry) => ({
        ...entry,
        matches: matcherFor(entry.glob ?? '.'),
        models: new Set<string>(),
      }));
      const file = { folder, name, entries };
      this.files.push(file);
      return [...outer, file];
    };
    if (!this.byFolder.has(folder)) this.byFolder.set(folder, find());
    return this.byFolder.get(folder)!;
  }
}

/** `later` wins over all that came before, the rules for clips included. */
function overlaid({ settings, clips }: Plan, later: MotionSettings): Plan {
  const beaten = [
    ...Object.keys(later).filter((name) => name !== 'ignore'),
    // Left in place, a gait would win over a later clip, and a speed over a later stride and frequency.
    ...(later.clip === undefined ? [] : ['gait']),
    ...(later.stride && later.frequency ? ['speed'] : []),
  ];
  const rest = (earlier: MotionSettings): MotionSettings =>
    Object.fromEntries(Object.entries(earlier).filter(([name]) => !beaten.includes(name)));
  return {
    settings: merged(rest(settings), later),
    ...(clips && { clips: clips.map((rule) => ({ ...rule, settings: rest(rule.settings) })) }),
  };
}

function withoutUnset(settings: MotionSettings): MotionSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function isWithin(path: string, root: string): boolean {
  const inner = relative(root, path);
  return inner.split(sep)[0] !== '..' && !isAbsolute(inner);
}
