// Which model and version are on the stage. The address's fragment holds the model, and how it is shown.
import type { Review } from './review.js';
import type { ReviewedVersion, Row } from './rows.js';
import { Viewer, type Shown } from './viewer.js';

/** Milliseconds to wait for the worst model to be known, before opening the worst so far. */
const PATIENCE = 5000;
/** Milliseconds that the address lags a drag: browsers limit how often it may change. */
const LINK_DELAY = 200;

export class Selection {
  path: string | undefined;
  /** It outlasts its row, since many programs save by deleting a file and writing it anew. */
  viewer: Viewer | undefined;
  /** The ids of an earlier version that is looked at, and of the ghost. */
  private earlierId: string | undefined;
  private ghostId: string | undefined;
  /** How the next viewer starts. */
  private link = new URLSearchParams();
  private isPatient = true;
  private linkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly review: Review,
    private readonly onChange: () => void,
  ) {
    const readAddress = (): void => this.open(new URLSearchParams(location.hash.slice(1)));
    addEventListener('hashchange', readAddress);
    readAddress();
    setTimeout(() => ((this.isPatient = false), onChange()), PATIENCE);
  }

  get row(): Row | undefined {
    return this.review.rows.find(({ path }) => path === this.path);
  }

  /** The version that notes and decisions are about. */
  get version(): ReviewedVersion | undefined {
    const { row } = this;
    const earlier = row?.earlier.find(({ id }) => id === this.earlierId);
    return earlier ?? (row?.status === 'absent' ? row.earlier[0] : row?.current);
  }

  get shown(): Shown | undefined {
    const { path, version } = this;
    return version && { path: path!, version };
  }

  /** The viewer, if it shows that version. */
  get playing(): Viewer | undefined {
    return this.viewer?.shown.version.id === this.version?.id ? this.viewer : undefined;
  }

  /** What the model can be compared with: its other versions, and then the other models. */
  get rivals(): Shown[] {
    const { row, version } = this;
    const all = [
      ...[row?.current, ...(row?.earlier ?? [])].map((other) => ({ path: this.path!, version: other })),
      ...this.review.rows.flatMap(({ path, current }) =>
        path === this.path ? [] : { path, version: current },
      ),
    ];
    return all.filter(
      (other): other is typeof other & Shown =>
        !!other.version?.files.src && other.version.id !== version?.id,
    );
  }

  choose(path: string | undefined): void {
    if (path === this.path) return;
    const link = new URLSearchParams(
      path === undefined ? [] : [['model', path], ...(this.viewer?.manner ?? [])],
    );
    history.replaceState(null, '', `#${link}`);
    this.open(link);
  }

  chooseVersion(id: string): void {
    this.earlierId = id === this.row?.current?.id ? undefined : id;
    this.onChange();
  }

  chooseGhost(id: string): void {
    this.ghostId = id;
    this.onChange();
  }

  /** Brings the viewer in line with the listing. Call before each render. */
  follow(): void {
    const { rows } = this.review;
    const isWaiting = (row: Row): boolean => row.status === 'waiting';
    if (!this.path && rows[0] && !isWaiting(rows[0]) && !(this.isPatient && rows.some(isWaiting)))
      this.choose(rows[0].path);

    const { row, shown } = this;
    // A model is opened only with its verdict, which says what clip to play.
    if (!row || !shown?.version.files.src) return;
    // Settings that do not fit a model would leave nothing to look at.
    const plan = row.judgement?.report.error ? { settings: {} } : row.plan;
    const isStale = row.judgement && JSON.stringify(plan) !== JSON.stringify(this.viewer?.plan);
    if (this.viewer && isStale) {
      const camera = this.viewer.link.filter(([name]) => name === 'camera');
      this.link = new URLSearchParams([...this.viewer.manner, ...camera]);
      this.viewer = undefined;
    }
    this.viewer ??= this.watch(
      new Viewer(shown, plan, row.judgement, this.link, (what, role) => this.review.read(what, role)),
    );
    this.viewer.show(shown.version);
    const ghost = this.ghostId ? this.rivals.find(({ version }) => version.id === this.ghostId) : undefined;
    this.viewer.compare(ghost, ghost?.path === this.path ? 'the other version' : (ghost?.path ?? ''));
  }

  private open(link: URLSearchParams): void {
    this.link = link;
    this.path = link.get('model') ?? undefined;
    this.viewer = this.earlierId = this.ghostId = undefined;
    this.onChange();
  }

  private watch(viewer: Viewer): Viewer {
    const changed = (): void => {
      this.onChange();
      clearTimeout(this.linkTimer);
      this.linkTimer = setTimeout(() => {
        if (viewer !== this.viewer) return;
        history.replaceState(null, '', `#${new URLSearchParams([['model', this.path!], ...viewer.link])}`);
      }, LINK_DELAY);
    };
    for (const type of ['report', 'comparereport', 'error', 'change', 'play', 'pause'])
      viewer.element.addEventListener(type, changed);
    viewer.element.addEventListener('timeupdate', () => viewer.element.paused && changed());
    return viewer;
  }
}
