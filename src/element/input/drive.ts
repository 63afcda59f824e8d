import { html, svg, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import type { RawSettings, Resolved } from '../../options/settings.js';
import type { Settings } from '../../options/table.js';
import { toDegrees, toRadians, wrapDegrees } from '../../math/core.js';
import type { CameraPlacement } from '../../scene/frame.js';
import type { Solution } from '../../session/solution.js';
import { Clock } from '../clock.js';
import { drive as styles } from '../styles/drive.js';
import type { PictureLabel, Say } from '../labels.js';
import { windowOf } from '../window.js';
import { gamepadStick, keyStick, steeringKeyOf, stickOf, type Stick, type StickRole } from './sticks.js';

/** CSS pixels that a thumb travels to push a stick all the way. */
const THUMB_TRAVEL = 36;
/** Stick deflection is rounded to this many levels, so that a trembling thumb asks for no new solve. */
const PACE_LEVELS = 10;
/** Fractions of the forward speed that legs manage sideways and backward. */
const SIDEWAYS_PACE = 0.5;
const BACKWARD_PACE = 0.8;

export interface DriveHost {
  /** The settings with steering applied, and without. */
  store: Readonly<{ resolved: Resolved; unsteered: Settings; isSteered: boolean }>;
  solution(): Solution | undefined;
  camera(): CameraPlacement;
  isVisible(): boolean;
  steer(steering: RawSettings): void;
}

/** A finger on the picture: the left half moves and the right half aims. Positions are CSS pixels in it. */
interface Thumb {
  role: StickRole;
  start: Stick;
  now: Stick;
}

/** Twin-stick steering. It listens on the picture alone, so the page keeps its keys unless that has focus. */
export class Drive implements ReactiveController {
  readonly styles = styles;
  private readonly keys = new Set<string>();
  private readonly thumbs = new Map<number, Thumb>();
  private pointerAim: Stick | undefined;
  private surface: HTMLElement | undefined;
  private isFocused = false;
  private readonly polling: Clock;
  /** What was last asked for, as JSON. */
  private lastSteering = '';
  /** Once the viewer has moved it, it stands when they let go. */
  private state: 'untouched' | 'moving' | 'standing' = 'untouched';

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: DriveHost,
  ) {
    // Gamepads send no events.
    this.polling = new Clock(element, () => this.steer());
    element.addController(this);
  }

  private get isActive(): boolean {
    return this.isFocused && Boolean(this.host.store.resolved.settings.drive);
  }

  hostUpdated(): void {
    this.listenTo(this.element.renderRoot.querySelector('.surface')!);
    if (!this.host.store.isSteered) this.state = 'untouched';
    // The page may have changed the gait.
    else this.steer();
    if (this.isActive && this.host.isVisible()) this.polling.start();
    else this.polling.stop();
  }

  hostDisconnected(): void {
    this.polling.stop();
    this.setFocus(false);
  }

  /** The compass, and a ring under each thumb. */
  render(say: Say<PictureLabel>): TemplateResult | undefined {
    const { drive, heading = 0, aim = 0 } = this.host.store.resolved.settings;
    if (!drive) return undefined;
    const ahead = this.host.camera().azimuth + 180;
    const isMoving = this.state !== 'standing' || !this.host.store.isSteered;
    const label = say(isMoving ? 'moving' : 'standing', {
      heading: Math.round(heading),
      aim: Math.round(aim),
    });
    return html`<svg class="compass" part="compass" viewBox="-24 -24 48 48" role="img" aria-label=${label}>
        <circle r="23" />
        <path class="aim" transform="rotate(${aim - ahead})" d="M0 0-9-19.5A21.5 21.5 0 0 1 9-19.5z" />
        <path
          class="heading"
          transform="rotate(${heading - ahead})"
          d=${isMoving ? 'M0 0V-17m-5 5 5-5 5 5' : 'M0 0v0'}
        />
      </svg>
      <svg class="thumbs" aria-hidden="true">
        ${Array.from(this.thumbs.values(), ({ start, now }) => {
          const { x = 0, y = 0 } = thumbStick({ start, now }) ?? {};
          return svg`<circle cx=${start.x} cy=${start.y} r=${THUMB_TRAVEL} />
            <circle cx=${start.x + x * THUMB_TRAVEL} cy=${start.y - y * THUMB_TRAVEL} r="16" />`;
        })}
      </svg>
      <small class="prompt">${say(this.prompt)}</small>`;
  }

  private get prompt(): PictureLabel {
    if (matchMedia('(pointer: coarse)').matches) return 'steerByTouch';
    return this.isFocused ? 'steerByKeys' : 'steerByClick';
  }

  private listenTo(surface: HTMLElement): void {
    if (surface === this.surface) return;
    this.surface = surface;
    surface.addEventListener('focus', () => this.setFocus(true));
    surface.addEventListener('blur', () => this.setFocus(false));
    surface.addEventListener('keydown', (event) => this.press(event));
    surface.addEventListener('keyup', (event) => this.press(event));
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      surface.addEventListener(type, (event) => this.point(event, surface));
    }
    this.setFocus(surface.matches(':focus'));
  }

  private setFocus(isFocused: boolean): void {
    this.isFocused = isFocused;
    this.keys.clear();
    if (!isFocused) this.thumbs.clear();
    this.steer();
    this.element.requestUpdate();
  }

  private press(event: KeyboardEvent): void {
    const key = steeringKeyOf(event);
    if (!key || !this.isActive) return;
    if (event.type === 'keyup') this.keys.delete(key);
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else this.keys.add(key);
    event.preventDefault();
    this.steer();
  }

  private point(event: PointerEvent, surface: HTMLElement): void {
    if (event.type === 'pointerdown' && this.host.store.resolved.settings.drive)
      surface.focus({ preventScroll: true });
    if (!this.isActive) return;
    const { clientWidth: width, clientHeight: height } = surface;
    // The box is as CSS transforms have scaled it.
    const box = surface.getBoundingClientRect();
    const now = {
      x: ((event.clientX - box.left) * width) / box.width,
      y: ((event.clientY - box.top) * height) / box.height,
    };
    const thumb = this.thumbs.get(event.pointerId);
    if (event.pointerType !== 'touch') {
      // The belt is seen at a slant, so a step up the screen is a longer way across it.
      const slant = Math.max(0.3, Math.sin(toRadians(this.host.camera().elevation)));
      this.pointerAim = stickOf(
        (now.x - width / 2) / THUMB_TRAVEL,
        (height / 2 - now.y) / slant / THUMB_TRAVEL,
      );
    } else if (event.type === 'pointerdown') {
      this.thumbs.set(event.pointerId, { role: now.x < width / 2 ? 'move' : 'aim', start: now, now });
    } else if (thumb && event.type === 'pointermove') {
      thumb.now = now;
    } else {
      this.thumbs.delete(event.pointerId);
    }
    this.steer();
    this.element.requestUpdate();
  }

  private stickFor(role: StickRole): Stick | undefined {
    if (!this.isActive) return undefined;
    const thumb = [...this.thumbs.values()].find((candidate) => candidate.role === role);
    return (
      keyStick(this.keys, role) ??
      (thumb && thumbStick(thumb)) ??
      gamepadStick(windowOf(this.element).navigator, role === 'move' ? 0 : 1)
    );
  }

  private steer(): void {
    const { store } = this.host;
    const solution = this.host.solution();
    const move = this.stickFor('move');
    const aimStick = this.stickFor('aim') ?? this.pointerAim;
    this.pointerAim = undefined;
    if (!solution || !(move || aimStick || store.isSteered)) return;

    if (move || this.state === 'moving') this.state = move ? 'moving' : 'standing';
    const before = store.resolved.settings;
    const heading = move ? this.directionOf(move) : (before.heading ?? 0);
    const aim = aimStick ? this.directionOf(aimStick) : (before.aim ?? 0);
    const pace = move
      ? this.paceFor(move, heading - aim, solution)
      : this.state === 'standing' && this.standstill();
    const steering = { heading, aim, ...pace };
    if (store.isSteered && JSON.stringify(steering) === this.lastSteering) return;
    this.lastSteering = JSON.stringify(steering);
    this.host.steer(steering);
  }

  /** A clip cannot stand still, but any rig with legs can hold a gait with no stride and no lift. */
  private standstill(): RawSettings {
    const { gait = 'walk', ignore = [] } = this.host.store.unsteered;
    if (gait === 'reactive') return { speed: 0, turn: 0 };
    return { gait, speed: 0, exaggerate: 0, turn: 0, ignore: [...ignore, 'no-stance'] };
  }

  /** `travel` is the direction of travel, in degrees from where the body looks. */
  private paceFor({ x, y }: Stick, travel: number, { usualSpeed, isGaitByDefault }: Solution): RawSettings {
    const { gait, speed } = this.host.store.unsteered;
    // A clip has only one speed at which its feet plant.
    if (gait === undefined && !isGaitByDefault) return { clip: null, speed: null };
    const ahead = Math.cos(toRadians(travel));
    const reach =
      1 / Math.hypot(ahead / (ahead > 0 ? 1 : BACKWARD_PACE), Math.sin(toRadians(travel)) / SIDEWAYS_PACE);
    const fraction = Math.round(Math.hypot(x, y) * PACE_LEVELS) / PACE_LEVELS;
    // While a clip still plays, the gait's usual speed is not known.
    return { speed: Number((fraction * (speed || reach * usualSpeed)).toPrecision(3)) || null };
  }

  /** Whole degrees clockwise from the rig's forward. Up the screen is away from the camera. */
  private directionOf({ x, y }: Stick): number {
    return wrapDegrees(Math.round(this.host.camera().azimuth + 180 + toDegrees(Math.atan2(x, y))));
  }
}

function thumbStick({ start, now }: Pick<Thumb, 'start' | 'now'>): Stick | undefined {
  return stickOf((now.x - start.x) / THUMB_TRAVEL, (start.y - now.y) / THUMB_TRAVEL);
}
