import type { ReactiveController, ReactiveElement } from 'lit';
import type { RawSettings } from '../options/settings.js';
import type { OptionName, Settings } from '../options/table.js';
import type { Orbit } from './input/orbit.js';
import type { Player } from './player.js';
import type { Tick } from './playback/timekeeper.js';

const SHARED_SETTINGS = ['paused', 'view', 'playbackRate', 'loopRange', 'once', 'camera'] as const;

/** By `sync` name, in order of joining. */
const groups = new Map<string, Set<Sync>>();

export interface SyncHost {
  player: Player;
  orbit: Orbit;
  settings(): Settings;
  /** What the page has set, unparsed. */
  given: RawSettings;
  set(name: OptionName, value: unknown): void;
}

/** Locks an element to the others of its `sync` name. The first whose clock runs keeps time for all. */
export class Sync implements ReactiveController {
  private name: string | undefined;
  /** The shared settings as last seen, so that only a change is passed on. */
  private known: Record<string, string> = {};
  private isFollowing = false;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: SyncHost,
  ) {
    element.addController(this);
  }

  private get members(): Sync[] {
    // A reactive walker has no cycle to share.
    const isCycle = ({ host }: Sync): boolean => host.player.time.playback.kind === 'cycle';
    return isCycle(this) ? [...(groups.get(this.name!) ?? [])].filter(isCycle) : [];
  }

  private get others(): Sync[] {
    return this.members.filter((member) => member !== this);
  }

  get keepsTime(): boolean {
    return (this.members.find(({ host }) => host.player.time.isRunning) ?? this) === this;
  }

  hostUpdate(): void {
    const name = this.element.isConnected ? this.host.settings().sync : undefined;
    if (name !== this.name) this.join(name);
    this.share();
  }

  /** Passes on a change of the shared settings. It cannot wait for an update: another's clock might tick first. */
  share(): void {
    if (this.name === undefined || this.isFollowing) return;
    const current = this.snapshot();
    const changes = Object.entries(current).filter(([key, value]) => value !== this.known[key]);
    this.known = current;
    const settings = this.host.settings();
    for (const other of this.others) {
      for (const [key] of changes) other.adopt(key as keyof Settings, settings);
    }
  }

  hostDisconnected(): void {
    this.join(undefined);
  }

  ticked(tick: Tick): void {
    for (const { host } of this.others) host.player.time.keepUp(tick, host.player.viewport.isVisible);
  }

  sought(phase: number): void {
    if (this.isFollowing) return;
    for (const other of this.others) other.seek(phase);
  }

  orbited(): void {
    if (this.isFollowing) return;
    for (const { host } of this.others) {
      host.orbit.copy(this.host.orbit);
      host.player.picture.refresh();
    }
  }

  /** The joining element's own settings apply to the whole group. It copies the rest from the group. */
  private join(name: string | undefined): void {
    groups.get(this.name!)?.delete(this);
    if (groups.get(this.name!)?.size === 0) groups.delete(this.name!);
    this.name = name;
    this.known = this.snapshot();
    if (name === undefined) return;
    const [first] = groups.get(name) ?? [];
    groups.set(name, (groups.get(name) ?? new Set<Sync>()).add(this));
    if (!first) return;

    const { given, player, orbit } = this.host;
    const { paused, phase } = this.host.settings();
    for (const key of SHARED_SETTINGS) {
      if (given[key] === undefined && !(key === 'paused' && paused)) this.adopt(key, first.host.settings());
    }
    if (paused) for (const other of this.others) other.adopt('paused', this.host.settings());
    if (phase === undefined) this.seek(first.host.player.time.phase);
    else this.sought(player.time.phase);
    orbit.copy(first.host.orbit);
  }

  private snapshot(): Record<string, string> {
    const settings = this.host.settings();
    return Object.fromEntries(SHARED_SETTINGS.map((key) => [key, String(settings[key])]));
  }

  private adopt(key: keyof Settings, from: Settings): void {
    this.isFollowing = true;
    if (String(from[key]) !== String(this.host.settings()[key])) this.host.set(key, from[key]);
    this.isFollowing = false;
    this.known[key] = String(this.host.settings()[key]);
  }

  private seek(phase: number): void {
    this.isFollowing = true;
    this.host.player.time.seek(phase);
    this.isFollowing = false;
  }
}
