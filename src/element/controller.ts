import type { ReactiveElement, TemplateResult } from 'lit';
import { splitSource, type RawSettings } from '../options/settings.js';
import type { OptionName, Settings } from '../options/table.js';
import type { Resolver } from '../workers/resolver.js';
import { emit, type Marker } from './events.js';
import { FocusKeeper } from './focus-keeper.js';
import { LazyDrive } from './input/lazy-drive.js';
import { Orbit } from './input/orbit.js';
import { Inspection } from './inspection.js';
import { PICTURE_LABELS, translator, type Labels } from './labels.js';
import { LazyControls } from './lazy-controls.js';
import { Player } from './player.js';
import type { SettingsStore } from './settings-store.js';
import { LazySpace } from './space/lazy-space.js';
import { StateEvents } from './state-events.js';
import { Sync } from './sync.js';
import { renderLayout, WIDTH_FOR_SIDE_PANEL } from './ui/layout.js';
import type { Commands, ViewerState } from './ui/state.js';

type ControlledElement = ReactiveElement &
  Pick<Commands, 'link' | 'export'> & { resolve: Resolver | undefined };

/** Connects the parts of one element: it gives the controls their state, and carries out their commands. */
export class ElementController {
  readonly controls: LazyControls;
  readonly player: Player;
  readonly inspection: Inspection;
  readonly orbit: Orbit;
  readonly space: LazySpace;
  readonly steering: LazyDrive;
  labels: Labels | undefined;
  markers: readonly Marker[] = [];
  private readonly events: StateEvents;
  private readonly sync: Sync;
  /** The phase that the page last asked for, and whether it has been on screen since. */
  private asked: { phase: number | undefined; wasShown: boolean } | undefined;

  /** `set` sets one of the element's properties, and reflects it. */
  constructor(
    private readonly element: ControlledElement,
    private readonly store: SettingsStore,
    private readonly set: (name: OptionName, value: unknown) => void,
  ) {
    const settings = (): Settings => this.settings;
    const commands = this.createCommands();
    this.controls = new LazyControls(() => this.state, commands);
    const player = (this.player = new Player(element, this.controls, {
      settings,
      resolver: () => element.resolve,
      camera: () => orbit.camera,
      highlightedLeg: () => this.inspection.leg,
      moved: () => this.showPlayhead(),
      sought: (phase) => this.sync.sought(phase),
      keepsTime: () => this.sync.keepsTime,
      ticked: (tick) => this.sync.ticked(tick),
      ended: () => set('paused', true),
      shown: () => this.space.loaded?.hotspots.update(),
      work: () => this.space.work,
    }));
    this.space = new LazySpace(element, player);
    this.events = new StateEvents(element, player);
    this.inspection = new Inspection(element, {
      loader: player.loader,
      settings,
      choose: (finding) => commands.choose({ finding }),
      found: ({ phase }) => {
        if (settings().paused === undefined) set('paused', true);
        if (settings().phase === undefined) player.time.seek(phase);
        if (player.viewport.host.width >= WIDTH_FOR_SIDE_PANEL) this.inspection.panel ??= 'findings';
      },
    });
    const orbit: Orbit = (this.orbit = new Orbit({
      settings,
      moved: (leftFixedView) => {
        this.sync.orbited();
        if (leftFixedView) set('view', 'orbit');
        else player.picture.refresh();
        emit(element, 'change', { names: leftFixedView ? ['view', 'camera'] : ['camera'] });
      },
    }));
    this.sync = new Sync(element, { player, orbit, given: store.given, settings, set });
    this.steering = new LazyDrive(element, {
      store,
      solution: () => player.loader.solution,
      camera: () => orbit.camera,
      isVisible: () => player.viewport.isVisible,
      steer: (steering) => (store.steer(steering), this.announceChange(steering)),
    });
    new FocusKeeper(element);
  }

  get settings(): Settings {
    return this.store.resolved.settings;
  }

  /** Takes a setting from the page. A new `src` starts again, and `phase` seeks. */
  give(name: OptionName, value: unknown): void {
    const { store, asked, player } = this;
    const { time } = player;
    const { src = '', sync } = this.settings;
    const { hasEnded } = time;
    if (name === 'src') player.files = undefined;
    const isNewSource = name === 'src' && value !== store.given.src;
    const isNewFile = isNewSource && splitSource(String(value)).url !== splitSource(src).url;
    const held = time.phase === asked?.phase || sync !== undefined ? time.phase : undefined;
    // A `phase` set through the property is a single seek. Once shown, it gives way to a new link's phase.
    if (isNewSource && asked?.wasShown) store.give('phase', this.element.getAttribute('phase'));
    store.give(name, value);
    this.element.requestUpdate();
    if (name === 'paused' && !player.isPaused) time.restartIfEnded();
    this.sync.share();
    this.events.check();
    if (name === 'camera' || (isNewFile && sync === undefined)) this.orbit.reset();
    if (name === 'camera') this.sync.orbited();
    if (isNewSource) this.inspection.reset();
    if (!isNewSource && name !== 'phase') return;
    const phase = this.settings.phase ?? (isNewSource ? held : undefined);
    this.asked = { phase, wasShown: false };
    if (isNewSource) time.rewind(phase);
    else if (phase !== undefined) time.seek(phase);
    // It was the end of the last file that paused it, and not the page.
    if (isNewSource && hasEnded) this.set('paused', undefined);
  }

  render(): TemplateResult {
    const say = translator(PICTURE_LABELS, this.labels);
    const over = [this.steering.drive?.render(say), this.space.loaded?.hotspots.layer];
    return renderLayout({ ...this.state, say }, this.controls.loaded, over);
  }

  updated(): void {
    this.controls.loaded?.gestures.listenTo(this.element.renderRoot.querySelector('.surface')!);
    this.showPlayhead();
    if (this.asked && this.player.presenter.hasPicture) this.asked.wasShown = true;
  }

  private get state(): ViewerState {
    const { player, inspection } = this;
    const { loader, comparison, viewport, presenter } = player;
    const { settings, problems } = this.store.resolved;
    return {
      settings,
      problems: problems.concat(this.space.loaded?.hotspots.problems ?? []),
      labels: this.labels,
      markers: this.markers,
      hasSource: Boolean(player.source),
      isOpen: Boolean(loader.walker),
      isSolving: !loader.isCurrent && !loader.error,
      hasPicture: presenter.hasPicture,
      isReady: presenter.hasBeenPainted || Boolean(loader.error ?? presenter.error),
      progress: loader.progress,
      error: loader.error ?? presenter.error,
      clips: loader.clips,
      solution: loader.solution,
      ghost: comparison.ghost,
      ghostProblem: comparison.problem,
      ...player.time.stepping,
      isPaused: player.isPaused,
      drawMs: player.picture.drawMs,
      size: viewport.host,
      pixelRatio: viewport.pixelRatio,
      theme: viewport.theme,
      isVisible: viewport.isVisible,
      canFullscreen: this.element.ownerDocument.fullscreenEnabled,
      panel: inspection.panel,
      finding: inspection.finding,
      leg: inspection.leg,
      angles: inspection.angles,
    };
  }

  private createCommands(): Commands {
    const { element } = this;
    const change = (changes: RawSettings): void => {
      for (const [name, value] of Object.entries(changes)) this.set(name as OptionName, value);
      this.announceChange(changes);
    };
    return {
      change,
      choose: (choices) => (this.store.choose(choices), this.announceChange(choices)),
      togglePlay: () => change({ paused: !this.player.isPaused }),
      pauseAt: (phase) => {
        if (!this.player.isPaused) change({ paused: true });
        this.player.time.seek(phase);
      },
      orbitBy: (across, down) => this.orbit.orbitBy(across, down),
      zoomBy: (factor) => this.orbit.zoomBy(factor),
      resetCamera: () => this.orbit.goHome(),
      // A frame that lacks the permission refuses, and there is nothing more to be done.
      toggleFullscreen: () =>
        void (
          element.matches(':fullscreen')
            ? element.ownerDocument.exitFullscreen()
            : element.requestFullscreen?.()
        )?.catch(() => undefined),
      togglePanel: (panel) => this.inspection.togglePanel(panel),
      pickMarkers: (markers) => emit(element, 'markerclick', { markers }),
      pickLeg: (leg) => this.inspection.pickLeg(leg),
      pickFinding: (finding) => this.inspection.pickFinding(finding),
      closeGraph: () => this.inspection.closeGraph(),
      footChoices: () => this.player.loader.walker?.footChoices(),
      link: () => element.link(),
      export: (options) => element.export(options),
      render: () => element.requestUpdate(),
    };
  }

  private showPlayhead(): void {
    if (this.element.renderRoot) this.controls.loaded?.showPlayhead(this.element.renderRoot);
  }

  private announceChange(changes: RawSettings): void {
    this.element.requestUpdate();
    emit(this.element, 'change', { names: Object.keys(changes) });
  }
}
