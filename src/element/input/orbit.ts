import type { Settings, View } from '../../options/table.js';
import { clamp, wrapDegrees } from '../../math/core.js';
import type { CameraPlacement } from '../../scene/frame.js';

type Angles = [azimuth: number, elevation: number];

/** From the side and from above the walker heads to the right, the way the timeline runs. */
const VIEW_ANGLES: Record<View, Angles> = { orbit: [52, 19], side: [90, 0], front: [0, 0], top: [90, 90] };
/** When steering, the camera stands behind, so that up on a stick is ahead on screen. */
const DRIVING_ANGLES: Record<View, Angles> = { ...VIEW_ANGLES, orbit: [180, 34], top: [180, 90] };

/** It also stands back, to show where the walker is going. */
const DRIVING_ZOOM = 0.8;

export interface OrbitHost {
  settings(): Settings;
  /** The camera was moved; `leftFixedView` when that took it out of an orthographic view. */
  moved(leftFixedView: boolean): void;
}

/** Where a viewer has moved the camera, over what the settings say. */
export class Orbit {
  private angles: Angles | undefined;
  private zoom: number | undefined;

  constructor(private readonly host: OrbitHost) {}

  get camera(): CameraPlacement {
    return this.placementIn(this.host.settings().view);
  }

  /** The `camera` setting that gives this camera: the page's own, until a viewer moves it. */
  get setting(): Settings['camera'] {
    return (this.angles ?? this.zoom) === undefined ? this.host.settings().camera : this.live;
  }

  /** That of the `orbit` view, whichever is shown. */
  get live(): NonNullable<Settings['camera']> {
    const { azimuth, elevation, zoom } = this.placementIn('orbit');
    return [wrapDegrees(azimuth), elevation, zoom].map((value) => Number(value.toFixed(3))) as Orbit['live'];
  }

  copy(other: Orbit): void {
    this.angles = other.angles;
    this.zoom = other.zoom;
  }

  goHome(): void {
    this.reset();
    this.host.moved(false);
  }

  reset(): void {
    this.angles = undefined;
    this.zoom = undefined;
  }

  orbitBy(across: number, down: number): void {
    const { azimuth, elevation, view } = this.camera;
    this.angles = [azimuth + across, clamp(elevation + down, 2, 88)];
    this.host.moved(view !== 'orbit');
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.camera.zoom * factor, 0.4, 8);
    this.host.moved(false);
  }

  private placementIn(view: View): CameraPlacement {
    const { drive, camera: home } = this.host.settings();
    const preset = (drive ? DRIVING_ANGLES : VIEW_ANGLES)[view];
    const [azimuth, elevation] = view === 'orbit' ? (this.angles ?? home ?? preset) : preset;
    return {
      view,
      azimuth,
      elevation,
      zoom: this.zoom ?? home?.[2] ?? (drive ? DRIVING_ZOOM : 1),
    };
  }
}
