import type { Code } from '../../analysis/codes.js';
import type { ClipReport } from '../../analysis/report.js';
import type { OutputFormat } from '../../options/outputs.js';
import { describeError } from '../../rig/errors.js';
import { saveFile } from './save-file.js';
import type { Commands, ControlProps, ViewerState } from './state.js';

type Fix = readonly string[];

const isSame = (one: Fix = [], other: Fix = []): boolean => String(one) === String(other);

/** What the controls that offer a fix are given. */
export interface FixProps extends ControlProps {
  readonly fixer: Fixer;
}

/** Carries out a viewer's Fix, Undo and Download, and remembers what Undo returns to. */
export class Fixer {
  /** The viewer's last act, for as long as nothing else has changed `fix`. */
  lastAct: 'fix' | 'undo' | undefined;
  /** True from a change of `fix` until its solution is shown. */
  isWorking = false;
  isSaving = false;
  /** What came of the last download. */
  saved: string[] = [];
  /** `fix` as it was before each press of Fix, oldest first. */
  private earlier: Fix[] = [];
  /** `fix` as it is set, and as the solution on screen has it. */
  private wanted: Fix = [];
  private shown: Fix = [];
  private solution: ViewerState['solution'];

  constructor(private readonly commands: Commands) {}

  /** Call before each render. */
  follow({ settings: { fix = [] }, solution, isSolving }: ViewerState): void {
    if (!isSame(fix, this.wanted)) [this.wanted, this.earlier, this.lastAct] = [fix, [], undefined];
    if (!isSolving) this.shown = fix;
    this.isWorking = !isSame(fix, this.shown);
    if (solution !== this.solution) [this.solution, this.saved] = [solution, []];
  }

  /** The codes for which a press of Fix would do something new. */
  offeredFor({ fixable = [] }: ClipReport): Code[] {
    return this.shown.includes('all') ? [] : fixable.filter((code) => !this.shown.includes(code));
  }

  fix(code: Code | 'all'): void {
    if (this.isWorking) return;
    this.earlier.push(this.wanted);
    this.choose('fix', code === 'all' ? [code] : [...this.wanted, code]);
  }

  undo(): void {
    if (!this.isWorking) this.choose('undo', this.earlier.pop() ?? []);
  }

  async download({ say }: ControlProps, format: OutputFormat): Promise<void> {
    if (this.isWorking || this.isSaving) return;
    this.isSaving = true;
    this.commands.render();
    try {
      const file = await this.commands.export({ format });
      saveFile(file);
      this.saved = [say('saved', { file: file.name }), ...file.notes];
    } catch (error) {
      this.saved = [describeError(error).message];
    }
    this.isSaving = false;
    this.commands.render();
  }

  private choose(act: Fixer['lastAct'], fix: Fix): void {
    [this.lastAct, this.wanted] = [act, fix];
    // Null overrides the page's attribute too.
    this.commands.choose({ fix: fix.length > 0 ? fix : null });
  }
}
