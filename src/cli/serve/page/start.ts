import type { ClipReport } from '../../../analysis/report.js';
import type { Listing } from '../catalog.js';
import type { Actions, Details } from './details.js';
import type { List } from './list.js';
import type { Viewer } from './viewer.js';

/** The address's fragment holds the choice of model, and how it is shown. */
export function startPage(list: List, details: Details, viewer: Viewer): void {
  /** Milliseconds between asking what has changed. */
  const POLL_INTERVAL = 400;
  /** Milliseconds to wait for the worst model to be known, before opening the worst so far. */
  const PATIENCE = 2500;
  /** Milliseconds that the address lags a drag: browsers limit how often it may change. */
  const LINK_DELAY = 200;
  const MOTION = ['clip', 'clip-range', 'gait'];
  const LINKED = [...MOTION, 'legs', 'forward', 'view', 'overlays', 'paused', 'phase'];

  const part = (id: string): HTMLElement => document.getElementById(id)!;
  const link = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));
  let listing: Listing | undefined;
  let shown: { path: string; version: number } | undefined;
  let linkTimer: ReturnType<typeof setTimeout> | undefined;

  const actions: Actions = {
    playClip(clip, range) {
      const playing = viewer.element!.report?.clips?.[0];
      if (playing?.name === clip && String(playing.range) === String(range)) return;
      const isOwn =
        viewer.element!.clips.includes(clip) && !listing!.attributes.some(([name]) => name === 'gait');
      Object.assign(
        viewer.element!,
        isOwn ? { clip, clipRange: rangeToPlay(clip, range), gait: undefined } : { gait: clip },
      );
    },
    pauseAt(phase) {
      Object.assign(viewer.element!, { paused: true, phase });
    },
  };

  /** Only one of several parts of a clip is named. A lone one is found again, with the faults of what was cut from it. */
  function rangeToPlay(name: string, range: ClipReport['range']): ClipReport['range'] {
    const { report } = listing!.models.find(({ path }) => path === link().get('model'))!;
    const isFlagged = listing!.attributes.some(([flag]) => flag === 'clip-range');
    return isFlagged || report!.clips!.filter((clip) => clip.name === name).length > 1 ? range : undefined;
  }

  function open({ url, version, report, status }: Listing['models'][number]): void {
    const linked = [...link()].filter(([name]) => LINKED.includes(name));
    const isLinked = linked.some(([name]) => MOTION.includes(name));
    const flags = listing!.attributes.filter(([name]) => !isLinked || !MOTION.includes(name));
    // Opens on the clip that decided the verdict.
    const worst = report?.clips?.find(({ verdict }) => verdict === status && verdict !== 'pass');
    const isFree = !isLinked && !flags.some(([name]) => [...MOTION, 'heading', 'aim'].includes(name));
    if (worst && isFree)
      linked.push(
        ['clip', worst.name],
        ['clip-range', rangeToPlay(worst.name, worst.range)?.join(' ') ?? ''],
      );
    const manner = viewer.choices().filter(([name]) => name === 'view' || name === 'overlays');
    viewer.open(`${url}?v=${version}`, [...flags, ...manner, ...linked]);
  }

  function showChosen(): void {
    const path = link().get('model');
    const model = listing!.models.find((other) => other.path === path);
    part('absence').hidden = Boolean(model);
    if (!model) {
      viewer.close();
      part('absence').textContent = path
        ? `${path} is not in the folder. It will show here when it is.`
        : listing!.models.length > 0
          ? 'Judging…'
          : 'There are no models here yet. Save one into the folder, and it will appear.';
    } else if (model.path !== shown?.path) open(model);
    else if (model.version !== shown.version) void viewer.reload(`${model.url}?v=${model.version}`);
    shown = model;
    if (model) details.show(model, viewer.element!.report, actions);
    document.title = `${path ?? listing!.folder} · walker-preview`;
  }

  function showAll(): void {
    if (!listing) return;
    const { folder, models } = listing;
    const judged = models.filter(({ status }) => status !== 'waiting').length;
    const [worst] = list.show(models, link().get('model') ?? undefined);
    if (worst && !link().has('model') && (judged === models.length || performance.now() > PATIENCE)) {
      history.replaceState(null, '', `#${new URLSearchParams({ model: worst.path })}`);
      return showAll();
    }
    part('folder').textContent = folder;
    const count = `${models.length} model${models.length === 1 ? '' : 's'}`;
    part('progress').textContent =
      judged < models.length ? `Judged ${judged} of ${count}…` : `${count} · reloads on save`;
    showChosen();
  }

  async function poll(): Promise<void> {
    const query = new URLSearchParams({ since: String(listing?.revision), chosen: shown?.path ?? '' });
    try {
      const response = await fetch(`/models.json?${query}`);
      const isNew = response.status !== 204;
      if (isNew) listing = await response.json();
      if (isNew || !shown || document.body.className) showAll();
      document.body.className = '';
    } catch {
      document.body.className = 'stopped';
      part('progress').textContent = 'The server has stopped.';
    }
    // A hidden tab gets no frames, so it stops polling.
    setTimeout(() => requestAnimationFrame(poll), POLL_INTERVAL);
  }

  viewer.onChange = () => {
    if (shown?.path !== link().get('model')) return;
    showChosen();
    clearTimeout(linkTimer);
    linkTimer = setTimeout(() => {
      if (shown?.path !== link().get('model')) return;
      history.replaceState(null, '', `#${new URLSearchParams([['model', shown.path], ...viewer.choices()])}`);
    }, LINK_DELAY);
  };
  addEventListener('hashchange', () => {
    shown = undefined;
    showAll();
  });
  void poll();
}
