import { resolveSettings, type RawSettings, type Resolved } from '../options/settings.js';
import type { OptionName } from '../options/table.js';

/**
 * An element's settings. What a viewer chooses in its menus lies over what the page gave, and goes when
 * the page speaks again, so that a clip picked from one file is never asked of the next.
 */
export class SettingsStore {
  readonly given: RawSettings = {};
  private chosen: RawSettings = {};
  private cache: Resolved | undefined;

  get resolved(): Resolved {
    if (this.cache) return this.cache;
    this.cache = resolveSettings({ ...this.given, ...this.chosen });
    for (const [name, value] of Object.entries(this.chosen)) {
      if (value === null) delete this.cache.settings[name as 'clip'];
    }
    return this.cache;
  }

  give(name: OptionName, value: unknown): void {
    if (name === 'src' && value !== this.given.src) this.chosen = {};
    // The two exclude each other, so a choice of either gives way to the page's word on either.
    for (const stale of name === 'clip' || name === 'gait' ? (['clip', 'gait'] as const) : [name]) {
      delete this.chosen[stale];
    }
    this.given[name] = value;
    this.cache = undefined;
  }

  /** Null makes a setting automatic; undefined takes an earlier choice back. */
  choose(choices: RawSettings): void {
    const merged = Object.entries({ ...this.chosen, ...choices });
    this.chosen = Object.fromEntries(merged.filter(([, value]) => value !== undefined));
    this.cache = undefined;
  }
}
