// The review app's element. It holds what is chosen and what is being typed, and lays out the parts.
import { html, LitElement, nothing, render, type TemplateResult } from 'lit';
import { saveFile } from '../element/ui/save-file.js';
import { causeOf } from '../formats/problems.js';
import type { Source } from './listing.js';
import { Review } from './review.js';
import { Selection } from './selection.js';
import type { Store } from './store.js';
import { renderDecision } from './ui/decision.js';
import { renderFindings } from './ui/findings.js';
import { ModelList } from './ui/list.js';
import { Notes } from './ui/notes.js';
import type { Notice, Props } from './ui/props.js';
import { renderStage } from './ui/stage.js';
import { styles } from './ui/styles.js';

const UNSAVED =
  "Not saved: this browser's storage is full or turned off. Export the review before you leave, or it is lost.";

export class ReviewApp extends LitElement {
  private readonly redraw = (): void => this.requestUpdate();
  private readonly review: Review;
  private readonly selection: Selection;
  private readonly list = new ModelList(this.redraw);
  private readonly notes = new Notes(this.redraw);
  /** It lasts for as long as the model that it was given on is chosen. */
  private notice: (Notice & { path?: string }) | undefined;
  private isDropping = false;

  constructor(source: Source, store: Store) {
    super();
    this.review = new Review(source, store, this.redraw, () => this.selection.path ?? '');
    this.selection = new Selection(this.review, this.redraw);
    addEventListener('beforeunload', (event) => this.review.hasUnsaved && event.preventDefault());
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => this.drag(event));
  }

  /** The app is the whole page, so it has nothing to be shielded from. */
  protected override createRenderRoot(): HTMLElement {
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles.styleSheet!];
    return this;
  }

  protected override willUpdate(): void {
    this.selection.follow();
    const { path, viewer } = this.selection;
    if (this.notice?.path !== undefined && this.notice.path !== path) this.notice = undefined;
    document.title = [path, this.review.title, 'walker-preview'].filter(Boolean).join(' · ');
    if (viewer) render(this.notes.renderPins(this.props), viewer.element);
  }

  protected override updated(): void {
    this.list.reveal(this, this.selection.path);
  }

  private get props(): Props {
    return { review: this.review, selection: this.selection, tell: (notice) => this.tell(notice) };
  }

  protected override render(): TemplateResult {
    const { props, review } = this;
    const problems = [...(review.listing?.problems ?? []), ...(review.hasUnsaved ? [UNSAVED] : [])];
    return html`
      <nav class="models" aria-label="Models">${this.list.render(props)} ${this.renderFooter()}</nav>
      <main class="stage">
        <div class="problems" role="alert">${problems.map((problem) => html`<p>${problem}</p>`)}</div>
        ${renderStage(props, this.renderNotice())} ${this.notes.renderForm(props)}
      </main>
      <aside class="sidebar" aria-label="Review">
        ${renderDecision(props)} ${renderFindings(props)} ${this.notes.renderList(props)}
      </aside>
      ${
        this.isDropping
          ? html`<div class="dropping">Drop ${review.source.add ? 'models, or ' : ''}a review to import</div>`
          : nothing
      }
    `;
  }

  private renderNotice(): TemplateResult {
    const { notice } = this;
    return html`<div class="notice" role="status">
      ${
        notice &&
        html`<p>${notice.text}</p>
          ${notice.undo && html`<button @click=${() => (notice.undo!(), this.tell())}>Undo</button>`}
          <button class="plain" aria-label="Dismiss" @click=${() => this.tell()}>×</button>`
      }
    </div>`;
  }

  private renderFooter(): TemplateResult {
    const { review } = this;
    const picker = (label: string, kind: 'review' | 'files' | 'folder'): TemplateResult =>
      html`<button
          @click=${({ target }: Event) => ((target as Element).nextElementSibling as HTMLElement).click()}
        >
          ${label}
        </button>
        <input
          type="file"
          name=${kind}
          hidden
          multiple
          accept=${kind === 'review' ? '.json' : nothing}
          ?webkitdirectory=${kind === 'folder'}
          @change=${({ target }: Event) => {
            const input = target as HTMLInputElement;
            void (kind === 'review' ? this.import([...input.files!]) : this.add([...input.files!]));
            // Otherwise picking the same file again, after exporting it anew, would fire nothing.
            input.value = '';
          }}
        />`;
    return html`<footer>
      <p class="soft">${review.source.advice}</p>
      ${review.source.add && html`<div class="line">${picker('Add files…', 'files')}${picker('Add folder…', 'folder')}</div>`}
      <input
        name="reviewer"
        aria-label="Your name"
        placeholder="Your name, for notes and decisions"
        autocomplete="name"
        .value=${review.reviewer}
        @input=${({ target }: Event) => review.rename((target as HTMLInputElement).value)}
      />
      <div class="line">
        <button @click=${() => saveFile(review.export())}>Export review</button>
        ${picker('Import…', 'review')}
      </div>
    </footer>`;
  }

  private tell(notice?: Notice): void {
    this.notice = notice && { ...notice, path: this.selection.path };
    this.requestUpdate();
  }

  private async import(files: File[]): Promise<void> {
    const outcomes: string[] = [];
    for (const file of files) outcomes.push(await this.review.import(file));
    this.tell({ text: outcomes.join(' ') });
  }

  private async add(files: DataTransfer | File[]): Promise<void> {
    this.tell({ text: 'Judging your files…' });
    try {
      const path = await this.review.source.add!(files);
      if (path) this.selection.choose(path);
      this.tell(path ? undefined : { text: 'That held no model that can be read.' });
    } catch (error) {
      this.tell({ text: `Nothing was added: ${causeOf(error)}.` });
    }
  }

  private drag(event: DragEvent): void {
    const { type, relatedTarget, dataTransfer } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.isDropping = type === 'dragover' || (type === 'dragleave' && Boolean(relatedTarget));
    this.requestUpdate();
    if (type !== 'drop') return;
    const files = [...dataTransfer.files];
    const areReviews = files.length > 0 && files.every(({ name }) => /review[^.]*\.json$/i.test(name));
    void (areReviews || !this.review.source.add ? this.import(files) : this.add(dataTransfer));
  }
}
