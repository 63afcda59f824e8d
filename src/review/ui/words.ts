import { html, type TemplateResult } from 'lit';
import type { Entry } from '../entries.js';

export const DECIDED = { open: 'Reopened', approved: 'Approved', changes: 'Changes requested' } as const;

/** `word` is a status, and the class that colours it. */
export function badge(word: string, text = word): TemplateResult {
  return html`<span class="tag ${word}">${text}</span>`;
}

/** Messages and hints mark settings with backticks, as Markdown does. */
export function withCode(text: string): unknown[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));
}

export function joined(...parts: (string | false | 0 | null | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** Empty for a migrated entry, whose time is not known. */
export function timeOf(at = 0): string {
  const date = new Date(at);
  return date.getUTCFullYear() > 1970
    ? date.toLocaleString([], { day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' })
    : '';
}

export function signatureOf({ by, at }: Entry): string {
  return joined(by, timeOf(at));
}
