// Drives the element that shows one model, through its public names.
import type { ClipReport } from '../analysis/report.js';
import { settingsFor, type Plan } from '../options/plan.js';
import { toAttribute } from '../options/settings.js';
import { attributeOf, type MotionSettings, type OptionName } from '../options/table.js';
import type { WalkerPreview } from '../walker-preview.js';
import type { Motion } from './entries.js';
import { FILE_ROLES, type FileRole, type Judgement, type Version } from './listing.js';

/** What the page's address holds, beside the model. */
const MOTION = ['clip', 'clipRange', 'gait'] as const;
const MANNER = ['view', 'overlays'] as const;
const LINKED = [
  ...MOTION,
  'fix',
  'legs',
  'forward',
  ...MANNER,
  'camera',
  'loopRange',
  'paused',
  'phase',
] as const;

export interface Shown {
  path: string;
  version: Version;
}

export class Viewer {
  readonly element: WalkerPreview = document.createElement('walker-preview');
  ghost: Shown | undefined;
  /** What the plan has set, for the motion that is playing. */
  private planned: MotionSettings = {};
  /** Until then, the camera is the element's own choice. */
  private isOrbited: boolean;

  /** `link` says how to show it. With no motion there, it opens on the clip that earned the verdict. */
  constructor(
    public shown: Shown,
    readonly plan: Plan,
    judgement: Judgement | undefined,
    link: URLSearchParams,
    read: (shown: Shown, role: FileRole) => Promise<Blob | null>,
  ) {
    const { element } = this;
    // The addresses name no version, so a save leaves the element's panels, camera and choices as they are.
    element.resolve = (url) => {
      const query =
        url === new URL(element.src!, document.baseURI).href ? 'src' : new URL(url).search.slice(1);
      const role = FILE_ROLES.find((known) => known === query);
      if (role) return read(this.shown, role);
      return query && this.ghost ? read(this.ghost, 'src') : null;
    };
    element.src = urlOf(shown.path);
    const worst = judgement?.report.clips?.find(({ verdict }) => verdict === judgement.status);
    const isLinked = MOTION.some((name) => link.has(attributeOf(name)));
    this.play(isLinked ? {} : this.motionOf(judgement, judgement?.status === 'pass' ? undefined : worst));
    for (const name of LINKED) {
      const text = link.get(attributeOf(name));
      if (text !== null) element.setAttribute(attributeOf(name), text);
    }
    this.followPlan();
    for (const type of ['change', 'report'] as const) element.addEventListener(type, () => this.followPlan());
    this.isOrbited = link.has('camera');
    element.addEventListener('change', ({ detail }) => (this.isOrbited ||= detail.names.includes('camera')));
    element.addEventListener('error', ({ detail }) => {
      // A save, or time since a link was made, can take a clip away.
      if (detail.code === 'unknown-clip') element.clip = element.clipRange = undefined;
    });
  }

  /** The report on what is playing. */
  get clip(): ClipReport | undefined {
    return this.element.report?.clips?.[0];
  }

  get motion(): Motion {
    const { gait, clips, clipRange, fix } = this.element;
    const clip = gait ? undefined : clips.find((name) => name === this.clip?.name);
    return { gait, clip, clipRange, fix: fix?.length ? [fix].flat() : undefined };
  }

  /** What differs from the way that it opens by itself. */
  get link(): [name: string, text: string][] {
    const { element, planned } = this;
    const live = {
      phase: element.paused && Number(element.phase.toFixed(4)),
      camera: this.isOrbited && element.camera.map((part) => Number(part.toFixed(2))),
    };
    return LINKED.flatMap((name) => {
      const value = name in live ? live[name as keyof typeof live] : element[name];
      const text = value === false || value === 'orbit' ? null : toAttribute(name, value);
      const isPlanned = text === toAttribute(name, (planned as Partial<Record<OptionName, unknown>>)[name]);
      return text === null || isPlanned || (!text && name !== 'paused') ? [] : [[attributeOf(name), text]];
    });
  }

  /** What the next model takes over. */
  get manner(): [name: string, text: string][] {
    return this.link.filter(([name]) => MANNER.some((kept) => kept === name));
  }

  /** How to play a clip of the verdict. Without one, the motion that the plan or else the element picks. */
  motionOf(judgement: Judgement | undefined, judged?: ClipReport): Motion {
    const { gait, clip, heading, aim } = this.plan.settings;
    const clips = judgement?.report.clips ?? [];
    // The element's own pick could be a clip that the plan skips.
    const wanted = judged ?? (judgement?.report.skippedClips ? clips[0] : undefined);
    if (!wanted || [gait, clip, heading, aim].some((value) => value !== undefined)) return { gait, clip };
    // A lone part of a clip is found again, with the faults of what was cut from it.
    const isOneOfSeveral = clips.some((other) => other !== wanted && other.name === wanted.name);
    return { clip: wanted.name, clipRange: isOneOfSeveral ? wanted.range : undefined };
  }

  play({ clip, gait, clipRange, fix }: Motion): void {
    Object.assign(this.element, { clip, gait });
    this.followPlan();
    const { planned } = this;
    Object.assign(this.element, { clipRange: clipRange ?? planned.clipRange, fix: fix ?? planned.fix });
  }

  pauseAt(phase: number): void {
    Object.assign(this.element, { paused: true, phase });
  }

  /** Another version of the same model. */
  show(version: Version): void {
    if (version.id === this.shown.version.id) return;
    this.shown = { ...this.shown, version };
    void this.element.load();
  }

  compare(ghost: Shown | undefined, name: string): void {
    if (ghost?.version.id === this.ghost?.version.id) return;
    this.ghost = ghost;
    this.element.compare = ghost && urlOf(ghost.path, `ghost=${encodeURIComponent(ghost.version.id)}`);
    this.element.labels = ghost && { ghostOf: `The ghost and the thin lanes are ${name}.` };
  }

  /** Each clip may have settings of its own. Only what differs is set, so the viewer's own choices stay. */
  private followPlan(): void {
    const { element, planned } = this;
    const next = settingsFor(this.plan, element.gait ?? element.clip ?? this.clip?.name);
    for (const name of Object.keys({ ...planned, ...next }) as (keyof MotionSettings)[]) {
      const value = next[name];
      if (name === 'clip' || name === 'gait' || JSON.stringify(value) === JSON.stringify(planned[name]))
        continue;
      const isFile = (name === 'clipSrc' || name === 'terrain') && this.shown.version.files[name];
      Object.assign(element, { [name]: isFile ? urlOf(String(value), name) : value });
    }
    this.planned = next;
  }
}

/** Only `resolve` answers it. The path gives messages and downloads their names. */
function urlOf(path: string, query?: string): string {
  return path.split('/').map(encodeURIComponent).join('/') + (query ? `?${query}` : '');
}
