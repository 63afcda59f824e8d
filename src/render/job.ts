// What the command line and its page say to each other.
import type { ExportOptions } from 'walker-preview';

export interface RenderJob {
  attributes: [name: string, text: string][];
  /** Automatic: the one that suits the background. */
  theme?: 'light' | 'dark';
  options: Pick<ExportOptions, 'frames' | 'floor' | 'background'> & {
    format: 'png' | 'sheet' | 'gif';
    width: number;
    height: number;
  };
}

/** Addresses beside the page. It gets the job, and posts to the rest. */
export const ROUTES = {
  job: 'job.json',
  /** Never answered, so that it closes only when the page does. */
  alive: 'alive',
  /** The fraction of the work that is done. */
  progress: 'progress',
  picture: 'picture',
  /** A message. */
  error: 'error',
} as const;
