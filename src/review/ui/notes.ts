// Notes: the form that pins one to a frame and a bone, their pins on the model, and their list.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { notesAmong, type Motion, type Note } from '../entries.js';
import { numberOf, type ReviewedVersion } from '../rows.js';
import type { Viewer } from '../viewer.js';
import type { Props } from './props.js';
import { joined, signatureOf } from './words.js';

/** CSS pixels that a pointer may travel in a click. More is a drag of the camera. */
const CLICK_SLOP = 4;
/** The share of a cycle, before and after its frame, for which a note's pin shows. */
const PIN_REACH = 0.06;

interface Draft {
  text: string;
  node: string;
}

export class Notes {
  /** By path, so that a half-typed note stays with its model, also through a save. */
  private readonly drafts = new Map<string | undefined, Draft>();
  private readonly watched = new WeakSet<Viewer>();

  constructor(private readonly onChange: () => void) {}

  renderForm({ review, selection: { path, shown, playing } }: Props): TemplateResult {
    const draft = this.draftOf(path);
    const element = playing?.clip && playing.element;
    const nodes = element?.nodes ?? [];
    const submit = (event: Event): void => {
      event.preventDefault();
      const text = draft.text.trim();
      if (!text || !shown) return;
      const node = nodes.find((name) => name === draft.node);
      const moment = element
        ? { ...playing.motion, phase: element.phase, frame: element.frame, node }
        : { phase: 0 };
      this.drafts.delete(path);
      void review.write(shown, { kind: 'note', text, ...moment });
      this.onChange();
    };
    const edit = ({ target }: Event): void => {
      const { name, value } = target as HTMLInputElement;
      draft[name as keyof Draft] = value;
      this.onChange();
    };
    // A note is about the pose that was showing when the reviewer began to write it.
    return html`<form class="line" autocomplete="off" @submit=${submit} @input=${edit}>
      <input
        name="text"
        aria-label="A note on this frame"
        placeholder=${element ? 'Write a note. Click the model to pin it to a bone.' : 'Write a note'}
        required
        .value=${live(draft.text)}
        @focus=${() => element?.pause()}
      />
      <select name="node" aria-label="Bone" ?hidden=${!element}>
        ${guard([String(nodes), draft, draft.node], () =>
          ['', ...nodes].map(
            (node) =>
              html`<option value=${node} .selected=${live(node === draft.node)}>
                ${node || 'No bone'}
              </option>`,
          ),
        )}
      </select>
      <button class="primary" ?disabled=${!shown}>
        ${element?.paused ? `Pin to frame ${element.frame}` : 'Pin note'}
      </button>
    </form>`;
  }

  /** The element's children. It also puts the notes on the element's timeline. */
  renderPins(props: Props): unknown {
    const { path, version, playing } = props.selection;
    if (!playing) return nothing;
    this.watch(playing);
    const { element } = playing;
    const all = notesAmong(version!.entries);
    const notes = playing.clip ? all.filter((note) => isSameMotion(note, playing.motion)) : [];
    const markers = notes.map(({ phase, text }) => ({ phase, text }));
    if (JSON.stringify(markers) !== JSON.stringify(element.markers)) element.markers = markers;

    const { nodes } = element;
    const { node } = this.draftOf(path);
    const rangeOf = ({ phase }: Note): string => `${(phase + 1 - PIN_REACH) % 1} ${(phase + PIN_REACH) % 1}`;
    return html`${notes
      .filter((note) => nodes.includes(note.node!))
      .map(
        (note, index) =>
          html`<span class="pin" slot="hotspot-${index}" data-node=${note.node!} data-range=${rangeOf(note)}>
            <b>${all.indexOf(note) + 1}</b><span>${note.text}</span>
          </span>`,
      )}
    ${nodes.includes(node) ? html`<span class="pin draft" slot="hotspot-draft" data-node=${node}><b>+</b><span>${node}</span></span>` : nothing}`;
  }

  /** Notes on the version before stay in sight, so that the reviewer can see whether they were answered. */
  renderList(props: Props): unknown {
    const { row, version } = props.selection;
    if (!row || !version) return nothing;
    const hasNotes = ({ entries }: ReviewedVersion): boolean => notesAmong(entries).length > 0;
    const before = row.earlier.slice(row.earlier.indexOf(version) + 1).find(hasNotes);
    const list = ({ entries }: ReviewedVersion, isNumbered: boolean): TemplateResult =>
      html`<ul>
        ${repeat(
          notesAmong(entries),
          ({ id }) => id,
          (note, index) => renderNote(props, note, isNumbered ? index + 1 : undefined),
        )}
      </ul>`;
    return html`<section class="notes">
      <h3>Notes</h3>
      <div class="scroller">
        ${hasNotes(version) ? list(version, true) : html`<p class="soft">None on this version.</p>`}
        ${
          before &&
          html`<h4>On ${numberOf(row, before)}, an earlier version</h4>
            ${list(before, false)}`
        }
      </div>
    </section>`;
  }

  private draftOf(path: string | undefined): Draft {
    if (!this.drafts.has(path)) this.drafts.set(path, { text: '', node: '' });
    return this.drafts.get(path)!;
  }

  /** A click on a paused model picks the bone for the next note. */
  private watch(viewer: Viewer): void {
    if (this.watched.has(viewer)) return;
    this.watched.add(viewer);
    const { element } = viewer;
    let pressed = [0, 0];
    element.addEventListener('pointerdown', (event) => {
      pressed = [(event as PointerEvent).x, (event as PointerEvent).y];
    });
    element.addEventListener('click', async (event) => {
      const { x, y } = event as PointerEvent;
      const isOnPicture = (event.composedPath()[0] as Element).closest('[part~=picture]');
      if (!isOnPicture || !element.paused || Math.hypot(x - pressed[0], y - pressed[1]) > CLICK_SLOP) return;
      const { left, top } = element.getBoundingClientRect();
      const picked = await element.pick(x - left, y - top).catch(() => null);
      this.draftOf(viewer.shown.path).node = picked?.node ?? '';
      if (picked) document.querySelector<HTMLElement>('walker-review [name=text]')!.focus();
      this.onChange();
    });
  }
}

function renderNote(
  { review, selection, tell }: Props,
  note: Note,
  number: number | undefined,
): TemplateResult {
  const { text, clip, gait, fix, phase, frame, node } = note;
  const show = (): void => {
    selection.playing?.play(note);
    selection.playing?.pauseAt(phase);
  };
  const remove = async (): Promise<void> => {
    await review.remove([note]);
    tell({ text: 'The note is removed.', undo: () => review.restore(note) });
  };
  const moment = frame === undefined ? phase && `phase ${phase.toFixed(2)}` : `frame ${frame}`;
  return html`<li>
    <button class="note-text" @click=${show}>
      <b>${number}</b>
      <span>${text}</span>
      <small>${joined(gait ?? clip, fix && 'mended', moment, node)}</small>
      <small>${signatureOf(note)}</small>
      ${review.store.entries.unsaved.has(note.id) ? html`<small class="changes">Not saved</small>` : nothing}
    </button>
    <button class="plain" aria-label="Remove the note: ${text}" @click=${remove}>×</button>
  </li>`;
}

function isSameMotion(one: Motion, other: Motion): boolean {
  return (['clip', 'gait', 'clipRange'] as const).every((name) => String(one[name]) === String(other[name]));
}
