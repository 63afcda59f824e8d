// Spreads jobs over worker threads.
import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

interface Task<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Jobs start in the order given, each on the first free thread. Jobs and results must be cloneable. */
export class Pool<Job, Result> {
  /** The most threads that it starts. */
  readonly size = availableParallelism();
  private readonly waiting: Task<Job, Result>[] = [];
  /** Every living thread, with its task unless it is free. */
  private readonly threads = new Map<Worker, Task<Job, Result> | undefined>();
  private isClosed = false;

  /** `entry` is a module that calls `answerJobs`. */
  constructor(private readonly entry: URL) {}

  /** Rejects if the thread dies, as when a job exhausts its memory. The next job gets a new thread. */
  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ job, resolve, reject });
      this.dispatch();
    });
  }

  /** Ends the threads, which would keep the process alive. Unfinished jobs reject. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.dispatch();
    await Promise.all(Array.from(this.threads.keys(), (thread) => thread.terminate()));
  }

  private dispatch(): void {
    if (this.isClosed)
      for (const { reject } of this.waiting.splice(0)) reject(new Error('The pool is closed.'));
    while (this.waiting.length > 0) {
      const [free] = [...this.threads].find(([, task]) => !task) ?? [];
      if (!free && this.threads.size >= this.size) return;
      const task = this.waiting.shift()!;
      try {
        const thread = free ?? this.start();
        thread.postMessage(task.job);
        this.threads.set(thread, task);
      } catch (error) {
        task.reject(error);
      }
    }
  }

  private start(): Worker {
    const thread = new Worker(this.entry);
    this.threads.set(thread, undefined);
    const remove = (error: unknown): void => {
      this.threads.get(thread)?.reject(error);
      this.threads.delete(thread);
      this.dispatch();
    };
    thread.on('message', (result: Result) => {
      const task = this.threads.get(thread);
      if (!task) return;
      this.threads.set(thread, undefined);
      task.resolve(result);
      this.dispatch();
    });
    thread.on('error', remove);
    thread.on('exit', (status) => remove(new Error(`The thread ended with status ${status}.`)));
    return thread;
  }
}

/** The thread's side. A handler that throws ends the thread, and its job rejects with that error. */
export function answerJobs<Job, Result>(handler: (job: Job) => Result | Promise<Result>): void {
  parentPort!.on('message', async (job: Job) => parentPort!.postMessage(await handler(job)));
}
