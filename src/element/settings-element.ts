import { LitElement } from 'lit';
import { toAttribute } from '../options/settings.js';
import {
  attributeOf,
  OPTION_BY_ATTRIBUTE,
  OPTION_NAMES,
  type LooseSettings,
  type OptionName,
  type Settings,
} from '../options/table.js';
import { SettingsStore } from './settings-store.js';

/** Properties read back parsed, with the fragment and the default applied. */
type SettingProperties = Omit<Settings, keyof LooseSettings | 'paused' | 'phase' | 'camera' | 'fps'> &
  LooseSettings;

const ElementWithProperties = LitElement as unknown as Omit<typeof LitElement, 'prototype'> &
  (new () => LitElement & SettingProperties);

/** Gives an element one attribute and one reflected property for each row of the options table. */
export abstract class SettingsElement extends ElementWithProperties {
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...OPTION_BY_ATTRIBUTE.keys()];
  }

  static {
    for (const [attribute, name] of OPTION_BY_ATTRIBUTE) {
      Object.defineProperty(this.prototype, attribute === attributeOf(name) ? name : attribute, {
        configurable: true,
        get(this: SettingsElement) {
          return this.store.resolved.settings[name];
        },
        set(this: SettingsElement, value: unknown) {
          this.setSetting(name, value);
        },
      });
    }
  }

  protected readonly store = new SettingsStore();
  private isReflecting = false;

  override connectedCallback(): void {
    // Properties set before the element was defined sit on the instance, and hide the accessors.
    const instance = this as unknown as Record<string, unknown>;
    for (const name of [
      ...OPTION_NAMES,
      'resolve',
      'labels',
      'roll',
      'markers',
      'currentTime',
      'frame',
    ].filter((candidate) => Object.hasOwn(this, candidate))) {
      const value = instance[name];
      delete instance[name];
      instance[name] = value;
    }
    super.connectedCallback();
  }

  override attributeChangedCallback(attribute: string, _before: string | null, value: string | null): void {
    const name = OPTION_BY_ATTRIBUTE.get(attribute);
    if (name && !this.isReflecting) this.give(name, value ?? undefined);
  }

  /** The property keeps what an attribute cannot say, such as a `false` that overrides a fragment. */
  protected setSetting(name: OptionName, value: unknown): void {
    const text = toAttribute(name, value);
    this.isReflecting = true;
    if (text === null) this.removeAttribute(attributeOf(name));
    else this.setAttribute(attributeOf(name), text);
    this.isReflecting = false;
    this.give(name, value);
  }

  /** Takes a value from an attribute or a property, for the store. */
  protected abstract give(name: OptionName, value: unknown): void;
}
