// The list of models, with its search and filters.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { notesAmong } from '../entries.js';
import type { Omission } from '../listing.js';
import { codesOf, decisionOn, STATUSES, type Row, type Status } from '../rows.js';
import type { Selection } from '../selection.js';
import { counted } from '../../rig/counted.js';
import type { Props } from './props.js';
import { badge, DECIDED, joined } from './words.js';

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export class ModelList {
  private search = '';
  private status: Status | undefined;
  private revealed: string | undefined;

  constructor(private readonly onChange: () => void) {}

  render({ review: { rows, listing }, selection }: Props): unknown {
    const { search, status } = this;
    return guard([rows, selection.path, search, status], () => {
      const words = search.toLowerCase().split(/\s+/);
      const found = rows.filter((row) => words.every((word) => textOf(row).includes(word)));
      const visible = found.filter((row) => row.status === (status ?? row.status));
      const stop = visible.find(({ path }) => path === selection.path) ?? visible[0];
      const nameOf = shortNames(rows);
      const onKey = (event: KeyboardEvent): void => this.press(event, visible, selection);
      return html`<header>
          <h1>${listing?.title}</h1>
          <p class="soft" role="status">${listing ? progressOf(rows) : 'Opening…'}</p>
          <input
            type="search"
            aria-label="Search by name, finding or decision"
            placeholder="Name, finding or decision"
            @input=${({ target }: Event) => this.narrow((target as HTMLInputElement).value, this.status)}
            @keydown=${onKey}
          />
          <div class="filters">${STATUSES.map((each) => this.renderFilter(each, found))}</div>
        </header>
        <div class="rows">
          <ul @keydown=${onKey}>
            ${repeat(
              visible,
              ({ path }) => path,
              (row) => renderRow(row, nameOf(row.path), selection, row === stop),
            )}
          </ul>
          ${rows.length > 0 && visible.length === 0 ? html`<p class="soft">No model matches.</p>` : nothing}
        </div>
        ${renderOmissions(listing?.omissions ?? [])}`;
    });
  }

  /** Scrolls to a newly chosen row, and takes the focus along if it was in the list. */
  reveal(root: Element, path: string | undefined): void {
    const row = root.querySelector<HTMLElement>('.rows [aria-current=true]');
    if (!row || path === this.revealed) return;
    this.revealed = path;
    row.scrollIntoView({ block: 'nearest' });
    if (document.activeElement?.closest('.rows')) row.focus();
  }

  private renderFilter(status: Status, rows: Row[]): unknown {
    const { length } = rows.filter((row) => row.status === status);
    const isOn = status === this.status;
    if (length === 0 && !isOn) return nothing;
    return html`<button
      class="tag ${status}"
      aria-pressed=${isOn}
      @click=${() => this.narrow(this.search, isOn ? undefined : status)}
    >
      ${length} ${status}
    </button>`;
  }

  private narrow(search: string, status: Status | undefined): void {
    [this.search, this.status] = [search, status];
    this.onChange();
  }

  private press(event: KeyboardEvent, visible: Row[], selection: Selection): void {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const index = visible.findIndex(({ path }) => path === selection.path);
    const next = visible[index < 0 ? 0 : index + STEPS[event.key]];
    if (next) selection.choose(next.path);
  }
}

/** As much of the end of a path as tells it from the others. Every rig.json is known by its folder. */
function shortNames(rows: Row[]): (path: string) => string {
  const endsOf = (path: string): string[] =>
    path.split('/').map((_, index, steps) => steps.slice(-1 - index).join('/'));
  const counts = new Map<string, number>();
  for (const end of rows.flatMap(({ path }) => endsOf(path))) counts.set(end, (counts.get(end) ?? 0) + 1);
  return (path) => endsOf(path).find((end) => counts.get(end) === 1 && end !== 'rig.json') ?? path;
}

function renderRow(row: Row, name: string, selection: Selection, isTabStop: boolean): TemplateResult {
  const { path, status, judgement } = row;
  const decision = decisionOn(row.current);
  const state = stateOf(row);
  const detail = codesOf(judgement).join(', ');
  return html`<li>
    <button
      title=${path}
      aria-current=${path === selection.path}
      tabindex=${isTabStop ? 0 : -1}
      @click=${() => selection.choose(path)}
    >
      <b>${name}</b> ${badge(status)}
      <small><span class=${decision}>${state}</span>${state && detail ? ' · ' : ''}${detail}</small>
    </button>
  </li>`;
}

/** Where its review stands. */
function stateOf({ current, earlier, status }: Row): string {
  const version = status === 'absent' ? earlier[0] : current;
  const decision = decisionOn(version);
  const { length } = notesAmong(version?.entries ?? []);
  const isChanged = current && earlier.some(({ entries }) => entries.length > 0);
  return joined(
    decision === 'open' ? isChanged && 'Changed since review' : DECIDED[decision],
    length > 0 && counted(length, 'note'),
  );
}

function textOf(row: Row): string {
  const decision = decisionOn(row.current) === 'open' ? 'open' : '';
  return [row.path, row.status, decision, stateOf(row), ...codesOf(row.judgement)].join(' ').toLowerCase();
}

function progressOf(rows: Row[]): string {
  const present = rows.filter(({ status }) => status !== 'absent');
  const judged = present.filter(({ status }) => status !== 'waiting').length;
  const decided = present.filter(({ current }) => decisionOn(current) !== 'open').length;
  const models = counted(present.length, 'model');
  return judged < present.length ? `Judged ${judged} of ${models}…` : `${models}, ${decided} decided`;
}

function renderOmissions(omissions: Omission[]): unknown {
  const total = omissions.reduce((sum, { files, unnamed = 0 }) => sum + files.length + unnamed, 0);
  if (total === 0) return nothing;
  return html`<details class="omissions">
    <summary>${counted(total, 'file')} skipped</summary>
    ${omissions.map(
      ({ message, files }) =>
        html`<p>${message}</p>
          <ul>
            ${files.map((file) => html`<li>${file}</li>`)}
          </ul>`,
    )}
  </details>`;
}
