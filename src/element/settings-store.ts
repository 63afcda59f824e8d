import { resolveSettings, type RawSettings, type Resolved } from '../options/settings.js';
import type { OptionName, Settings } from '../options/table.js';

/**
 * An element's settings, in three layers: what the page gave, what a viewer chose in the menus, and what
 * they steer. The upper two are dropped when the page sets the same property or `src`, so that a clip picked from one file is
 * never asked of the next. In those two, null makes a setting automatic.
 */
export class SettingsStore {
  readonly given: RawSettings = {};
  private chosen: RawSettings = {};
  private steered: RawSettings = {};
  private cache: Resolved | undefined;

  get resolved(): Resolved {
    return (this.cache ??= this.resolve({ ...this.chosen, ...this.steered }));
  }

  get unsteered(): Settings {
    return this.resolve(this.chosen).settings;
  }

  get isSteered(): boolean {
    return Object.keys(this.steered).length > 0;
  }

  give(name: OptionName, value: unknown): void {
    if (name === 'src' && value !== this.given.src) this.forgetChoices();
    // The two exclude each other, so the page setting either drops a choice of both, and of a part or a fix of that clip.
    for (const stale of name === 'clip' || name === 'gait'
      ? (['clip', 'gait', 'clipRange', 'fix'] as const)
      : [name]) {
      delete this.chosen[stale];
    }
    // A new gait takes over where the walker has been steered to.
    if (name === 'src' || name === 'drive' || (name !== 'gait' && name in this.steered)) this.steered = {};
    this.given[name] = value;
    this.cache = undefined;
  }

  forgetChoices(): void {
    this.chosen = {};
    this.steer({});
  }

  /** Undefined withdraws a choice, so that the page's value counts again. */
  choose(choices: RawSettings): void {
    const entries = Object.entries({ ...this.chosen, ...choices });
    this.chosen = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    this.steer({});
  }

  /** Replaces the whole layer. */
  steer(steering: RawSettings): void {
    this.steered = steering;
    this.cache = undefined;
  }

  private resolve(upper: RawSettings): Resolved {
    const resolved = resolveSettings({ ...this.given, ...upper });
    for (const [name, value] of Object.entries(upper)) {
      if (value === null) delete (resolved.settings as RawSettings)[name as OptionName];
    }
    return resolved;
  }
}
