import { keyed } from 'lit/directives/keyed.js';
import type { FileReport } from '../analysis/report.js';
import { splitSource, type RawSettings } from '../options/settings.js';
import type { OptionName, Settings } from '../options/table.js';
import type { Resolver } from '../workers/resolver.js';
import { gatherFiles, type LocalFiles } from './dropped.js';
import { emit, type WalkerPreviewEventMap } from './events.js';
import type { ExportedFile, ExportOptions } from './export/export.js';
import { FocusKeeper } from './focus-keeper.js';
import { LazyDrive } from './input/lazy-drive.js';
import { Orbit } from './input/orbit.js';
import { Scrub } from './input/scrub.js';
import { Inspection } from './inspection.js';
import { translator, type Labels } from './labels.js';
import { linkFor } from './link.js';
import { Player } from './player.js';
import { SettingsElement } from './settings-element.js';
import { phaseAfterFootfalls, phaseAfterFrames } from './playback/step.js';
import { adoptStyles } from './styles/adopt.js';
import { frame } from './styles/frame.js';
import { picture } from './styles/picture.js';
import { Sync } from './sync.js';
import { timeSliced } from './time-slice.js';
import { renderLayout, WIDTH_FOR_SIDE_PANEL } from './ui/layout.js';
import type { Screen } from './ui/state.js';

export interface Stats {
  /** Whether solving runs in a worker; false on the main-thread fallback, and before a file is open. */
  worker: boolean;
  /** Milliseconds that the last solve took, measuring and judging included. */
  solveMs: number;
}

/** Plays a rig's clip, or a generated gait, on a treadmill, and shows whether its feet plant. */
export class WalkerPreview extends SettingsElement {
  private readonly player: Player = new Player(this, {
    settings: () => this.store.resolved.settings,
    resolver: () => this.resolver,
    camera: () => this.orbit.camera,
    highlightedLeg: () => this.inspection.leg,
    moved: () => this.showMoment(),
    sought: (phase) => this.syncing.sought(phase),
    keepsTime: () => this.syncing.keepsTime,
    ticked: (tick) => this.syncing.ticked(tick),
  });
  private readonly inspection: Inspection = new Inspection(this, {
    loader: this.player.loader,
    settings: () => this.store.resolved.settings,
    choose: (finding) => this.choose({ finding }),
    found: ({ phase }) => {
      const { settings } = this.store.resolved;
      if (settings.paused === undefined) this.pause();
      if (settings.phase === undefined) this.player.time.seek(phase);
      if (this.player.viewport.host.width >= WIDTH_FOR_SIDE_PANEL) this.inspection.panel ??= 'findings';
    },
  });
  private readonly orbit: Orbit = new Orbit({
    view: () => this.view,
    isDriving: () => Boolean(this.drive),
    home: () => this.store.resolved.settings.camera,
    moved: (leftFixedView) => {
      this.syncing.orbited();
      if (leftFixedView) this.view = 'orbit';
      else this.player.picture.refresh();
      emit(this, 'change', { names: leftFixedView ? ['view', 'camera'] : ['camera'] });
    },
  });
  private readonly syncing: Sync = new Sync(this, {
    player: this.player,
    orbit: this.orbit,
    given: this.store.given,
    settings: () => this.store.resolved.settings,
    set: (changes) => this.setAll(changes),
  });
  private readonly scrub = new Scrub({
    phase: () => this.phase,
    seek: (phase) => this.player.time.seek(phase),
    pause: () => this.paused || this.change({ paused: true }),
  });
  private readonly steering = new LazyDrive(this, {
    store: this.store,
    solution: () => this.player.loader.solution,
    camera: () => this.orbit.camera,
    isVisible: () => this.player.viewport.isVisible,
    steered: (names) => this.announceChange(names),
  });
  private resolver: Resolver | undefined;
  private translations: Labels | undefined;
  private say = translator(undefined);
  /** The phase that the page last asked for, and whether it has been on screen since. */
  private asked: { phase: number | undefined; wasShown: boolean } | undefined;

  constructor() {
    super();
    new FocusKeeper(this);
  }

  /** Whether the pose is held. */
  get paused(): boolean {
    return this.player.isPaused;
  }

  set paused(value: boolean) {
    this.setSetting('paused', value);
  }

  /** The place in the cycle, from 0 to 1. Setting it seeks. */
  get phase(): number {
    return this.player.time.phase;
  }

  set phase(value: number) {
    this.give('phase', value);
  }

  /** Azimuth, elevation and zoom. Reading it is live once a viewer has moved the camera. */
  get camera(): Settings['camera'] {
    return this.orbit.setting;
  }

  set camera(value: Settings['camera']) {
    this.setSetting('camera', value);
  }

  /** A function through which the page supplies each file, for signed URLs and tokens. */
  get resolve(): Resolver | undefined {
    return this.resolver;
  }

  set resolve(value: Resolver | undefined) {
    this.resolver = value ?? undefined;
    this.requestUpdate();
  }

  /** Replaces any of the words of the controls, to translate them. */
  get labels(): Labels | undefined {
    return this.translations;
  }

  set labels(value: Labels | undefined) {
    this.translations = value;
    this.say = translator(value);
    this.requestUpdate();
  }

  /** The rig and the verdict on the motion shown, as one entry of the command line's `files`. */
  get report(): FileReport | undefined {
    const { solution, error } = this.player.loader;
    return solution?.report ?? (error && { source: this.src ?? '', error });
  }

  /** The names of the rig's clips. */
  get clips(): string[] {
    return [...this.player.loader.clips];
  }

  /** The names of the gaits that fit the rig. */
  get gaits(): string[] {
    const fitting = this.player.loader.solution?.gaits ?? [];
    return fitting.length > 0 ? [...new Set(['walk', 'run', ...fitting])] : [];
  }

  /** Seconds in one cycle; 0 until there is one. */
  get duration(): number {
    return this.player.loader.solution?.motion.clip.duration ?? 0;
  }

  get stats(): Stats {
    const { walker, solution } = this.player.loader;
    return { worker: walker?.isInWorker ?? false, solveMs: solution?.solveMs ?? 0 };
  }

  /** Plays, even for a user who prefers reduced motion. */
  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  /** Pauses, and moves by `count` frames of about a thirtieth of a second. */
  stepFrame(count = 1): void {
    this.pause();
    this.phase = phaseAfterFrames(this.player, count);
  }

  /** Pauses, and moves by `count` touch-downs. */
  stepFootfall(count = 1): void {
    this.pause();
    this.phase = phaseAfterFootfalls(this.player, count);
  }

  /** A URL of view.html that restores the clip, phase, camera and parameters. It throws where none could work. */
  link(): string {
    const { time, loader, comparison } = this.player;
    const { settings } = this.store.resolved;
    const { paused, camera } = this;
    const phase = time.stream?.start ? undefined : this.phase;
    const finding = paused && this.inspection.finding ? settings.finding : undefined;
    const isSupplied = [loader, comparison.loader].some(({ walker }) => walker?.isSupplied);
    return linkFor({ ...settings, paused, phase, camera, finding }, isSupplied);
  }

  /** Fetches `src` and the other files again, past any cache, and keeps the view. Resolves after `load` or `error`. */
  load(): Promise<void> {
    this.player.reload();
    return this.settled();
  }

  /** Shows a model from the user's own files or folder, in place of `src`. Resolves after `load` or `error`. */
  openFiles(files: LocalFiles): Promise<void> {
    const gathered = gatherFiles(files);
    // The loader reports a failure, but may not have started listening yet.
    gathered.catch(() => undefined);
    this.src = undefined;
    this.store.forgetChoices();
    this.inspection.reset();
    if (this.sync === undefined) this.orbit.reset();
    this.player.files = gathered;
    return this.settled();
  }

  /** A picture, a contact sheet, a GIF, the report, or the model with the motion shown baked into it, as of this call. */
  async export(given: ExportOptions): Promise<ExportedFile> {
    const options = { ...given };
    const done = new AbortController();
    try {
      const [{ exportFrom }, snapshot] = await Promise.all([
        import('./export/export.js'),
        this.player.snapshot(done.signal),
      ]);
      return await exportFrom(snapshot, options, done.signal);
    } finally {
      done.abort();
    }
  }

  /** Focuses the picture, which takes the keys for the camera and for `drive`. */
  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector<HTMLElement>('.surface')?.focus(options);
  }

  /** Resolves once the report and the picture answer the present settings, or an error does. */
  settled(): Promise<void> {
    return this.player.settled();
  }

  override addEventListener<Type extends keyof WalkerPreviewEventMap>(
    type: Type,
    listener: (this: WalkerPreview, event: WalkerPreviewEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...listening: Parameters<HTMLElement['addEventListener']>): void;
  override addEventListener(
    type: string,
    listener: unknown,
    options?: boolean | AddEventListenerOptions,
  ): void {
    super.addEventListener(type, listener as EventListener, options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.adoptStyles();
  }

  protected override give(name: OptionName, value: unknown): void {
    if (name === 'src') this.player.files = undefined;
    const isNewSource = name === 'src' && value !== this.store.given.src;
    // A seek through the property is an act, not a setting: once seen, it gives way to a new link's phase.
    const isSpent = isNewSource && this.asked?.wasShown;
    const held = this.phase === this.asked?.phase || this.sync !== undefined ? this.phase : undefined;
    if (isSpent) this.store.give('phase', this.getAttribute('phase'));
    const isNewFile = isNewSource && splitSource(String(value)).url !== splitSource(this.src ?? '').url;
    super.give(name, value);
    this.syncing.share();
    if (name === 'camera' || (isNewFile && this.sync === undefined)) this.orbit.reset();
    if (isNewSource) this.inspection.reset();
    if (!isNewSource && name !== 'phase') return;
    const phase = this.store.resolved.settings.phase ?? (isNewSource ? held : undefined);
    this.asked = { phase, wasShown: false };
    if (isNewSource) this.player.time.rewind(phase);
    else if (phase !== undefined) this.player.time.seek(phase);
  }

  /** The spacer cannot wait for the first render, since it gives the box its size. */
  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.append(Object.assign(document.createElement('span'), { className: 'spacer' }));
    return root;
  }

  protected override scheduleUpdate(): void | Promise<void> {
    return timeSliced(() => void super.scheduleUpdate());
  }

  protected override willUpdate(): void {
    this.adoptStyles();
  }

  protected override updated(): void {
    this.orbit.listenTo(this.renderRoot.querySelector('.surface')!);
    this.showMoment();
    if (this.asked && this.player.hasPicture) this.asked.wasShown = true;
  }

  protected override render(): unknown {
    const { player, inspection, orbit, scrub, say } = this;
    const screen: Screen = {
      ...this.store.resolved,
      player,
      inspection,
      orbit,
      scrub,
      say,
      element: this,
      steering: this.steering.drive?.render(say),
      change: (changes) => this.change(changes),
      choose: (choices) => this.choose(choices),
    };
    // A canvas dies with the window that it was in, so each document gets a new one.
    return keyed(this.ownerDocument, renderLayout(screen));
  }

  private adoptStyles(): void {
    adoptStyles(this.shadowRoot!, [frame, picture, ...(this.player.deck.parts?.styles ?? [])]);
  }

  private showMoment(): void {
    this.player.deck.parts?.showMoment(this.renderRoot, this.player, this.say);
  }

  private setAll(changes: RawSettings): void {
    for (const [name, value] of Object.entries(changes)) this.setSetting(name as OptionName, value);
  }

  /** A viewer's change to how things are shown, which outlasts the file. */
  private change(changes: RawSettings): void {
    this.setAll(changes);
    this.announceChange(Object.keys(changes));
  }

  /** A viewer's choice of motion, which lasts until the page sets that property or another `src`. */
  private choose(choices: RawSettings): void {
    this.store.choose(choices);
    this.announceChange(Object.keys(choices));
  }

  private announceChange(names: string[]): void {
    this.requestUpdate();
    emit(this, 'change', { names });
  }
}
