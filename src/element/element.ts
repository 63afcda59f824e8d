import { keyed } from 'lit/directives/keyed.js';
import type { FileReport } from '../analysis/report.js';
import type { OptionName, Settings } from '../options/table.js';
import type { Resolver } from '../workers/resolver.js';
import { ElementController } from './controller.js';
import { gatherFiles, type LocalFiles } from './dropped.js';
import type { Marker, WalkerPreviewEventMap } from './events.js';
import { takeSnapshot } from './export/take-snapshot.js';
import type { ExportedFile, ExportOptions } from './export/types.js';
import type { Labels } from './labels.js';
import { linkFor } from './link.js';
import { frameCountOf, frameOf, phaseAfterFootfalls, phaseAfterFrames } from './playback/frames.js';
import { SettingsElement } from './settings-element.js';
import type { NodePose, Picked, ScreenPoint } from './space/types.js';
import { adoptStyles } from './styles/adopt.js';
import { frame } from './styles/frame.js';
import { picture } from './styles/picture.js';
import { timeSliced } from './time-slice.js';

export interface Stats {
  /** Whether solving runs in a worker; false on the main-thread fallback, and before a file is open. */
  worker: boolean;
  /** Milliseconds that the last solve took, measuring and judging included. */
  solveMs: number;
}

/** Plays a rig's clip, or a generated gait, on a treadmill, and shows whether its feet plant. */
export class WalkerPreview extends SettingsElement {
  private readonly controller: ElementController = new ElementController(this, this.store, (name, value) =>
    this.setSetting(name, value),
  );
  private readonly player = this.controller.player;
  private resolver: Resolver | undefined;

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

  /** Seconds into the cycle, or since a reactive walker set off. Setting it seeks, also before the file has loaded. */
  get currentTime(): number {
    const { start, phase, duration } = this.player.time.playback;
    return this.player.pendingTime?.seconds ?? start + phase * duration;
  }

  set currentTime(seconds: number) {
    this.player.time.seekTime({ seconds });
  }

  /** The same in frames, counted from 0. */
  get frame(): number {
    return this.player.pendingTime?.frame ?? frameOf(this.player.time.stepping);
  }

  set frame(frame: number) {
    this.player.time.seekTime({ frame });
  }

  /** Frames in one cycle; 0 until there is one. */
  get frameCount(): number {
    return this.duration && frameCountOf(this.player.time.stepping);
  }

  get fps(): number | undefined {
    return this.player.time.stepping.fps || undefined;
  }

  set fps(value: number | undefined) {
    this.setSetting('fps', value);
  }

  /** Whether the playhead is at the end, under `once`. */
  get ended(): boolean {
    return this.player.time.hasEnded;
  }

  get camera(): NonNullable<Settings['camera']> {
    return this.controller.orbit.live;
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
    return this.controller.labels;
  }

  set labels(value: Labels | undefined) {
    this.controller.labels = value;
    this.requestUpdate();
  }

  /** The page's own notes on the timeline. Set a new array to change them. */
  get markers(): readonly Marker[] {
    return this.controller.markers;
  }

  set markers(value: readonly Marker[] | undefined) {
    this.controller.markers = Array.isArray(value) ? value : [];
    this.requestUpdate();
  }

  /** The rig and the verdict on the motion shown, as one entry of the command line's `files`. */
  get report(): FileReport | undefined {
    const { solution, failure } = this.player.loader;
    return solution?.report ?? failure;
  }

  /** The same for the ghost: what `compare` names, or else the original of a mended clip. */
  get compareReport(): FileReport | undefined {
    return this.player.comparison.report;
  }

  /** The names of the rig's nodes, parents first. */
  get nodes(): string[] {
    return [...(this.player.loader.walker?.nodes ?? [])];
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
    return this.player.loader.solution?.duration ?? 0;
  }

  get stats(): Stats {
    const { walker, solution } = this.player.loader;
    return { worker: walker?.isInWorker ?? false, solveMs: solution?.solveMs ?? 0 };
  }

  /** Plays, even for a user who prefers reduced motion. After the end, it starts again. */
  async play(): Promise<void> {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  /** Pauses, and moves by `count` frames, within any `loop-range`. */
  stepFrame(count = 1): void {
    this.pause();
    if (this.player.pendingTime?.frame !== undefined) this.frame += count;
    else this.phase = phaseAfterFrames(this.player.time.stepping, count);
  }

  /** Pauses, and moves by `count` touch-downs, within any `loop-range`. */
  stepFootfall(count = 1): void {
    this.pause();
    this.phase = phaseAfterFootfalls(this.player.time.stepping, count);
  }

  /** Where a node is in the frame on screen. It rejects with `unknown-node` if there is none of that name. */
  async pose(node: string): Promise<NodePose> {
    return (await this.controller.space.load()).pose(node);
  }

  /** Where a point of model space is on screen. */
  async project(position: ArrayLike<number>): Promise<ScreenPoint> {
    return (await this.controller.space.load()).project(position);
  }

  /** What the model shows at a point, in CSS pixels from the element's corner, if anything. */
  async pick(x: number, y: number): Promise<Picked | null> {
    return (await this.controller.space.load()).pick(x, y);
  }

  /** A URL of view.html that restores the clip, phase, camera and parameters. It throws where none could work. */
  link(): string {
    const { time, loader, comparison } = this.player;
    const { settings } = this.store.resolved;
    const { paused } = this;
    const camera = this.controller.orbit.setting;
    // Once a run's window has rolled on, a phase no longer names the same moment.
    const phase = time.playback.kind === 'run' && time.playback.start > 0 ? undefined : this.phase;
    const finding = paused && this.controller.inspection.finding ? settings.finding : undefined;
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
    this.controller.inspection.reset();
    if (this.sync === undefined) this.controller.orbit.reset();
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
        takeSnapshot(this.player, done.signal),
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
    this.controller.give(name, value);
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
    this.controller.updated();
  }

  protected override render(): unknown {
    // A canvas dies with the window that it was in, so each document gets a new one.
    return keyed(this.ownerDocument, this.controller.render());
  }

  private adoptStyles(): void {
    const { controls, space, steering } = this.controller;
    const lazy = [controls.loaded, steering.drive, space.loaded?.hotspots].flatMap(
      (part) => part?.styles ?? [],
    );
    adoptStyles(this.shadowRoot!, [frame, picture, ...lazy]);
  }
}
