/** The controls' whole view of an element: state that they read, and commands that they send. */
import type { Finding } from '../../analysis/report.js';
import type { RawSettings, Resolved } from '../../options/settings.js';
import type { DownloadProgress } from '../../pipeline/url-source.js';
import type { ErrorDetail } from '../../rig/errors.js';
import type { FootChoices } from '../../session/foot-choices.js';
import type { Ghost, Solution } from '../../session/solution.js';
import type { LegAngles } from '../../workers/solver-client.js';
import type { Marker } from '../events.js';
import type { ExportedFile, ExportOptions } from '../export/types.js';
import type { Labels, PictureLabel, Say } from '../labels.js';
import type { PhaseRange, PlaybackState } from '../playback/playback.js';

export type Panel = 'findings' | 'tools' | 'feet';

export type ViewerState = Readonly<
  Resolved & {
    /** The page's translations. */
    labels: Labels | undefined;
    markers: readonly Marker[];
    /** Whether a model was asked for, is open in the solver, and has been drawn. */
    hasSource: boolean;
    isOpen: boolean;
    hasPicture: boolean;
    /** False until a first picture or an error is on screen. The controls then take their room, but are not painted. */
    isReady: boolean;
    /** True while `solution` may be for earlier settings. */
    isSolving: boolean;
    progress: DownloadProgress | undefined;
    error: ErrorDetail | undefined;
    clips: readonly string[];
    solution: Solution | undefined;
    /** What `compare` names, or else the original of a mended clip; and why the first is not shown. */
    ghost: Ghost | undefined;
    ghostProblem: string | undefined;
    playback: PlaybackState;
    /** Frames a second, and the phases that are played. */
    fps: number;
    range: PhaseRange;
    isPaused: boolean;
    /** Milliseconds that the last picture took. */
    drawMs: number;
    /** The element's, in CSS pixels. */
    size: { width: number; height: number };
    pixelRatio: number;
    theme: 'light' | 'dark';
    isVisible: boolean;
    canFullscreen: boolean;
    panel: Panel | undefined;
    finding: Finding | undefined;
    /** The highlighted leg, or -1, and its joint angles. */
    leg: number;
    angles: LegAngles;
  }
>;

export interface Commands {
  /** Changes how things are shown, which outlasts the file. */
  change(changes: RawSettings): void;
  /** Chooses a motion or corrects the rig, which lasts until the page sets that property or another `src`. */
  choose(choices: RawSettings): void;
  togglePlay(): void;
  pauseAt(phase: number): void;
  /** Degrees. */
  orbitBy(across: number, down: number): void;
  zoomBy(factor: number): void;
  resetCamera(): void;
  toggleFullscreen(): void;
  /** Opens a panel, or closes it if it is open. With none, closes whichever is. */
  togglePanel(panel?: Panel): void;
  pickMarkers(markers: Marker[]): void;
  /** -1 picks none. */
  pickLeg(leg: number): void;
  pickFinding(finding: Finding): void;
  closeGraph(): void;
  /** Undefined while no file is open. */
  footChoices(): Promise<FootChoices> | undefined;
  link(): string;
  export(options: ExportOptions): Promise<ExportedFile>;
  /** For a control whose own state has changed. */
  render(): void;
}

/** What the picture's frame and its status are given. */
export interface PictureProps extends ViewerState {
  readonly say: Say<PictureLabel>;
}

/** What each control is given. */
export interface ControlProps extends ViewerState {
  readonly say: Say;
  readonly commands: Commands;
  /** Listens on anything one timeline wide, and scrubs. */
  readonly scrub: EventListenerObject;
}

/** How much an element has room for. A wide one has its panel beside the picture. */
export interface Room {
  size: 'full' | 'compact' | 'none';
  isWide: boolean;
}

/** One entry of a menu. */
export interface Choice {
  label: string;
  /** Follows the label, and stays when that is cut short. */
  detail?: string;
  isCurrent: boolean;
  pick(): void;
}
