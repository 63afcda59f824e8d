// Written by scripts/build/workers.mjs.

declare module 'virtual:worker-files' {
  /** By worker, and as `gltf` for the solver's glTF reader: the name of its file in `dist/chunks/`. */
  export const WORKER_FILES: Record<string, string>;
}

declare module 'virtual:workers' {
  /** By file name: the chunks that it imports statically, and its text. */
  export type Chunks = Record<string, { imports: string[]; load(): Promise<{ default: string }> }>;

  export const WORKERS: Record<string, { entry: string; chunks: Chunks }>;
}
