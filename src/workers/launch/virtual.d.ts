/** Written by scripts/build/worker-text.mjs. */
declare module 'virtual:workers' {
  /** By file name: the chunks that it imports statically, and its text. */
  export type Chunks = Record<string, { imports: string[]; load(): Promise<{ default: string }> }>;

  export const WORKERS: Record<
    string,
    { chunks: Chunks; load(): Promise<import('./attempt.js').WorkerModule> }
  >;
}
