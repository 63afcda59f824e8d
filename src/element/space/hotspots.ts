/** Keeps an element's `hotspot` children on their nodes. */
import type { ReactiveElement } from 'lit';
import { newVec3, type Vec3 } from '../../math/core.js';
import { describeError, WalkerError } from '../../rig/errors.js';
import type { StageModel } from '../../scene/frame.js';
import { emit } from '../events.js';
import { isInRange } from '../playback/frames.js';
import type { Player } from '../player.js';
import { hotspots as styles } from '../styles/hotspots.js';
import { isOccluded } from './occlusion.js';
import { HOTSPOT_ATTRIBUTES, readHotspot, type HotspotPlace } from './read-hotspot.js';
import { shownFrameOf, type ShownFrame } from './shown-frame.js';

interface Hotspot {
  /** It holds the child's slot. The child itself is the page's to style. */
  anchor: HTMLElement;
  place?: HotspotPlace;
  problem?: string;
  /** Undefined until the solver has said. */
  isOccluded?: boolean;
  isVisible?: boolean;
}

/** Milliseconds between questions about what is hidden, while playing. Each poses every vertex. */
const OCCLUSION_INTERVAL = 100;
/** Of a cycle: a range that ends at 0.4 takes in a frame at 0.4. */
const RANGE_SLACK = 1e-6;

export class Hotspots {
  readonly styles = styles;
  /** It lies over the picture. */
  readonly layer = Object.assign(document.createElement('div'), { className: 'hotspots' });
  private readonly all = new Map<Element, Hotspot>();
  private readonly changes = new MutationObserver(() => this.reread());
  private model: StageModel | undefined;
  private placed: ShownFrame | undefined;
  private checking: Promise<void> | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly player: Player,
  ) {
    this.changes.observe(element, { subtree: true, attributeFilter: HOTSPOT_ATTRIBUTES });
  }

  /** One sentence for each hotspot that cannot be shown. */
  get problems(): string[] {
    return [...this.all.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Set until it is known which hotspots a picture at rest hides. */
  get work(): Promise<void> | undefined {
    return this.player.time.isRunning ? undefined : this.checking;
  }

  /** Follows the children and the picture. It is called as each picture is shown, so that both change at once. */
  update(): void {
    const { frame } = this.player.presenter;
    const children = [...this.element.children].filter(({ slot }) => slot.startsWith('hotspot'));
    const isSame = children.length === this.all.size && children.every((child) => this.all.has(child));
    // A pending update may bring the `src` that new children are meant for, and calls this again.
    if ((!isSame || frame?.model !== this.model) && !this.element.isUpdatePending)
      this.read(children, frame?.model);
    const shown = frame && children.length > 0 ? shownFrameOf(frame) : undefined;
    if (shown === this.placed && shown) return;
    this.placed = shown;
    this.layer.style.setProperty('--aspect', `${shown?.aspect ?? 1}`);
    for (const hotspot of this.all.values()) this.place(hotspot);
    this.announce();
    if (this.placed) this.checking ??= this.checkOcclusion();
  }

  private reread(): void {
    this.model = undefined;
    this.update();
  }

  private read(children: Element[], model: StageModel | undefined): void {
    const before = this.problems.join();
    [this.model, this.placed] = [model, undefined];
    for (const [child, { anchor }] of this.all) {
      if (children.includes(child)) continue;
      anchor.remove();
      this.all.delete(child);
    }
    for (const child of children) {
      // An anchor that stays in place keeps the focus.
      const hotspot = this.all.get(child) ?? { anchor: this.addAnchor() };
      this.all.set(child, hotspot);
      const { slot } = child;
      const { problem } = hotspot;
      const isFirst = children.find((other) => other.slot === slot) === child;
      hotspot.anchor.querySelector('slot')!.name = isFirst ? slot : 'unused';
      hotspot.place = hotspot.problem = undefined;
      try {
        if (!isFirst) throw new WalkerError('invalid-setting', 'Each hotspot needs a slot of its own.');
        hotspot.place = model && readHotspot(child, model);
      } catch (error) {
        const { code, message } = describeError(error);
        const detail = { code, message: (hotspot.problem = `${slot}: ${message}`), slot };
        if (hotspot.problem !== problem) queueMicrotask(() => emit(this.element, 'error', detail));
      }
    }
    if (this.problems.join() !== before) this.element.requestUpdate();
  }

  private addAnchor(): HTMLElement {
    const anchor = document.createElement('div');
    anchor.append(document.createElement('slot'));
    return this.layer.appendChild(anchor);
  }

  private place({ anchor, place }: Hotspot): void {
    const shown = this.placed;
    anchor.hidden = true;
    if (!shown || !place) return;
    const { frame } = shown;
    const [x, y] = shown.project(pointOf(shown, place));
    const isDue =
      !place.range || 'course' in frame || isInRange(frame.layers.at(-1)!.phase, place.range, RANGE_SLACK);
    anchor.hidden = !(isDue && Math.abs(x) <= 1 && Math.abs(y) <= 1);
    anchor.style.setProperty('--across', x.toFixed(5));
    anchor.style.setProperty('--down', (-y / shown.aspect).toFixed(5));
  }

  /** Asks the solver, one question at a time, until it has answered for the latest picture. */
  private async checkOcclusion(): Promise<void> {
    let checked: Map<Hotspot, HotspotPlace | undefined> | undefined;
    const isAnswered = (shown: ShownFrame): boolean =>
      shown === this.placed && [...this.all.values()].every((each) => checked!.get(each) === each.place);
    for (let shown = this.placed; shown; shown = isAnswered(shown) ? undefined : this.placed) {
      checked = new Map([...this.all.values()].map((hotspot) => [hotspot, hotspot.place]));
      await this.askAbout(shown);
      if (this.player.time.isRunning) await new Promise((resolve) => setTimeout(resolve, OCCLUSION_INTERVAL));
    }
    this.checking = undefined;
  }

  private async askAbout(shown: ShownFrame): Promise<void> {
    const asked = [...this.all.values()].flatMap((hotspot) => {
      const { place } = hotspot;
      return place ? { hotspot, place, point: pointOf(shown, place) } : [];
    });
    const points = asked.map(({ point }) => shown.project(point).slice(0, 2) as [number, number]);
    const { world, toClip } = shown;
    const hits = await this.player.loader.walker?.pick({ world, toClip, points });
    asked.forEach(({ hotspot, place, point }, index) => {
      hotspot.isOccluded = isOccluded(shown, place, point, hits?.[index]);
      hotspot.anchor.classList.toggle('occluded', hotspot.isOccluded);
    });
    this.announce();
  }

  private announce(): void {
    for (const [child, hotspot] of this.all) {
      const visible = hotspot.anchor.hidden
        ? false
        : hotspot.isOccluded === undefined
          ? undefined
          : !hotspot.isOccluded;
      if (visible === undefined || visible === hotspot.isVisible) continue;
      const wasKnown = hotspot.isVisible !== undefined;
      hotspot.isVisible = visible;
      const named = child.getAttribute('data-visibility-attribute') ?? '';
      child.toggleAttribute(`data-${/^[\w-]+$/.test(named) ? named : 'visible'}`, visible);
      if (visible || wasKnown)
        child.dispatchEvent(new CustomEvent('hotspot-visibility', { detail: { visible } }));
    }
  }
}

function pointOf(shown: ShownFrame, { node, position = newVec3() }: HotspotPlace): Vec3 {
  return shown.place(position, node);
}
