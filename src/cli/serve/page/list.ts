// The review page's list of models.
import type { ListedModel, Status } from '../catalog.js';
import type { Make } from './make.js';

export interface List {
  /** Draws the models, worst first, and gives them in that order. */
  show<Model extends ListedModel>(models: Model[], chosen: string | undefined): Model[];
}

export function createList(make: Make): List {
  const WORST_FIRST: Status[] = ['fail', 'unreadable', 'warn', 'unjudged', 'pass', 'waiting'];
  const holder = document.querySelector<HTMLElement>('#models')!;
  const search = document.querySelector<HTMLInputElement>('#search')!;
  /** Kept from one drawing to the next, so that focus and a click under way survive a new verdict. */
  const rows = new Map<string, HTMLElement>();
  let listed: ListedModel[] = [];
  let revealed: string | undefined;
  let only: Status | undefined;

  const filters = WORST_FIRST.slice(0, -1).map((status) => {
    const button = make('button', `badge ${status}`);
    button.onclick = () => {
      only = only === status ? undefined : status;
      filter();
    };
    return { status, button };
  });
  document.querySelector('#filters')!.append(...filters.map(({ button }) => button));
  search.oninput = filter;
  holder.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const links = [...holder.querySelectorAll<HTMLElement>('li:not([hidden]) a')];
    const next = step && links[links.indexOf(event.target as HTMLElement) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };

  function summaryOf({ report }: ListedModel): string {
    if (!report) return '';
    if (report.error) return report.error.code;
    const { clips } = report;
    const faults = clips.flatMap(({ findings }) => findings.filter(({ severity }) => severity !== 'info'));
    faults.sort((one, other) => Number(other.severity === 'error') - Number(one.severity === 'error'));
    if (faults.length > 0) return [...new Set(faults.map(({ code }) => code))].join(', ');
    if (clips.length === 0) return report.reason?.split('. ')[0] ?? '';
    return clips.length === 1 ? clips[0].name : `${clips.length} clips`;
  }

  function filter(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const model of listed) {
      const text = `${model.path} ${summaryOf(model)}`.toLowerCase();
      const matches = (only ?? model.status) === model.status && words.every((word) => text.includes(word));
      rows.get(model.path)!.hidden = !matches;
    }
    for (const { status, button } of filters) {
      const count = listed.filter((model) => model.status === status).length;
      button.textContent = `${count} ${status}`;
      button.hidden = count === 0 && only !== status;
      button.setAttribute('aria-pressed', String(only === status));
    }
    const hasMatch = holder.querySelector('li:not([hidden])') !== null;
    document.querySelector<HTMLElement>('#no-match')!.hidden = hasMatch || listed.length === 0;
  }

  function drawRow(model: ListedModel, isChosen: boolean): HTMLElement {
    const { path, status } = model;
    if (!rows.has(path)) rows.set(path, make('li', '', make('a', '')));
    const row = rows.get(path)!;
    const link = row.querySelector('a')!;
    const summary = summaryOf(model);
    link.setAttribute('aria-current', String(isChosen));
    if (row.dataset.drawn === status + summary) return row;
    row.dataset.drawn = status + summary;
    // A rig.json is known by its folder.
    const [, folder, name] = /^(.*?)([^/]+(?:\/rig\.json)?)$/s.exec(path)!;
    Object.assign(link, { href: `#${new URLSearchParams({ model: path })}`, title: path });
    link.replaceChildren(
      make('b', '', name),
      make('span', `badge ${status}`, status),
      make('small', 'soft', [folder, summary].filter(Boolean).join(' · ')),
    );
    return row;
  }

  return {
    show(models, chosen) {
      const rank = ({ status }: ListedModel): number => WORST_FIRST.indexOf(status);
      const byName = new Intl.Collator(undefined, { numeric: true }).compare;
      const sorted = [...models].sort(
        (one, other) => rank(one) - rank(other) || byName(one.path, other.path),
      );
      const paths = new Set(models.map(({ path }) => path));
      for (const [path, row] of rows) if (!paths.has(path) && rows.delete(path)) row.remove();
      const focused = document.activeElement as HTMLElement | null;
      let place = holder.firstChild;
      for (const model of sorted) {
        const row = drawRow(model, model.path === chosen);
        if (row === place) place = place.nextSibling;
        else holder.insertBefore(row, place);
      }
      if (holder.contains(focused)) focused!.focus({ preventScroll: true });
      listed = sorted;
      filter();
      if (chosen !== revealed) rows.get(chosen ?? '')?.scrollIntoView({ block: 'nearest' });
      revealed = chosen;
      return sorted;
    },
  };
}
